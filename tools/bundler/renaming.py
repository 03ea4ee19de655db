"""Writes the short names into a program, and gives the locals of each function short names too.

Locals are renamed for an outermost function and everything inside it at once, each spelling to its
own new name that no global there has, so no inner variable can hide an outer one. A parameter keeps
its name if any call in the program has a keyword of that spelling.
"""

import ast
from collections import defaultdict

from tools.bundler.modules import Module, Scope, Use
from tools.bundler.names import all_short, short_names
from tools.bundler.program import Program
from tools.bundler.reflection import Reflection


class Renamer:
    """Chooses the short names of a program, for a bundle of source or one of bytecode."""

    def __init__(self, program: Program, reflection: Reflection, is_source: bool) -> None:
        self._program, self._reflection, self._is_source = program, reflection, is_source
        self._short = short_names(program, reflection, is_source)

    def rename_all(self) -> None:
        """Rename everything in the program's private modules, in place."""
        for module in self._program.ours.values():
            if module.is_private:
                by_function: dict[Scope | None, list[Use]] = defaultdict(list)
                for use in module.uses:
                    by_function[_outermost_function(use.scope)].append(use)
                for uses in by_function.values():
                    self._rename_variables(module, uses)
                for node in module.all(ast.Attribute):
                    node.attr = self._shortened(node.attr)

    def _shortened(self, name: str) -> str:
        return self._short.get(name, name)

    def _rename_variables(self, module: Module, uses: list[Use]) -> None:
        local_names = self._local_names(module, uses)
        declared: dict[ast.Global | ast.Nonlocal, list[str]] = defaultdict(list)
        for use in uses:
            new = local_names[use.name] if _is_local(use) else self._shortened(use.name)
            if isinstance(use.node, ast.Global | ast.Nonlocal):
                declared[use.node].append(new)
            elif isinstance(use.node, ast.alias):
                self._rename_import(module.parent[use.node], use.node, new)
            else:
                setattr(use.node, {ast.Name: "id", ast.arg: "arg"}.get(type(use.node), "name"), new)
        for statement, names in declared.items():
            statement.names = names

    def _rename_import(self, statement: ast.AST, alias: ast.alias, new: str) -> None:
        if isinstance(statement, ast.ImportFrom):
            if f"{statement.module}.{alias.name}" not in self._program.importable:
                alias.name = self._shortened(alias.name)
            alias.asname = None if new == alias.name else new
        elif alias.asname:
            alias.asname = new

    def _local_names(self, module: Module, uses: list[Use]) -> dict[str, str]:
        local = [use for use in uses if _is_local(use)]
        names = {use.name: use.name for use in local if self._must_stay(module, use)}
        taken = {self._shortened(use.name) for use in uses if not _is_local(use)}
        taken |= names.keys() | self._reflection.keywords
        free = (name for name in all_short(self._is_source) if name not in taken)
        for use in local:
            if use.name not in names:
                names[use.name] = next(free)
        return names

    def _must_stay(self, module: Module, use: Use) -> bool:
        if isinstance(use.node, ast.arg):
            return use.name in self._reflection.keywords
        if isinstance(use.node, ast.alias):  # `import a.b` cannot give `a` another name
            return isinstance(module.parent[use.node], ast.Import) and not use.node.asname
        is_shown = isinstance(use.node, ast.stmt) and use.name in self._reflection.shown
        return use.binds and (is_shown or isinstance(use.node, ast.ClassDef))


def _is_local(use: Use) -> bool:
    return bool(use.owner.parent) and not use.owner.is_class


def _outermost_function(scope: Scope) -> Scope | None:
    found = None
    while scope.parent:
        found, scope = found if scope.is_class else scope, scope.parent
    return found
