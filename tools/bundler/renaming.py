"""Shortens the text of a --source bundle."""

import io
import re
import tokenize
from collections.abc import Mapping

from tools.bundler.names import short_names

_STATEMENT_STARTS = (tokenize.ENCODING, tokenize.NEWLINE, tokenize.INDENT)
_FIELD = re.compile(r"\{[^{}]*\}")
_NAME = re.compile(r"""(["']).*?\1|\b[A-Za-z_]\w*""")  # a quoted text is matched to be passed over


def with_short_names(ours: Mapping[str, bytes], others: Mapping[str, bytes]) -> dict[str, bytes]:
    short = short_names(ours, others, is_source=True)
    return {path: _renamed(source, short) for path, source in ours.items()}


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


def without_remarks(source: bytes) -> bytes:
    """Comments and docstrings, for which an updated drive has no room. Lines keep their numbers."""
    lines, before = source.decode().splitlines(keepends=True), tokenize.NEWLINE
    remarks = []
    for token in tokenize.tokenize(io.BytesIO(source).readline):
        is_docstring = token.string.startswith('"""') and before in _STATEMENT_STARTS
        remarks += [token] * (token.type == tokenize.COMMENT or is_docstring)
        before = token.type
    for token in reversed(remarks):
        (first, start), (last, end) = token.start, token.end
        kept = lines[first - 1][:start] + "pass" * (token.type != tokenize.COMMENT)
        lines[first - 1 : last] = [kept.rstrip() + lines[last - 1][end:]] + ["\n"] * (last - first)
    return "".join(lines).encode()
