"""Writes a tree as source, with each statement on the line where it began."""

import ast
from collections.abc import Iterator

from tools.bundler.modules import FUNCTIONS, Module

_Clause = tuple[int, str, list[ast.stmt]]  # its line or 0, what precedes its colon, and its block


def source_of(module: Module) -> bytes:
    """Return the module's text, which has as many lines as its file."""
    lines: list[str] = []
    _write(lines, module.tree.body, "")
    lines += [""] * (module.line_count - len(lines))
    return "".join(line + "\n" for line in lines).encode()


def _write(lines: list[str], block: list[ast.stmt], indent: str) -> None:
    follows_simple = False
    for statement in block:
        is_simple = not hasattr(statement, "body")
        if is_simple and follows_simple and statement.lineno <= len(lines):
            lines[-1] += "; " + _simple(statement)
        elif is_simple:
            _begin(lines, statement.lineno, indent + _simple(statement))
        else:
            _write_compound(lines, statement, indent)
        follows_simple = is_simple


def _write_compound(lines: list[str], statement: ast.stmt, indent: str) -> None:
    for decorator in getattr(statement, "decorator_list", []):
        _begin(lines, getattr(decorator, "lineno", 0), f"{indent}@{ast.unparse(decorator)}")
    for number, head, block in _clauses(statement):
        if block:
            _begin(lines, number, f"{indent}{head}:")
            if block[0].lineno <= len(lines):
                lines[-1] += " " + "; ".join(map(_simple, block))
            else:
                _write(lines, block, indent + " ")


def _begin(lines: list[str], number: int, text: str) -> None:
    lines += [""] * (number - 1 - len(lines)) + [text]


def _simple(statement: ast.stmt) -> str:
    if isinstance(statement, ast.ImportFrom) and not statement.names:
        return f"__import__({statement.module!r})"  # folding took its names, but it must still run
    text, value = ast.unparse(statement), getattr(statement, "value", None)
    if isinstance(statement, ast.Assign) and isinstance(value, ast.Tuple) and len(value.elts) > 1:
        # MicroPython makes no tuple for `a, b = c, d`, unless it stands in brackets.
        bracketed = ast.unparse(value)
        return text.removesuffix(bracketed) + bracketed[1:-1]
    return text


def _clauses(node: ast.stmt) -> Iterator[_Clause]:
    if isinstance(node, ast.Try):
        yield node.lineno, "try", node.body
        yield from ((each.lineno, _head(each), each.body) for each in node.handlers)
        yield from ((0, "else", node.orelse), (0, "finally", node.finalbody))
        return
    yield node.lineno, _head(node), node.body  # type: ignore[attr-defined]
    otherwise = getattr(node, "orelse", [])
    if isinstance(node, ast.If) and len(otherwise) == 1 and isinstance(otherwise[0], ast.If):
        (number, head, block), *rest = _clauses(otherwise[0])
        yield from ((number, "el" + head, block), *rest)
    else:
        yield 0, "else", otherwise


def _head(node: ast.stmt | ast.ExceptHandler) -> str:
    """Return a compound statement's first line, without its decorators and its colon."""
    emptied: dict[str, list[ast.AST]] = {"body": [], "orelse": []}
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        emptied["decorator_list"] = []
    bare = type(node).__new__(type(node))
    vars(bare).update(vars(node) | emptied)
    return ast.unparse(bare).strip().removesuffix(":")
