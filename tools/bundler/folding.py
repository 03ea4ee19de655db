"""Writes named whole numbers into the code that uses them, before it is compiled for the badge.

On the badge a constant costs heap for its name and for a slot in every module that imports it,
and a look-up at each use. MicroPython's own `const()` spares that only inside one module.
What only a type checker reads goes too, abstract methods included. Line numbers are kept, so
tracebacks still point at the source.
"""

import ast
import copy
from collections.abc import Iterator
from functools import cache

_Edit = tuple[ast.expr | ast.stmt, str]
_PURE_CALLS = {"len": len, "ord": ord, "range": range, "sum": sum}


class Folder:
    """`sources` are by module name. A constant is a module's UPPER_CASE name for an integer."""

    def __init__(self, sources: dict[str, bytes]) -> None:
        self._sources = sources
        self._values = cache(self._work_out_values)

    def fold(self, module: str) -> bytes:
        source = self._sources[module]
        tree = ast.parse(source)
        edits = [edit for statement in tree.body for edit in self._edits(module, statement)]
        lines = source.splitlines(keepends=True)
        stubs = [
            node
            for node in ast.walk(tree)
            if isinstance(node, ast.FunctionDef) and _is_a_stub(node)
        ]
        edits += _without_annotations(tree, lines)
        for stub in stubs:
            span = range(stub.lineno, (stub.end_lineno or 0) + 1)
            edits = [edit for edit in edits if edit[0].lineno not in span] + [(stub, "pass")]
        for node, text in sorted(edits, key=lambda e: (e[0].lineno, e[0].col_offset), reverse=True):
            first, last = node.lineno - 1, (node.end_lineno or 0) - 1
            line = (
                lines[first][: node.col_offset] + text.encode() + lines[last][node.end_col_offset :]
            )
            lines[first : last + 1] = [line] + [b"\n"] * (last - first)
        return b"".join(lines)

    def _number(self, module: str, name: str) -> int | None:
        value = self._values(module).get(name) if module in self._sources else None
        return value if type(value) is int else None

    def _work_out_values(self, module: str) -> dict[str, object]:
        """The module's constants, and the dotted names of the modules that it imports."""
        values: dict[str, object] = {}
        for statement in ast.parse(self._sources[module]).body:
            if isinstance(statement, ast.ImportFrom) and statement.module in self._sources:
                for alias in statement.names:
                    inner = f"{statement.module}.{alias.name}"
                    known = self._values(statement.module)
                    if inner in self._sources or alias.name in known:
                        values[alias.asname or alias.name] = known.get(alias.name, inner)
            elif isinstance(statement, ast.Assign) and _constants_in(statement):
                try:
                    exec(ast.unparse(statement), {"__builtins__": _PURE_CALLS}, values)
                except (NameError, AttributeError):
                    continue  # it needs the running program, so it is no constant
        return values

    def _edits(self, module: str, statement: ast.stmt) -> list[_Edit]:
        if _is_for_type_checkers(statement):
            return [(statement, "")]
        names = _constants_in(statement) if isinstance(statement, ast.Assign) else []
        if names and all(self._number(module, name) is not None for name in names):
            return [(statement, "")]
        if isinstance(statement, ast.ImportFrom):
            origin = statement.module or ""
            kept = [alias for alias in statement.names if self._number(origin, alias.name) is None]
            return [(statement, ast.unparse(ast.ImportFrom(origin, kept, 0)) if kept else "")]
        return [
            (node, f"({number})")
            for node in ast.walk(statement)
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load)
            if (number := self._number_at(module, node)) is not None
        ]

    def _number_at(self, module: str, node: ast.Name | ast.Attribute) -> int | None:
        if isinstance(node, ast.Name):
            return self._number(module, node.id)
        owner = (
            self._values(module).get(node.value.id) if isinstance(node.value, ast.Name) else None
        )
        return self._number(owner, node.attr) if isinstance(owner, str) else None


def _without_annotations(tree: ast.Module, lines: list[bytes]) -> Iterator[_Edit]:
    run = (each for each in tree.body if not _is_for_type_checkers(each))
    for node in (node for statement in run for node in ast.walk(statement)):
        if isinstance(node, ast.AnnAssign) and not node.value:
            yield node, "pass"
        elif isinstance(node, ast.arg | ast.AnnAssign) and node.annotation:
            yield _from_mark(b":", node.annotation, lines), ""
        elif isinstance(node, ast.FunctionDef) and node.returns:
            yield _from_mark(b" ->", node.returns, lines), ""


def _from_mark(mark: bytes, annotation: ast.expr, lines: list[bytes]) -> ast.expr:
    """The annotation's place, widened to the mark before it."""
    wider = copy.copy(annotation)
    wider.col_offset = lines[wider.lineno - 1].rindex(mark, 0, wider.col_offset)
    return wider


def _constants_in(statement: ast.Assign) -> list[str]:
    targets = (node for target in statement.targets for node in ast.walk(target))
    names = [node.id for node in targets if isinstance(node, ast.Name)]
    return names if all(name.isupper() for name in names) else []


def _is_for_type_checkers(statement: ast.stmt) -> bool:
    return ast.unparse(statement).startswith(("if TYPE_CHECKING:", "TYPE_CHECKING = False"))


def _is_a_stub(method: ast.FunctionDef) -> bool:
    return ast.unparse(method.body[-1]) == "raise NotImplementedError"
