"""Keeps short strings out of the badge's table of names, from which nothing is ever freed.

The compiler makes a name of any short string. So each is padded for it, and trimmed afterwards.
"""

import ast
import re

LONGEST_KEPT_STRING = 10
_PADDING = "~" * (LONGEST_KEPT_STRING + 1)
_STRING = 5  # its type in a .mpy file, which is followed by its length, its text and a zero


def padded(source: bytes) -> bytes:
    lines, tree = source.splitlines(keepends=True), ast.parse(source)
    formatted = [node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr)]
    inside = {id(part) for node in formatted for part in ast.walk(node) if part is not node}
    short = [node for node in ast.walk(tree) if id(node) not in inside and _is_short(node)]
    ends = ((node.end_lineno, node.end_col_offset) for node in short if isinstance(node, ast.expr))
    for number, end in sorted(ends, reverse=True):
        assert number and end
        line = lines[number - 1]
        lines[number - 1] = line[: end - 1] + _PADDING.encode() + line[end - 1 :]
    return b"".join(lines)


def _is_short(node: ast.AST) -> bool:
    """One letter is a name whenever it is picked out of a string, so padding would save none."""
    if isinstance(node, ast.JoinedStr):
        text = "".join(str(p.value) if isinstance(p, ast.Constant) else "{}" for p in node.values)
        has_spec = any(getattr(part, "format_spec", None) for part in node.values)
        return not has_spec and len(text.encode()) <= LONGEST_KEPT_STRING
    value = node.value if isinstance(node, ast.Constant) else None
    return isinstance(value, str) and 1 < len(value.encode()) <= LONGEST_KEPT_STRING


def trimmed(module: bytes) -> bytes:
    for length in range(LONGEST_KEPT_STRING + 1):
        head, pad = re.escape(bytes((_STRING, length + len(_PADDING)))), _PADDING.encode()
        for text in set(re.findall(b"%s(.{%d})%s\0" % (head, length, pad), module, re.S)):
            module = module.replace(_entry(text + pad), _entry(text))
    assert _PADDING.encode() not in module
    return module


def _entry(text: bytes) -> bytes:
    return bytes((_STRING, len(text))) + text + b"\0"
