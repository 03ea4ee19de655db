"""All the modules of a bundle, and what a name or a dotted name in one of them is sure to mean."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from tools.bundler.hosts import Hosts
from tools.bundler.modules import FUNCTIONS, Files, Module, Scope
from tools.bundler.simplifying import simplify


@dataclass(frozen=True)
class OurModule:
    """One of our modules or packages."""

    name: str


@dataclass(frozen=True)
class Foreign:
    """Something of the firmware's or a library's, such as `struct.pack` or `builtins.len`."""

    name: str


@dataclass(frozen=True)
class Variable:
    """A variable that only one node ever sets."""

    module: Module
    name: str
    node: ast.AST


Meaning = OurModule | Foreign | Variable | None  # None if it cannot be proved

_LONGEST_CHAIN = 20  # of imports that hand a name on; a longer one is a circle


class Program:
    """Our modules, simplified, and the libraries and scripts that are shipped as they are."""

    def __init__(self, files: Files, scripts: Files, is_source: bool = False) -> None:
        modules = [Module(path, files[path]) for path in sorted(files) if path.endswith(".py")]
        self.ours = {module.name: module for module in modules if module.is_ours}
        self.hosts = Hosts(is_source, (module.path for module in self.ours.values()))
        self.libraries = [module for module in modules if not module.is_ours]
        self.others = self.libraries + [Module(*script) for script in scripts.items()]
        self.modules = [*self.ours.values(), *self.others]
        self.importable = {package for name in self.ours for package in with_packages(name)}
        for module in self.ours.values():
            simplify(module)
        self.set_from_outside = {
            node.attr
            for module in self.modules
            for node in module.all(ast.Attribute)
            if not isinstance(node.ctx, ast.Load) and _may_set_a_global(module, node)
        }

    def meaning(self, module: Module, node: ast.AST) -> Meaning:
        """Return what an expression stands for whenever it is evaluated."""
        if isinstance(node, ast.Name):
            return self.variable(module, module.scope[node].owner_of(node.id), node.id)
        if isinstance(node, ast.Attribute):
            return self._member(self.meaning(module, node.value), node.attr, 0)
        return None

    def variable(self, module: Module, scope: Scope, name: str, depth: int = 0) -> Meaning:
        """Return what a scope's variable stands for, following imports to their origin."""
        if scope.is_class or depth > _LONGEST_CHAIN:
            return None
        if scope is module.top and name in self.set_from_outside:
            return None
        meanings = {
            self.imported(module, node, depth)
            if isinstance(node, ast.alias)
            else Variable(module, name, node)
            for node in scope.bindings.get(name, [])
        } or {Foreign("builtins." + name)}
        return meanings.pop() if len(meanings) == 1 else None

    def imported(self, module: Module, alias: ast.alias, depth: int = 0) -> Meaning:
        """Return what one item of an import statement brings in."""
        statement = module.parent[alias]
        if isinstance(statement, ast.ImportFrom):
            return self._member(self._module(statement.module or ""), alias.name, depth + 1)
        return self._module(alias.name if alias.asname else alias.name.partition(".")[0])

    def changing_globals(self, module: Module) -> set[str]:
        """Return the names of those globals that may be set after the module's import."""
        declared = {name for statement in module.all(ast.Global) for name in statement.names}
        return declared | self.set_from_outside

    def imports(self, module: Module) -> Iterator[tuple[ast.stmt, str]]:
        """Yield each import that runs as the module loads, with each module of ours it loads."""
        for statement in module.all(ast.Import) + module.all(ast.ImportFrom):
            if module.scope[statement].runs_at_import:
                yield from ((statement, name) for name in self.loaded_by(statement))

    def loaded_by(self, statement: ast.Import | ast.ImportFrom) -> list[str]:
        """Return the modules of ours that an import statement names, and their packages."""
        names = [alias.name for alias in statement.names]
        if isinstance(statement, ast.ImportFrom):
            names = [statement.module or "", *(f"{statement.module}.{name}" for name in names)]
        return sorted({each for name in names for each in with_packages(name)} & self.ours.keys())

    def _module(self, name: str) -> Meaning:
        return OurModule(name) if name in self.importable else Foreign(name)

    def _member(self, holder: Meaning, name: str, depth: int) -> Meaning:
        if isinstance(holder, Foreign):
            return Foreign(f"{holder.name}.{name}")
        if not isinstance(holder, OurModule):
            return None
        module, inner = self.ours.get(holder.name), f"{holder.name}.{name}"
        if module and name in module.top.bindings:
            is_ambiguous = inner in self.importable
            return None if is_ambiguous else self.variable(module, module.top, name, depth)
        return OurModule(inner) if inner in self.importable else None


def with_packages(name: str) -> list[str]:
    """Return `a`, `a.b` and `a.b.c` for `a.b.c`."""
    parts = name.split(".")
    return [".".join(parts[: count + 1]) for count in range(len(parts))]


def method_of(module: Module, node: ast.AST) -> Scope | None:
    """Return the method whose instance or class this expression is, if it is sure to be one."""
    if not isinstance(node, ast.Name):
        return None
    scope = module.scope[node].owner_of(node.id)
    method = scope.node
    if not (isinstance(method, FUNCTIONS) and scope.parent and scope.parent.is_class):
        return None
    is_plain = all(
        ast.unparse(each).rpartition(".")[2] in ("property", "setter", "deleter", "classmethod")
        for each in method.decorator_list
    )
    first = (method.args.posonlyargs + method.args.args)[:1]
    return scope if is_plain and first and scope.bindings.get(node.id) == first else None


def _may_set_a_global(module: Module, node: ast.Attribute) -> bool:
    """`x.lower_case = 1` is taken to set an object's attribute, unless x comes from an import."""
    if method_of(module, node.value):
        return False
    root = node.value
    while isinstance(root, ast.Attribute):
        root = root.value
    if not node.attr.islower() or not isinstance(root, ast.Name):
        return not node.attr.islower() or _fetches_a_module(root)
    bindings = module.scope[root].owner_of(root.id).bindings.get(root.id, [])
    values = (getattr(module.parent[each], "value", each) for each in bindings)
    return any(isinstance(each, ast.alias) or _fetches_a_module(each) for each in values)


def _fetches_a_module(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name("load" | "__import__") | ast.Attribute(_, "load")):
            return True
        case ast.Subscript(ast.Attribute(_, "modules")):
            return True
    return False
