"""Finds modules whose import does more than define things, so that its moment matters.

Code has no effect if it changes only objects that it has just made, and calls only code of which
the same holds, or the few functions of the firmware's that are listed here.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator

from tools.bundler.modules import FUNCTIONS, Module, Scope
from tools.bundler.program import Foreign, Program, Variable, method_of

_BUILTINS = (
    "abs all any bool bytearray bytes chr classmethod dict divmod enumerate frozenset int "
    "isinstance len list max memoryview min object ord property range repr reversed set sorted "
    "staticmethod str sum super tuple type zip"
)
_HARMLESS = {f"builtins.{name}" for name in _BUILTINS.split()} | {
    "array.array",
    "binascii.crc32",
    "bitmaptools.readinto",
    "collections.namedtuple",
    "displayio.Bitmap",
    "displayio.Palette",
    "micropython.const",
    "struct.calcsize",
    "struct.pack",
    "struct.unpack",
}
_READING_METHODS = "encode endswith format get index items join replace rfind setter split"


class Effects:
    """Answers which parts of a program may change, or find changed, something outside them."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._methods: dict[str, list[tuple[Module, ast.AST]]] = defaultdict(list)
        self._verdicts: dict[ast.AST, bool] = {}
        for module in program.ours.values():
            for node in module.inner:
                if isinstance(node, FUNCTIONS) and module.scope[node].is_class:
                    self._methods[node.name].append((module, node))

    def at_import(self, module: Module) -> Iterator[ast.AST]:
        """Yield each effect that the module's own import has, unless the marker vouches for it."""
        for node, scope in module.scope.items():
            has_effect = scope.runs_at_import and self._has_effect(module, node)
            if has_effect and not module.is_vouched_for(node):
                yield node

    def modules(self) -> set[str]:
        """Return the modules that have an effect of their own, or import one that has."""
        ours = self._program.ours
        found = {name for name, module in ours.items() if any(self.at_import(module))}
        needs = {name: {each for _, each in self._program.imports(ours[name])} for name in ours}
        while more := {name for name in needs.keys() - found if needs[name] & found}:
            found |= more
        return found

    def _has_effect(self, module: Module, node: ast.AST) -> bool:
        at_import = module.scope.get(node, module.top).runs_at_import
        match node:
            case ast.Attribute(holder, _, ctx) | ast.Subscript(holder, _, ctx):
                return not isinstance(ctx, ast.Load) and not _is_new(module, holder)
            case ast.AugAssign(ast.Name() as target):  # `+=` changes a list in place
                return not _is_new(module, target)
            case ast.Call(called):
                return self._call_has_effect(module, called, node)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                return any(self._call_has_effect(module, each) for each in node.decorator_list)
            case ast.ImportFrom(origin, aliases) if at_import and origin in self._program.ours:
                changing = self._program.changing_globals(self._program.ours[origin or ""])
                return any(alias.name in changing for alias in aliases)
            case ast.Global() | ast.Nonlocal() | ast.Import() | ast.ImportFrom():
                return not at_import
        return at_import and isinstance(node, ast.Raise)

    def _call_has_effect(
        self, module: Module, called: ast.expr, call: ast.Call | None = None
    ) -> bool:
        meaning = self._program.meaning(module, called)
        if isinstance(meaning, Variable):
            return self._run_has_effect(meaning.module, meaning.node)
        if meaning == Foreign("builtins.open") and call:
            modes = [*call.args[1:2], *(keyword.value for keyword in call.keywords)]
            return any(getattr(mode, "value", None) not in ("r", "rb") for mode in modes)
        if isinstance(meaning, Foreign) and (meaning.name in _HARMLESS or _is_error(meaning)):
            return False
        if not isinstance(called, ast.Attribute):
            return True
        holder = self._program.meaning(module, called.value)
        if isinstance(holder, Variable) and _is_new(module, called.value):
            match holder.module.parent[holder.node]:
                case ast.withitem(ast.Call(ast.Name("open"))):
                    return False
        if any(self._run_has_effect(*method) for method in self._methods.get(called.attr, [])):
            return True
        is_reading = called.attr in _READING_METHODS.split() and called.attr not in self._methods
        return not (is_reading or _is_new(module, called.value))

    def _run_has_effect(self, module: Module, definition: ast.AST) -> bool:
        """Return whether calling a function, or making an instance of a class, has an effect."""
        if module.is_vouched_for(definition):
            return False
        if definition not in self._verdicts:
            self._verdicts[definition] = True  # recursion is not followed
            if isinstance(definition, ast.ClassDef):
                members = module.inner[definition].bindings
                makers = members.get("__init__", []) + members.get("__new__", [])
                verdict = any(self._run_has_effect(module, each) for each in makers)
                verdict |= any(self._call_has_effect(module, base) for base in definition.bases)
            else:
                nodes = ast.walk(definition) if isinstance(definition, FUNCTIONS) else None
                verdict = not nodes or any(self._has_effect(module, node) for node in nodes)
            self._verdicts[definition] = verdict
        return self._verdicts[definition]


def _is_error(meaning: Foreign) -> bool:
    return meaning.name.startswith("builtins.") and meaning.name.endswith(("Error", "Exception"))


def _is_new(module: Module, node: ast.expr) -> bool:
    """Return whether this is a variable that the running code made, or the `self` being made."""
    if method := method_of(module, node):
        return getattr(method.node, "name", "") == "__init__"
    if not isinstance(node, ast.Name):
        return False
    scope: Scope = module.scope[node]
    owner = scope.owner_of(node.id)
    if owner is module.top and not scope.runs_at_import:
        return False
    return all(_gives_a_new_object(module, each) for each in owner.bindings.get(node.id, [node]))


def _gives_a_new_object(module: Module, target: ast.AST) -> bool:
    value: ast.AST | None = None
    match module.parent[target]:
        case ast.AugAssign():
            return True
        case ast.Assign(_, value) | ast.withitem(value):
            pass
        case ast.Tuple(names) as holder:
            values = getattr(getattr(module.parent[holder], "value", None), "elts", [])
            value = values[names.index(target)] if len(values) == len(names) else None  # type: ignore[arg-type]
    borrowed = (ast.Name, ast.Attribute, ast.Subscript, ast.IfExp, ast.BoolOp, ast.NamedExpr)
    return value is not None and not isinstance(value, borrowed)
