"""Makes string literals take less heap. Each still gives an equal string, if not the same object.

Pooling keeps the strings of a module's functions in a few long ones, and slices each out when it is
needed: a string of its own costs about 28 bytes besides its letters, and a slice about 9.

Padding keeps short strings from being interned, which is for ever. The compiler interns any short
string, so each gets a suffix, which bytecode.py takes off again. A string that already ends in that
suffix gets another, so taking one off is always right. Source slices the suffix off as it runs.

Python does not promise that equal strings are one object, but both passes spare a literal that is
seen to be compared with `is`.
"""

import ast

from tools.bundler.modules import Module
from tools.bundler.program import Program, Variable

LONGEST_INTERNED = 10  # in bytes
PADDING = "~" * (LONGEST_INTERNED + 1)

_FEWEST = 4  # below this, the long string's own cost eats the saving
_LONGEST_POOL = 150  # a used heap has few gaps for more


def compared_by_identity(program: Program) -> set[str]:
    """Return the literals that an `is` compares, directly or through a variable."""
    found: set[str] = set()
    for module in program.ours.values():
        for node in module.all(ast.Compare):
            if any(isinstance(each, ast.Is | ast.IsNot) for each in node.ops):
                for operand in (node.left, *node.comparators):
                    found.update(_literals_of(program, module, operand))
    return found


def pool(parts: list[Module], spared: set[str], by_name: bool = False) -> None:
    """Pool the strings of a module's parts in place.

    The compiler stores a long string once, however often it is written. But the badge has no room
    to read it so often, so source goes `by_name`, with the pools as globals on the first line.
    """
    found = [(part, node, text) for part in parts for node, text in _poolable(part, spared)]
    texts = sorted({text for _, _, text in found}, key=lambda text: (-len(text), text))
    if len(texts) < _FEWEST or (by_name and not _has_room_for_globals(parts)):
        return
    pools = [""]
    for text in texts:
        if not any(text in each for each in pools):
            pools += [""] * (bool(pools[-1]) and len(pools[-1] + text) > _LONGEST_POOL)
            pools[-1] += text
    for part, node, text in found:
        at = next(at for at, each in enumerate(pools) if text in each)
        start = pools[at].index(text)
        whole = ast.Name(f"_T{at}") if by_name else ast.Constant(_padded_if_need_be(pools[at]))
        span = ast.Slice(ast.Constant(start), ast.Constant(start + len(text)))
        part.replace(node, ast.Subscript(whole, span))
    if by_name:
        parts[0].tree.body[:0] = [
            ast.Assign([ast.Name(f"_T{at}")], ast.Constant(each), lineno=1)
            for at, each in enumerate(pools)
        ]


def pad(module: Module, spared: set[str], is_resident: bool) -> None:
    """Pad the module's strings in place, after pooling. One letter is interned whatever we do."""
    for node, text in _strings(module):
        is_short = 1 < len(text.encode(errors="replace")) <= LONGEST_INTERNED and text not in spared
        node.value = text + PADDING if is_short and not is_resident else _padded_if_need_be(text)


def slice_short(module: Module, spared: set[str]) -> None:
    """Write each short string that is not pooled as a slice of a long one, in source."""
    for node, text in _strings(module):
        is_short = 1 < len(text.encode(errors="replace")) <= LONGEST_INTERNED and text not in spared
        is_pooled = all(each is not node for each in ast.iter_child_nodes(module.parent[node]))
        calls = (each.func for each in module.around(node) if isinstance(each, ast.Call))
        is_const = any(getattr(called, "id", "") == "const" for called in calls)
        if is_short and text.isascii() and not (is_pooled or is_const):
            padded = ast.Constant(text.ljust(LONGEST_INTERNED + 1, "~"))
            module.replace(node, ast.Subscript(padded, ast.Slice(None, ast.Constant(len(text)))))


def _padded_if_need_be(text: str) -> str:
    return text + PADDING if text.endswith(PADDING) else text


def _strings(module: Module) -> list[tuple[ast.Constant, str]]:
    return [(node, node.value) for node in module.all(ast.Constant) if isinstance(node.value, str)]


def _poolable(module: Module, spared: set[str]) -> list[tuple[ast.Constant, str]]:
    return [
        (node, text)
        for node, text in _strings(module)
        if len(text) > 1 and text not in spared and not module.scope[node].runs_at_import
        if not any("\ud800" <= letter <= "\udfff" for letter in text)
    ]


def _literals_of(program: Program, module: Module, node: ast.AST) -> list[str]:
    meaning = program.meaning(module, node)
    if isinstance(meaning, Variable):
        holders = meaning.module.around(meaning.node)
        node = getattr(next(each for each in holders if isinstance(each, ast.stmt)), "value", node)
    values = (getattr(each, "value", None) for each in getattr(node, "elts", [node]))
    return [value for value in values if isinstance(value, str)]


def _has_room_for_globals(parts: list[Module]) -> bool:
    names = {use.name for part in parts for use in part.uses}
    if any(name.startswith("_T") and name[2:].isdigit() for name in names):
        return False
    if not parts[0].tree.body:
        return parts[0].line_count > 0
    first = parts[0].tree.body[0]
    start = min(each.lineno for each in [first, *getattr(first, "decorator_list", [])])
    return start > 1 or not hasattr(first, "body")
