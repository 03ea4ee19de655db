"""Keeps the strings of a module's functions in a few long ones, and slices each out when needed.

On the badge a string of its own costs about 28 bytes besides its letters, and a slice about 9.
"""

import ast
from collections.abc import Iterator

_FEWEST = 4  # below this, the long string's own cost eats the saving
_LONGEST = 150  # a used heap has few gaps for more
_Text = ast.Constant | ast.JoinedStr


def pooled(source: bytes, by_name: bool = False) -> bytes:
    """Lines keep their numbers. The compiler stores a long string once, however often it is used.

    But the badge has no room to read it so often, so in source it goes `by_name`.
    """
    nodes = [node for node in _in_functions(ast.parse(source), False) if len(_text_of(node)) > 1]
    texts = sorted(set(map(_text_of, nodes)), key=lambda text: (-len(text), text))
    if len(texts) < _FEWEST:
        return source
    pools = [""]
    for text in texts:
        if not any(text in pool for pool in pools):
            pools += [""] * (len(pools[-1] + text) > _LONGEST)
            pools[-1] += text
    lines = source.splitlines(keepends=True)
    for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        pool = next(pool for pool in pools if _text_of(node) in pool)
        start, first, last = pool.index(_text_of(node)), node.lineno - 1, (node.end_lineno or 0) - 1
        whole = f"_T{pools.index(pool)}" if by_name else repr(pool)
        code = f"{whole}[{start}:{start + len(_text_of(node))}]"
        if isinstance(node, ast.JoinedStr):
            fields = (part.value for part in node.values if isinstance(part, ast.FormattedValue))
            code += f".format({', '.join(map(ast.unparse, fields))})"
        line = lines[first][: node.col_offset] + code.encode() + lines[last][node.end_col_offset :]
        lines[first : last + 1] = [line] + [b"\n"] * (last - first)
    if by_name:  # after the docstring, which every module has
        end = (ast.parse(source).body[0].end_lineno or 0) - 1
        named = "".join(f"; _T{at} = {pool!r}" for at, pool in enumerate(pools))
        lines[end] = lines[end].rstrip() + named.encode() + b"\n"
    return b"".join(lines)


def _in_functions(node: ast.AST, is_inside: bool) -> Iterator[_Text]:
    """But no docstring."""
    if isinstance(node, _Text):
        yield from [node] * is_inside
    elif isinstance(node, ast.FunctionDef):
        for statement in node.body[ast.get_docstring(node) is not None :]:
            yield from _in_functions(statement, True)
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from _in_functions(child, is_inside)


def _text_of(node: _Text) -> str:
    """An f-string's is what `format` takes. Empty for what is no string."""
    if isinstance(node, ast.Constant):
        return node.value if isinstance(node.value, str) else ""
    return "".join(
        _field(part) if isinstance(part, ast.FormattedValue) else _escaped(part)
        for part in node.values
    )


def _field(part: ast.FormattedValue) -> str:
    assert part.conversion == -1
    spec = part.format_spec
    return "{:" + _text_of(spec) + "}" if isinstance(spec, ast.JoinedStr) else "{}"


def _escaped(part: ast.expr) -> str:
    assert isinstance(part, ast.Constant)
    return _text_of(part).replace("{", "{{").replace("}", "}}")
