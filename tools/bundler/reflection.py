"""Finds where a program handles its own names as text, which renaming and folding must respect.

A name given to `getattr` and its kin is known if it is a literal, and known by its pattern if part
of it is. Keywords of calls are known, and so are the names of classes that are printed. Anything
else that turns text into a name, or a name into text, stops the build, unless the marker comment
vouches for it. Every string literal is taken for a name that such a line may use.
"""

import ast
import re

from tools.bundler.modules import FUNCTIONS, MARKER, Module
from tools.bundler.program import Foreign, Program, Variable, method_of

ANYTHING = ".*"

_BY_NAME = ("getattr", "hasattr", "setattr", "delattr")
_OPAQUE_FUNCTIONS = ("compile", "dir", "eval", "exec", "globals", "locals", "vars")
_OPAQUE_ATTRIBUTES = ("__dict__", "__globals__", "__module__", "__file__", "__code__")
_OWN_NAMES = ("__name__", "__qualname__")
_HOOKS = ("__getattr__", "__getattribute__", "__setattr__", "__delattr__", "__set_name__")
_FIELD = re.compile(r"\{[^{}]*\}")
_PERCENT_FIELD = re.compile(r"%[^a-zA-Z%]*[a-zA-Z%]")


class Reflection:
    """The names whose spelling matters to the program. Making one may stop the build."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._patterns: set[str] = set()  # regular expressions, for names that are looked up
        self.texts: set[str] = set()  # the strings that may be names
        self.keywords: set[str] = set()
        self.shown: set[str] = set()  # functions and classes whose own names are read
        self.shown_families: set[ast.AST] = set()  # classes that show their relatives' names
        self._texts_are_keywords = self._shows_classes = False
        for module in program.modules:
            self._read_literals(module)
            if module.is_private:
                self._read_reflection(module)
        if self._texts_are_keywords:
            self.keywords |= self.texts
        for module in program.ours.values() if self._shows_classes else ():
            self.shown |= {node.name for node in module.all(ast.ClassDef)}
        self._looked_up = re.compile("|".join(sorted(self._patterns)))

    def is_looked_up(self, name: str) -> bool:
        """Return whether `getattr` or its kin may be given this name, on a line with no marker."""
        return bool(self._looked_up.fullmatch(name))

    def _read_literals(self, module: Module) -> None:
        self.keywords |= {node.arg for node in module.all(ast.keyword) if node.arg}
        for node in module.all(ast.Constant):
            if isinstance(node.value, str):
                self.texts.add(node.value)
                for field in _FIELD.findall(node.value):  # as in "{0.name}"
                    self._patterns.update(re.findall(r"\.([^\W\d]\w*)", field.partition(":")[0]))

    def _read_reflection(self, module: Module) -> None:
        watched = (*_BY_NAME, *_OPAQUE_FUNCTIONS, "type", "namedtuple")
        renamed = {each.asname for each in module.all(ast.alias) if each.name in watched}
        for node in module.all(ast.Name) + module.all(ast.Attribute):
            name = node.id if isinstance(node, ast.Name) else node.attr
            if name in watched or name in renamed:
                meaning = self._program.meaning(module, node)
                if isinstance(meaning, Foreign):
                    self._read_builtin(module, node, meaning.name)
        for node in module.all(ast.Attribute):
            if node.attr in _OPAQUE_ATTRIBUTES:
                _refuse(module, node, f"do without {node.attr}")
            elif node.attr in _OWN_NAMES and not self._show(module, node.value):
                _refuse(module, node, f"write the name as a string, in place of {node.attr}")
        for use in module.uses:
            if use.binds and use.name in _HOOKS:
                _refuse(module, use.node, f"do without {use.name}")
        for call in module.all(ast.Call):
            self._read_call(module, call)
        for operation in module.all(ast.BinOp):
            if isinstance(operation.op, ast.Mod):
                for value in getattr(operation.right, "elts", [operation.right]):
                    self._show(module, value)

    def _read_builtin(self, module: Module, node: ast.expr, dotted: str) -> None:
        name, call = dotted.removeprefix("builtins."), module.parent[node]
        given = call.args if isinstance(call, ast.Call) and call.func is node else []
        if name in _OPAQUE_FUNCTIONS or (name == "type" and len(given) > 1):
            _refuse(module, node, f"do without {name}()")
        elif name in _BY_NAME:
            pattern = pattern_of(self._program, module, given[1]) if given[1:] else ANYTHING
            if re.fullmatch(pattern, "\0"):
                _refuse(module, node, f"give {name}() a name that is at least partly a literal")
                return
            if pattern in (*_OPAQUE_ATTRIBUTES, *_OWN_NAMES):
                _refuse(module, node, f"do without {pattern}")
            self._patterns.add(pattern)
            if name in ("setattr", "delattr"):
                self._program.set_from_outside |= {
                    each
                    for other in self._program.ours.values()
                    for each in other.top.bindings
                    if re.fullmatch(pattern, each) and not each.islower()
                }
        elif name.endswith("namedtuple"):
            for field in getattr(given[1], "elts", given[1:2]) if given[1:] else [node]:
                if isinstance(field, ast.Constant):
                    self._patterns.update(re.findall(r"\w+", str(field.value)))
                else:
                    _refuse(module, node, "write the fields of a namedtuple here, as literals")

    def _read_call(self, module: Module, call: ast.Call) -> None:
        is_format = isinstance(call.func, ast.Attribute) and call.func.attr == "format"
        if is_format or getattr(call.func, "id", "") in ("print", "repr", "str"):
            for value in call.args + [keyword.value for keyword in call.keywords]:
                self._show(module, value)
        for spread in (keyword.value for keyword in call.keywords if not keyword.arg):
            if isinstance(spread, ast.Dict) and all(type(k) is ast.Constant for k in spread.keys):
                self.keywords |= {str(getattr(key, "value", "")) for key in spread.keys}
            elif not (is_format or self._is_passed_on(module, call, spread)):
                _refuse(module, spread, "spell out these keyword arguments")
                self._texts_are_keywords = True

    def _is_passed_on(self, module: Module, call: ast.Call, spread: ast.expr) -> bool:
        """Return whether `**spread` goes to the firmware, or is an untouched `**kwargs`."""
        if isinstance(self._program.meaning(module, call.func), Foreign):
            return True
        meaning = self._program.meaning(module, spread)
        if not isinstance(meaning, Variable) or meaning.module is not module:
            return False
        owner = module.scope[meaning.node]
        reads = (u.node for u in module.uses if u.owner is owner and u.name == meaning.name)
        return getattr(module.parent[meaning.node], "kwarg", None) is meaning.node and all(
            node is meaning.node or getattr(module.parent[node], "arg", "") is None
            for node in reads
        )

    def _show(self, module: Module, node: ast.expr) -> bool:
        """Keep the name of a class or function that is shown, and return whether it is one."""
        meaning = self._program.meaning(module, node)
        if isinstance(meaning, Variable) and isinstance(meaning.node, (*FUNCTIONS, ast.ClassDef)):
            self.shown.add(meaning.name)
            return not meaning.node.decorator_list
        match node:
            case (
                ast.Call(ast.Name("type"), [instance])
                | ast.Attribute(instance, "__class__")
                | (ast.Name("cls") as instance)
            ):
                method = method_of(module, instance)
                if method and method.parent:
                    self.shown_families.add(method.parent.node)
                else:
                    self._shows_classes = True
                return True
        return False


def pattern_of(program: Program, module: Module, node: ast.AST, depth: int = 5) -> str:
    """Return a regular expression that matches every string that an expression can give."""

    def of(inner: ast.AST, where: Module = module) -> str:
        return pattern_of(program, where, inner, depth - 1) if depth else ANYTHING

    match node:
        case ast.Constant(str(text)):
            return re.escape(text)
        case ast.BinOp(left, ast.Add(), right):
            return of(left) + of(right)
        case ast.BinOp(ast.Constant(str(text)), ast.Mod()):
            return ANYTHING.join(map(re.escape, _PERCENT_FIELD.split(text)))
        case ast.Call(ast.Attribute(ast.Constant(str(text)), "format")):
            return ANYTHING.join(map(re.escape, re.split(r"\{.*\}", text)))
        case ast.IfExp(_, first, second):
            return f"(?:{of(first)}|{of(second)})"
    meaning = program.meaning(module, node)
    if isinstance(meaning, Variable):
        match meaning.module.parent[meaning.node]:
            case ast.Assign(_, value):
                return of(value, meaning.module)
            case ast.For(_, values) | ast.comprehension(_, values):
                where, named = meaning.module, program.meaning(meaning.module, values)
                if isinstance(named, Variable):
                    match named.module.parent[named.node]:
                        case ast.Assign(_, ast.Tuple() as values):  # a list might change
                            where = named.module
                if isinstance(values, ast.Tuple | ast.List):
                    return f"(?:{'|'.join(of(each, where) for each in values.elts)})"
    return ANYTHING


def _refuse(module: Module, node: ast.AST, advice: str) -> None:
    if not module.is_vouched_for(node):
        raise module.refusal(
            node,
            f"{advice}, because the bundle has other names than the source. If the line is safe, "
            f'put "{MARKER} <why>" above it (docs/bundler.md)',
        )
