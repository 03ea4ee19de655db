"""Writes the values of integer constants into the code that uses them.

On the badge a constant costs a name, a slot in each module that imports it, and a look-up at each
use. A constant is an upper-case global that one top-level assignment sets, from literals and other
constants, and that nothing else in the program can set: no other statement of its module, and no
`x.NAME = ...` anywhere. A read is replaced only if its scope proves that it means that variable.

The assignment and its imports are then removed, unless anything that is left may still ask for
them. An import that loses all its names still runs, if the module has any effect.
"""

import ast
import builtins

from tools.bundler.effects import Effects
from tools.bundler.modules import Module
from tools.bundler.program import Foreign, Meaning, OurModule, Program, Variable
from tools.bundler.reflection import Reflection

_Global = tuple[str, str]  # a module, and a name in it

_ANY_MODULE = ""
_PURE = {f"builtins.{name}" for name in ("bytes", "len", "max", "min", "ord", "range", "sum")}
_PURE_NODES = (ast.BinOp, ast.UnaryOp, ast.Tuple, ast.Subscript, ast.Slice, ast.Call)


class _NotConstantError(Exception):
    pass


def fold(program: Program, reflection: Reflection) -> None:
    """Fold the constants of all our modules in place."""
    constants, with_effects = _Constants(program), Effects(program).modules()
    modules = program.ours.values()
    reads = [(module, *read) for module in modules for read in _reads(constants, module)]
    needed = {wanted for _, _, wanted, number in reads if number is None}
    for module in program.others:
        needed |= {(_ANY_MODULE, node.attr) for node in module.all(ast.Attribute)}
        needed |= {(_ANY_MODULE, alias.name) for alias in module.all(ast.alias)}
    spare = {module: _spare_variables(constants, reflection, module) for module in modules}

    def is_unused(module: Module, node: ast.AST) -> bool:
        name = spare[module].get(node)
        return bool(name) and needed.isdisjoint([(_ANY_MODULE, name), (module.name, name)])

    imports = {
        (module, alias): (statement.module or "", alias.name)
        for module in modules
        for statement in module.all(ast.ImportFrom)
        for alias in statement.names
    }
    while more := {wanted for at, wanted in imports.items() if not is_unused(*at)} - needed:
        needed |= more
    for module, node, _, number in reads:
        if number is not None:
            literal = ast.Constant(number if number >= 0 else -number)
            module.replace(node, literal if number >= 0 else ast.UnaryOp(ast.USub(), literal))
    for module in modules:
        unused = {node for node in spare[module] if is_unused(module, node)}
        _remove(program, module, unused, with_effects)
        _remove_dead_methods(module)
        module.index()


class _Constants:
    """Works out the values of variables that never change."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._values: dict[ast.AST, dict[str, object]] = {}  # by assignment

    def number(self, meaning: Meaning) -> int | None:
        """Return the value of an integer constant, or None for anything else."""
        try:
            value = self._value(meaning)
        except _NotConstantError:
            return None
        return value if isinstance(value, int) else None

    def _value(self, meaning: Meaning) -> object:
        if isinstance(meaning, Foreign) and meaning.name in _PURE:
            return getattr(builtins, meaning.name.removeprefix("builtins."))
        if not isinstance(meaning, Variable) or not meaning.name.isupper():
            raise _NotConstantError
        module = meaning.module
        *_, statement = module.around(meaning.node)
        if statement not in self._values:
            self._values[statement] = {}  # a constant that needs itself is none
            self._values[statement] = self._assigned(module, statement)
        if meaning.name not in self._values[statement]:
            raise _NotConstantError
        return self._values[statement][meaning.name]

    def _assigned(self, module: Module, statement: ast.AST) -> dict[str, object]:
        if not isinstance(statement, ast.Assign):
            return {}
        names = _targets(statement)
        plain = all(isinstance(node, ast.Name) for node in names)
        is_read_before = any(
            use.scope.runs_at_import and module.line_of(use.node) < statement.lineno
            for use in module.uses
            if any(use.name == getattr(node, "id", "") for node in names)
        )
        if not plain or is_read_before:
            return {}
        inputs: dict[str, object] = {"__builtins__": {}}
        values: dict[str, object] = {}
        targets = "".join(f"{ast.unparse(target)} = " for target in statement.targets)
        try:
            exec(targets + ast.unparse(self._pure(module, statement.value, inputs)), inputs, values)
        except (_NotConstantError, ArithmeticError, LookupError, TypeError, ValueError):
            return {}
        return values

    def _pure(self, module: Module, node: object, inputs: dict[str, object]) -> ast.AST:
        """Return a copy of an expression whose names are in `inputs`, if it has no effect.

        Floats are left to the badge, whose own have fewer digits, and lists may change.
        """
        if isinstance(node, ast.Name | ast.Attribute):
            name = f"__input_{len(inputs)}"
            inputs[name] = self._value(self.program.meaning(module, node))
            return ast.Name(name)
        if isinstance(node, ast.Constant) and isinstance(node.value, int | str | bytes):
            return node
        if isinstance(node, ast.operator | ast.unaryop | ast.Load) and type(node) is not ast.Div:
            return node
        if not isinstance(node, _PURE_NODES):
            raise _NotConstantError
        fields = {
            field: [self._pure(module, each, inputs) for each in value]
            if isinstance(value, list)
            else value and self._pure(module, value, inputs)
            for field, value in ast.iter_fields(node)
        }
        return type(node)(**fields)  # type: ignore[arg-type]


def _targets(statement: ast.Assign) -> list[ast.expr]:
    return [each for target in statement.targets for each in getattr(target, "elts", [target])]


def _reads(constants: _Constants, module: Module) -> list[tuple[ast.AST, _Global, int | None]]:
    """Return each read that may be of a constant, with the value if it is sure to be one."""
    found: list[tuple[ast.AST, _Global, int | None]] = []
    for use in module.uses:
        if isinstance(use.node, ast.Name) and not use.binds and use.may_be_global:
            number = constants.number(constants.program.variable(module, use.owner, use.name))
            if number is not None or use.owner.is_class:
                found.append((use.node, (module.name, use.name), number))
    for node in module.all(ast.Attribute):
        number = constants.number(constants.program.meaning(module, node))
        holder = constants.program.meaning(module, node.value)
        where = holder.name if isinstance(holder, OurModule | Foreign) else _ANY_MODULE
        found.append((node, (where, node.attr), number))
    return found


def _spare_variables(
    constants: _Constants, reflection: Reflection, module: Module
) -> dict[ast.AST, str]:
    """Return the nodes that set a global to a constant, which no reflection or adapter needs."""
    return {
        nodes[0]: name
        for name, nodes in module.top.bindings.items()
        if len(nodes) == 1 and not reflection.is_looked_up(name)
        if module.is_private or name.startswith(("_", "TYPE_")) or isinstance(nodes[0], ast.alias)
        if not isinstance(nodes[0], ast.alias) or module.parent[nodes[0]] in module.tree.body
        if constants.number(constants.program.variable(module, module.top, name)) is not None
    }


def _remove(program: Program, module: Module, unused: set[ast.AST], with_effects: set[str]) -> None:
    for statement in list(module.tree.body):
        if isinstance(statement, ast.Assign) and unused.issuperset(_targets(statement)):
            module.replace(statement)
        elif isinstance(statement, ast.ImportFrom):
            statement.names = [alias for alias in statement.names if alias not in unused]
            if not statement.names and with_effects.isdisjoint(program.loaded_by(statement)):
                module.replace(statement)


def _remove_dead_methods(module: Module) -> None:
    """Remove the methods that a top-level class defines under `if False`, for type checkers.

    A name that such a class never sets is looked up among the globals, with them or without.
    """
    for node in module.tree.body:
        for block in list(node.body) if isinstance(node, ast.ClassDef) else ():
            if (
                isinstance(block, ast.If)
                and getattr(block.test, "value", None) is False
                and not block.orelse
                and all(isinstance(each, ast.FunctionDef) for each in block.body)
            ):
                module.replace(block)
