"""Joins modules that are always loaded together. On the badge each costs heap, names and time."""

import ast
import graphlib
from collections.abc import Iterator, Mapping

from tools import CommandError

_CANASTA, _FOOT, _MODERN = (
    f"engine/games/{game}/" for game in ("canasta", "hand_and_foot", "modern")
)
# The module that takes the others in, and those others, from its folder. No string may name them.
_JOINED = {
    "engine/game": "cards events saves/fields saves/journal bots/grades loader moves options "
    "saves/write phases rng seating",
    "engine/deal": "build_moves melds referee table view",
    "engine/bots/habits": "outlook",
    "engine/bots/expert": "network options",
    "engine/bots/features": "listing",
    _CANASTA + "deal": "melds plans referee view",
    _CANASTA + "bots/expert": "features options principles table_features",
    _CANASTA + "bots/habits": "counting",
    _CANASTA + "bots/normal": "discards",
    _FOOT + "deal": "melds plans referee view",
    _MODERN + "deal": "melds plans referee specials view",
    "lib/badge/store/state": "records troubles",
    "lib/badge/store/players": "annexes statistics",
    "ui/app": "colors controls cues page settings sprites tiles words "
    "table/match table/motion table/narrator table/row table/scene table/seats",
    "ui/texts": "form",
    "ui/table/turn": "doubts staging",
    "ui/extras/tutor": "steps",
}
HOSTS = {
    f"{host.rpartition('/')[0]}/{member}.py": host + ".py"
    for host, members in _JOINED.items()
    for member in (*members.split(), host.rpartition("/")[2])
}


def module_of(path: str) -> str:
    return path.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


_HOST_MODULES = {module_of(member): module_of(host) for member, host in HOSTS.items()}


def merged(modules: Mapping[str, bytes]) -> dict[str, bytes]:
    """By path. Each part keeps its lines, so `parts_of` can tell where a line came from."""
    result = {path: _redirected(path, source) for path, source in modules.items()}
    for host in set(HOSTS.values()):
        parts = {path: result.pop(path) for path in parts_of(host, modules)}
        _check_names(parts)
        result[host] = b"".join(parts.values())
    return result


def parts_of(path: str, modules: Mapping[str, bytes]) -> list[str]:
    """In the order in which they are joined: each after those that it imports."""
    members = {module_of(member): member for member, host in HOSTS.items() if host == path}
    needs = {
        member: sorted(members.keys() & set(_imported_by(modules[member])))
        for member in members.values()
    }
    order = graphlib.TopologicalSorter({module_of(member): needs[member] for member in needs})
    return [members[module] for module in order.static_order()] or [path]


def _imported_by(source: bytes) -> Iterator[str]:
    for node in ast.parse(source).body:
        if isinstance(node, ast.ImportFrom) and node.module:
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


def _redirected(path: str, source: bytes) -> bytes:
    """Folding has left each import on one line, but for those inside functions."""
    lines, own_host = source.splitlines(keepends=True), _HOST_MODULES.get(module_of(path))
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            imports = [_import_of(node.module or "", alias, own_host) for alias in node.names]
            sources = dict.fromkeys(module for module, _ in imports if module)
            text = "; ".join(
                f"from {each} import " + ", ".join(name for at, name in imports if at == each)
                for each in sources
            )
            first, end = node.lineno - 1, node.end_lineno or 0
            line = " " * node.col_offset + (text or "pass") + "\n"
            lines[first:end] = [line.encode()] + [b"\n"] * (end - first - 1)
    return b"".join(lines)


def _import_of(module: str, alias: ast.alias, own_host: str | None) -> tuple[str, str]:
    """Where from, and what. A name from the same host needs no import."""
    if host := _HOST_MODULES.get(f"{module}.{alias.name}"):
        package, _, stem = host.rpartition(".")
        return package, f"{stem} as {alias.asname or alias.name}"
    host = _HOST_MODULES.get(module)
    return "" if host and host == own_host else host or module, ast.unparse(alias)


def _check_names(parts: Mapping[str, bytes]) -> None:
    owners: dict[str, tuple[str, str]] = {}
    for path, source in parts.items():
        for name, meaning in _bound_in(path, source):
            first, earlier = owners.setdefault(name, (path, meaning))
            if earlier != meaning:
                raise CommandError(f"{first} and {path} are joined, and both have a {name}")


def _bound_in(path: str, source: bytes) -> Iterator[tuple[str, str]]:
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, path
        elif isinstance(node, ast.ImportFrom):
            yield from ((a.asname or a.name, f"{node.module}.{a.name}") for a in node.names)
        elif isinstance(node, ast.Assign):
            targets = (each for target in node.targets for each in ast.walk(target))
            stored = (each for each in targets if isinstance(each, ast.Name))
            yield from ((each.id, path) for each in stored if isinstance(each.ctx, ast.Store))
