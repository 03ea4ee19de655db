"""Works out which names can meet in one module or one object, and so must stay different.

A module holds its globals and those of the modules joined to it. An object holds what the bodies
of its class and that class's relatives define, and what their methods set on `self`. An attribute
that is set in any other way may land on any object, so it can meet every name. So can the members
of a class whose base cannot be found.
"""

import ast
from collections import defaultdict

from tools.bundler.modules import Module
from tools.bundler.program import Foreign, Program, Variable, method_of


class Namespaces:
    """The sets of names that share a module or an object, and the names that may be anywhere."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._members: dict[ast.AST, set[str]] = defaultdict(set)  # by class
        self.anywhere: set[str] = set()
        self.foreign_classes: set[ast.AST] = set()  # those with a base that may not be ours
        self._family: dict[ast.AST, list[ast.ClassDef]] = {}
        modules = list(program.ours.values())
        by_host: dict[str, set[str]] = defaultdict(set)
        lent = {name for module in modules for name in self._lent_methods(module)}
        for module in modules:
            host = program.hosts.of(module.name)
            by_host[host] |= {use.name for use in module.uses if use.may_be_global}
            self._read_members(module, lent)
        self.spaces = [*by_host.values(), *self._families(modules)]

    def names_of_relatives(self, classes: set[ast.AST]) -> set[str]:
        """Return the names of these classes, and of all that inheritance connects them to."""
        return {each.name for node in classes for each in self._family.get(node, [])}

    def _lent_methods(self, module: Module) -> list[str]:
        """Return the methods that are taken from a class, and so may be given any object."""
        return [
            node.attr for node in module.all(ast.Attribute) if self._class_of(module, node.value)
        ]

    def _read_members(self, module: Module, lent: set[str]) -> None:
        for use in module.uses:
            if use.scope.is_class:
                self._members[use.scope.node].add(use.name)
        for node in module.all(ast.Attribute):
            if not isinstance(node.ctx, ast.Load):
                method = method_of(module, node.value)
                if method and method.parent and getattr(method.node, "name", "") not in lent:
                    self._members[method.parent.node].add(node.attr)
                else:
                    self.anywhere.add(node.attr)

    def _class_of(self, module: Module, node: ast.expr) -> ast.ClassDef | None:
        meaning = self._program.meaning(module, node)
        if isinstance(meaning, Variable) and isinstance(meaning.node, ast.ClassDef):
            return meaning.node
        return None

    def _families(self, modules: list[Module]) -> list[set[str]]:
        """Return the members of each group of classes that inheritance connects."""
        classes = [(module, node) for module in modules for node in module.all(ast.ClassDef)]
        family = self._family = {node: [node] for _, node in classes}
        unknown: list[tuple[Module, ast.ClassDef]] = []
        for module, node in classes:
            for base in node.bases:
                known = self._class_of(module, base)
                if known in family and known:
                    merged = list(dict.fromkeys(family[node] + family[known]))
                    family |= dict.fromkeys(merged, merged)
                if isinstance(self._program.meaning(module, base), Foreign):
                    self.foreign_classes.add(node)
                elif known not in family or (known and known.decorator_list):
                    unknown.append((module, node))
        for module, node in unknown:
            self.foreign_classes.add(node)
            if sum(other in family[node] for _, other in unknown) > 1:
                raise module.refusal(
                    node, "name this class's bases directly, not by computing them"
                )
            self.anywhere.update(*(self._members[each] for each in family[node]))
        heads = [node for node in family if family[node][0] is node]
        return [set().union(*(self._members[each] for each in family[node])) for node in heads]
