"""Shortens a --source bundle's local and private names. Those that modules share stay readable."""

import ast
import io
import re
import tokenize
from collections.abc import Mapping

from tools.squeezing.names import short_names

_NAME_FIELDS: dict[type, str] = {ast.Name: "id", ast.arg: "arg", ast.Attribute: "attr"}
_NAME_FIELDS |= dict.fromkeys((ast.FunctionDef, ast.ClassDef, ast.alias), "name")
_FIELD = re.compile(r"\{[^{}]*\}")
_NAME = re.compile(r"""(["']).*?\1|\b[A-Za-z_]\w*""")  # a quoted text is matched to be passed over


def with_inner_names_short(
    ours: Mapping[str, bytes], others: Mapping[str, bytes]
) -> dict[str, bytes]:
    short = short_names(ours, others, _inner_names(ours))
    return {path: _renamed(source, short) for path, source in ours.items()}


def _inner_names(sources: Mapping[str, bytes]) -> set[str]:
    """A local that is also a shared name costs nothing more, and so is left."""
    bound, shared = set(), set()
    for node in (node for source in sources.values() for node in ast.walk(ast.parse(source))):
        name = getattr(node, _NAME_FIELDS.get(type(node), ""), "")
        is_stored = isinstance(getattr(node, "ctx", None), ast.Store)
        if is_stored or isinstance(node, ast.arg | ast.FunctionDef | ast.ClassDef):
            bound.add(name)
        if not isinstance(node, ast.Name | ast.arg):
            shared.add(name)
    return {name for name in bound if name not in shared or name[:1] == "_" or name.isupper()}


def _renamed(source: bytes, short: Mapping[str, str]) -> bytes:
    def in_code(code: str) -> str:
        return _NAME.sub(lambda word: short.get(word[0], word[0]), code)

    lines = source.decode().splitlines(keepends=True)
    for token in reversed(list(tokenize.tokenize(io.BytesIO(source).readline))):
        if token.type == tokenize.NAME:
            text = short.get(token.string, token.string)
        elif token.type == tokenize.STRING and token.string[0] == "f":  # before Python 3.12
            text = _FIELD.sub(lambda field: in_code(field[0]), token.string)
        else:
            continue
        (row, start), (_, end) = token.start, token.end
        lines[row - 1] = lines[row - 1][:start] + text + lines[row - 1][end:]
    return "".join(lines).encode()
