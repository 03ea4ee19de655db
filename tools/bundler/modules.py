"""Parses a module, and finds the scope that owns each use of a name.

`symtable` decides for functions and classes. It does not say which table belongs to which lambda,
and from Python 3.12 it merges comprehensions into the function around them, so the variables of
those two are read from the tree.
"""

import ast
import io
import symtable
import tokenize
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from tools import CommandError
from tools.bundler import layout

Files = dict[str, bytes]  # by path on the drive
MARKER = "# bundle-safe:"
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)

_Node = TypeVar("_Node", bound=ast.AST)
_DEEPEST = 120  # the passes recurse, and must stay within Python's limit
_LEAVES = (ast.expr_context, ast.operator, ast.cmpop, ast.boolop, ast.unaryop)


def module_of(path: str) -> str:
    """Return the dotted name by which the file at this path is imported."""
    inner = path.removeprefix("lib/").removeprefix(layout.LIBRARIES)
    return inner.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def bound_by(alias: ast.alias) -> str:
    """Return the variable that one item of an import statement sets."""
    return alias.asname or alias.name.partition(".")[0]


class Scope:
    """A module, class, function, lambda or comprehension, with the variables that it owns."""

    def __init__(
        self, node: ast.AST, parent: "Scope | None", table: symtable.SymbolTable | None = None
    ) -> None:
        self.node, self.parent, self._table = node, parent, table
        self.is_class = isinstance(node, ast.ClassDef)
        is_called = isinstance(node, (*FUNCTIONS, ast.Lambda))
        self.runs_at_import: bool = not parent or (parent.runs_at_import and not is_called)
        self.bindings: dict[str, list[ast.AST]] = {}  # whatever sets or deletes each variable
        self.mentions: dict[str, bool] = {}  # the names in its own code, and whether it sets them

    def owner_of(self, name: str) -> "Scope":
        """Return the scope whose variable this name means here. The module stands for builtins."""
        scope, is_global = self, False
        while scope.parent:
            if not is_global and name in scope.mentions and (scope is self or not scope.is_class):
                if scope._table and name in scope._table.get_identifiers():
                    symbol = scope._table.lookup(name)
                    is_global = symbol.is_declared_global()
                    if symbol.is_local() and not is_global:
                        return scope
                elif scope.mentions[name]:
                    return scope
            scope = scope.parent
        return scope


@dataclass
class Use:
    """One place where a variable is read, set, deleted or declared."""

    node: ast.AST
    name: str
    scope: Scope
    binds: bool
    owner: Scope

    @property
    def may_be_global(self) -> bool:
        """A class's body reads the global until it has set its own variable of that name."""
        return not self.owner.parent or (self.owner.is_class and not self.binds)


class Module:
    """A module's tree, with an index of its nodes that `index` renews after a change."""

    def __init__(self, path: str, source: bytes) -> None:
        self.path, self.name = path, module_of(path)
        self.is_ours = path.startswith(layout.OURS)
        self.is_private = self.is_ours and not path.startswith(layout.PUBLIC)
        self.line_count = len(source.splitlines())
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree = ast.parse(source, path)
                top = symtable.symtable(source, path, "exec")  # type: ignore[arg-type]
        except (SyntaxError, ValueError) as error:
            line, reason = getattr(error, "lineno", 0) or 1, getattr(error, "msg", error)
            raise CommandError(f"{path}:{line}: correct this syntax error: {reason}") from error
        self._tables = {(each.get_name(), each.get_lineno()): each for each in _tables_in(top)}
        self._marked = set(_marked_lines(source))
        self._check_depth()
        self.index()

    def index(self) -> None:
        """Walk the tree, and record each node's parent and scope, and each use of a variable."""
        self.top = Scope(self.tree, None)
        self.parent: dict[ast.AST, ast.AST] = {}
        self.scope: dict[ast.AST, Scope] = {}
        self.inner: dict[ast.AST, Scope] = {}  # the scope that a node opens
        self.uses: list[Use] = []
        self._by_type: dict[type, list[ast.AST]] = defaultdict(list)
        self._visit(self.tree.body, self.tree, self.top)
        for use in self.uses:
            use.owner = use.scope.owner_of(use.name)
            if use.binds:
                use.owner.bindings.setdefault(use.name, []).append(use.node)

    def all(self, *types: type[_Node]) -> list[_Node]:
        """Return the nodes of these types, each before those inside it."""
        return [node for each in types for node in self._by_type[each]]  # type: ignore[misc]

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """Yield the node, then each node that holds it, innermost first."""
        while node is not self.tree:
            yield node
            node = self.parent[node]

    def replace(self, old: ast.AST, *new: ast.AST) -> None:
        """Put nodes in another's place and on its line. Only a list takes none, or several."""
        parent = self.parent[old]
        for node in new:
            self.parent[node] = parent
            if not hasattr(node, "lineno"):
                ast.copy_location(node, old)
        for field, value in ast.iter_fields(parent):
            if value is old:
                setattr(parent, field, new[0])
            elif isinstance(value, list) and old in value:
                is_block = isinstance(old, ast.stmt) and parent is not self.tree
                filler = [ast.copy_location(ast.Pass(), old)] * (is_block and len(value) == 1)
                value[value.index(old) : value.index(old) + 1] = new or filler

    def is_vouched_for(self, node: ast.AST) -> bool:
        """Return whether the marker comment stands above the statement that holds this node."""
        statement = next(each for each in self.around(node) if isinstance(each, ast.stmt))
        return statement.lineno - 1 in self._marked

    def line_of(self, node: ast.AST) -> int:
        return next(int(each.lineno) for each in self.around(node) if hasattr(each, "lineno"))

    def refusal(self, node: ast.AST, advice: str) -> CommandError:
        """Return the error that stops the build at this node."""
        return CommandError(f"{self.path}:{self.line_of(node)}: {advice}")

    def _check_depth(self) -> None:
        level: list[ast.AST] = [self.tree]
        for _ in range(_DEEPEST):
            level = [child for node in level for child in ast.iter_child_nodes(node)]
        for node in level:
            if hasattr(node, "lineno"):
                raise CommandError(f"{self.path}:{node.lineno}: split this up: it nests too deeply")

    def _visit(self, nodes: Iterable[object], parent: ast.AST, scope: Scope) -> None:
        for node in nodes:
            if isinstance(node, list):
                self._visit(node, parent, scope)
            elif isinstance(node, ast.AST) and not isinstance(node, _LEAVES):
                self.parent[node], self.scope[node] = parent, scope
                self._by_type[type(node)].append(node)
                self._enter(node, scope)

    def _enter(self, node: ast.AST, scope: Scope) -> None:
        if isinstance(node, ast.Name):
            self._use(node, node.id, scope, not isinstance(node.ctx, ast.Load))
        elif isinstance(node, (*FUNCTIONS, ast.Lambda, ast.ClassDef)):
            self._enter_definition(node, scope)
        elif isinstance(node, COMPREHENSIONS):
            inner = self.inner[node] = Scope(node, scope)
            first, *rest = node.generators
            self.parent[first] = node
            self._visit([first.iter], first, scope)
            self._visit([first.target, first.ifs], first, inner)
            results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
            self._visit([rest, results], node, inner)
        elif isinstance(node, ast.NamedExpr):
            self._visit([node.value], node, scope)
            while isinstance(scope.node, COMPREHENSIONS) and scope.parent:
                self._use(node.target, node.target.id, scope, False)
                scope = scope.parent
            self._visit([node.target], node, scope)
        elif not isinstance(node, ast.Constant):
            if isinstance(node, ast.alias):
                self._use(node, bound_by(node), scope, True)
            elif isinstance(node, ast.arg):
                self._use(node, node.arg, scope, True)
            elif isinstance(node, ast.ExceptHandler) and node.name:
                self._use(node, node.name, scope, True)
            elif isinstance(node, ast.Global | ast.Nonlocal):
                for name in node.names:
                    self._use(node, name, scope, False)
            self._visit([getattr(node, field, None) for field in node._fields], node, scope)

    def _enter_definition(
        self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef, scope: Scope
    ) -> None:
        table = None
        if not isinstance(node, ast.Lambda):
            table = self._tables[node.name, node.lineno]
            self._use(node, node.name, scope, True)
            self._visit(node.decorator_list, node, scope)
        inner = self.inner[node] = Scope(node, scope, table)
        if isinstance(node, ast.ClassDef):
            self._visit([node.bases, node.keywords], node, scope)
        else:
            given = node.args
            self.parent[given] = node
            self._visit([given.defaults, given.kw_defaults], given, scope)
            parameters = [given.posonlyargs, given.args, given.kwonlyargs]
            self._visit([parameters, given.vararg, given.kwarg], given, inner)
        self._visit([node.body], node, inner)

    def _use(self, node: ast.AST, name: str, scope: Scope, binds: bool) -> None:
        scope.mentions[name] = binds or scope.mentions.get(name, False)
        self.uses.append(Use(node, name, scope, binds, scope))


def _tables_in(table: symtable.SymbolTable) -> Iterator[symtable.SymbolTable]:
    for child in table.get_children():
        yield child
        yield from _tables_in(child)


def _marked_lines(source: bytes) -> Iterator[int]:
    """Yield the line of each marker comment, and those of the comments that continue it."""
    if MARKER.encode() in source:
        last = -1
        for token in tokenize.tokenize(io.BytesIO(source).readline):
            is_alone = token.type == tokenize.COMMENT and token.line.lstrip().startswith("#")
            if is_alone and (token.string.startswith(MARKER) or token.start[0] == last + 1):
                last = token.start[0]
                yield last
