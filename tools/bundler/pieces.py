"""Cuts a module's source into pieces, which the badge compiles one at a time.

The compiler holds a whole file's tree at once, which takes about 9 bytes for each byte of code. It
skips comments, so the pieces become comments, and a few lines at the file's end read them back and
run them. That keeps the module's meaning, because each piece is whole statements, and they run in
the same order, with the same globals and the same line numbers. The body of a long class is cut
too, and its pieces run with the class's own variables.
"""

import ast
import re
from collections.abc import Iterator

from tools.bundler.modules import FUNCTIONS, Module
from tools.bundler.program import Program, Variable, method_of

SHORT, LONG = 400, 1000  # bytes in a piece; a longer function is a piece of its own
_LARGEST_UNCUT = 700
_INSIDE, _ENDS_PIECE, _ENDS_CLASS = b"#|", b"#>", b"#<"
_STRING_OR_SPACE = re.compile(
    rb"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|"""
    rb"""(?<=[-+*/%&|^<>=,:;)\]]) |(?<=\S) (?=[-+*/%&|^<>=!(\[])"""
)
_RUNNER = b"""\
# To save memory, this compiles the comments above in pieces. #> ends one, and #< a class too.
def _P(d, t=None):
 for n, l in _F:
  if l[:2] in (b'#|', b'#>', b'#<'):
   t = t or bytearray(b'\\n' * n); t.extend(l[2:])
   if l[1] != 124:
    t = bytes(t); __import__('gc').collect()
    t = compile(t, __file__, 'exec'); t = exec(t, globals(), d)
    if l[1] == 60: break
  elif t: t.append(10)
with open(__file__, 'rb') as _F:
 try: _F = enumerate(_F); _F = _P = _P(globals())
 except MemoryError: globals().clear(); raise
"""
# A module that gives one of these a meaning of its own is not cut. `const` works within one piece.
NEEDED = {"_F", "_P", "__file__", "__import__", "const", "MemoryError"}
NEEDED |= {"bytearray", "bytes", "compile", "enumerate", "exec", "globals", "locals", "open"}


def spell_out_super(program: Program, module: Module) -> None:
    """Write `super(Class, self)` for `super()`, which works only if compiled within its class."""
    for call in module.all(ast.Call):
        scope = module.scope[call]
        if _is_bare_super(call) and isinstance(scope.node, FUNCTIONS) and scope.node.args.args:
            first, holder = ast.Name(scope.node.args.args[0].arg), module.parent[scope.node]
            module.scope[first] = scope
            if isinstance(holder, ast.ClassDef) and method_of(module, first):
                meant = program.variable(module, scope.owner_of(holder.name), holder.name)
                is_plain = holder in module.tree.body and not holder.decorator_list
                if is_plain and meant == Variable(module, holder.name, holder):
                    call.args = [ast.Name(holder.name, ast.Load()), ast.Name(first.id, ast.Load())]
    module.index()


def longest_first(lines: list[bytes]) -> list[int]:
    """Return an order for the lines in which each class's longest methods come first.

    They are then compiled while there is most room. A method moves only if nothing else in its
    class's body has its name, and if defining it evaluates nothing.
    """
    order = list(range(len(lines)))
    for node in ast.parse(b"".join(lines)).body:
        if isinstance(node, ast.ClassDef) and _can_be_opened(node):
            named = [name for each in node.body for name in _names_in_class(each)]
            spans = [
                range(each.lineno - 1, each.end_lineno or 0)
                for each in node.body
                if isinstance(each, FUNCTIONS) and not each.decorator_list
                if named.count(each.name) == 1
                if all(isinstance(value, ast.Constant) for value in _defaults(each))
            ]
            spans.sort(key=lambda span: -_size(lines[span.start : span.stop]))
            moved, body = [at for span in spans for at in span], slice(node.lineno, node.end_lineno)
            order[body] = moved + [at for at in order[body] if at not in moved]
    return order


def cut(source: bytes, most: int) -> bytes:
    """Return the source in pieces of `most` bytes, or as it is if it is short or cannot be cut.

    It must be as `writing` made it, less its blank lines.
    """
    tree = ast.parse(source)
    if _size([source]) <= _LARGEST_UNCUT or NEEDED & set(_names_set(tree)):
        return source
    lines = _without_spaces(source).splitlines(keepends=True)
    marks = dict(_ends(lines, tree.body, most, _ENDS_PIECE))
    marked = (marks.get(number, _INSIDE) + line for number, line in enumerate(lines, 1))
    return b"".join(marked) + _RUNNER


def uncommented(source: bytes) -> bytes:
    """Return all the code that a file holds, whether or not it has been cut."""
    return re.sub(rb"(?m)^#[|><]", b"", source)


def _without_spaces(source: bytes) -> bytes:
    """Drop the spaces that mean nothing, because the text of a piece needs one gap in the heap."""
    shorter = _STRING_OR_SPACE.sub(lambda found: found[0].strip(b" "), source)
    try:
        return shorter if ast.dump(ast.parse(shorter)) == ast.dump(ast.parse(source)) else source
    except SyntaxError:
        return source


def _ends(
    lines: list[bytes], block: list[ast.stmt], most: int, last: bytes
) -> Iterator[tuple[int, bytes]]:
    """Yield the last line of each of a block's pieces with its mark, and open up long classes."""
    size = end = 0
    for statement in block:
        start = min(each.lineno for each in [statement, *getattr(statement, "decorator_list", [])])
        if start <= end:  # after a semicolon
            continue
        more = _size(lines[start - 1 : statement.end_lineno])
        is_opened = last == _ENDS_PIECE and more > most and _can_be_opened(statement)
        if size and size + more > most and not is_opened:
            yield end, _ENDS_PIECE
            size = 0
        size, end = size + more, statement.end_lineno or start
        if is_opened:
            lines[start - 1] = lines[start - 1].rstrip() + b" _P(locals())\n"
            lines[start:end] = [line.removeprefix(b" ") for line in lines[start:end]]
            yield start, _ENDS_PIECE
            yield from _ends(lines, statement.body, most, _ENDS_CLASS)  # type: ignore[attr-defined]
            size = 0
    if size:
        yield end, last


def _can_be_opened(statement: ast.stmt) -> bool:
    """Return whether this is a class whose body means the same when compiled apart from it."""
    return (
        isinstance(statement, ast.ClassDef)
        and not statement.decorator_list
        and statement.body[0].lineno > statement.lineno
        and not any(
            _is_bare_super(node) or getattr(node, "id", "") == "__class__"
            for node in ast.walk(statement)
        )
        and all(isinstance(each, (*FUNCTIONS, ast.Assign)) for each in statement.body)
    )


def _defaults(method: ast.FunctionDef | ast.AsyncFunctionDef) -> list[ast.expr]:
    return [each for each in (*method.args.defaults, *method.args.kw_defaults) if each]


def _names_in_class(statement: ast.stmt) -> list[str]:
    """Return the names that a statement of a class's body sets or reads as the class is made."""
    nodes: list[ast.AST] = [statement]
    names = []
    if isinstance(statement, FUNCTIONS):
        nodes, names = [*statement.decorator_list, *_defaults(statement)], [statement.name]
    found = (each for node in nodes for each in ast.walk(node))
    return names + [each.id for each in found if isinstance(each, ast.Name)]


def _is_bare_super(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "super" and not node.args


def _names_set(tree: ast.Module) -> Iterator[str]:
    """Yield every name that is set anywhere, other than a method's."""
    classes = (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    methods = {each for node in classes for each in node.body if isinstance(each, FUNCTIONS)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            yield node.id if node.id == "const" or not isinstance(node.ctx, ast.Load) else ""
        elif node not in methods or getattr(node, "name", "") in ("_P", "locals"):
            yield getattr(node, "asname", None) or getattr(node, "name", None) or ""


def _size(lines: list[bytes]) -> int:
    return len(b"".join(b"".join(lines).split()))
