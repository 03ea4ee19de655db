"""Chooses short names, each shared by as many of the source's as can never meet.

The badge keeps every distinct name for ever. Two names can share a short one unless a module, or a
class with its bases and subclasses, has both. Nothing here depends on which firmware runs it.
"""

import ast
import builtins
import itertools
import keyword
import string
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

# Ours too, but also spoken to the firmware's objects. tests/test_bundler.py checks the list.
FIRMWARES_NAMES = frozenset(Path(__file__).with_name("kept.txt").read_text().split())
# Once the letters are used up, names that the firmware has anyway cost less than pairs of letters.
_BORROWED = Path(__file__).with_name("borrowed.txt").read_text().split()


def short_names(
    ours: Mapping[str, bytes], others: Mapping[str, bytes], is_source: bool = False
) -> dict[str, str]:
    """By path. `others` are shipped as they are, so every name that they use is kept.

    In source, a function's own names must differ too.
    """
    trees = [ast.parse(source) for source in ours.values()]
    kept = {*FIRMWARES_NAMES, *dir(builtins)}
    kept |= {part for path in ours for part in Path(path).with_suffix("").parts}
    kept |= {name for source in others.values() for name in _mentioned(ast.parse(source))}
    kept |= {name for tree in trees for name in _reached_by_text(tree)}
    rivals: dict[str, set[str]] = defaultdict(set)
    for space in itertools.chain(_namespaces(trees), _functions(trees) if is_source else ()):
        for name in space:
            rivals[name] |= space
    # A local may be spelt like an attribute of the firmware's, which must stay as it is.
    attributes = {n.attr for tree in trees for n in ast.walk(tree) if isinstance(n, ast.Attribute)}
    kept |= attributes.difference(*_namespaces(trees))
    taken = kept | {name for tree in trees for name in _mentioned(tree)}
    chosen: dict[str, str] = {}
    wanted = rivals.keys() - kept
    for name in sorted(wanted, key=lambda name: (-len(rivals[name]), name)):
        if not name.startswith("__") and not name.endswith("Error"):
            used = taken | {chosen[rival] for rival in rivals[name] if rival in chosen}
            chosen[name] = next(short for short in _all_short(_BORROWED) if short not in used)
    return chosen


def _all_short(borrowed: Sequence[str]) -> Iterator[str]:
    yield from (*string.ascii_letters, *borrowed)
    for length in itertools.count(2):
        names = map("".join, itertools.product(string.ascii_letters, repeat=length))
        yield from itertools.filterfalse(keyword.iskeyword, names)


def _mentioned(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        yield from _own_name(node)
        if isinstance(node, ast.Attribute):
            yield node.attr


def _reached_by_text(tree: ast.AST) -> Iterator[str]:
    """Names that `getattr` may be given, keywords of calls, and what is not ours to import."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif isinstance(node, ast.keyword) and node.arg:
            yield node.arg
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not _is_ours(node.module or ""):
            yield from (node.module or "", *(alias.name for alias in node.names))


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] in ("engine", "ui", "badge", "adafruit_display_text")


def _namespaces(trees: list[ast.Module]) -> Iterator[set[str]]:
    """Each argument is alone in one, for the bytecode finds arguments by their place."""
    nodes = [node for tree in trees for node in ast.walk(tree)]
    yield from ({node.arg} for node in nodes if isinstance(node, ast.arg))
    yield from (set(_bound_in(tree)) for tree in trees)
    families: dict[str, set[str]] = {}  # by class name; relatives share one set
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            relatives = [node.name, *(base.id for base in node.bases if isinstance(base, ast.Name))]
            joined = [families[name] for name in relatives if name in families]
            members = {*_members_of(node)}.union(*joined)
            others = [name for name in families if any(families[name] is each for each in joined)]
            families |= dict.fromkeys([*relatives, *others], members)
    yield from families.values()


def _functions(trees: list[ast.Module]) -> Iterator[set[str]]:
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            named = (
                each
                for each in ast.walk(node)
                if isinstance(
                    each, ast.Name | ast.arg | ast.FunctionDef | ast.ExceptHandler | ast.alias
                )
            )
            yield {name for each in named for name in _own_name(each)}


def _own_name(node: ast.AST) -> Iterator[str]:
    for field in ("id", "arg", "name", "asname"):
        if isinstance(name := getattr(node, field, None), str):
            yield name


def _bound_in(scope: ast.AST) -> Iterator[str]:
    """The names that a module or a class body defines or reads, outside its functions."""
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
            defaults = node.args.defaults if isinstance(node, ast.FunctionDef) else []
            yield from _bound_in(ast.Tuple([*defaults, *node.decorator_list]))
        elif isinstance(node, ast.alias):
            yield node.asname or node.name
        elif isinstance(node, ast.Name):
            yield node.id
        else:
            yield from _bound_in(node)


def _members_of(node: ast.ClassDef) -> Iterator[str]:
    yield from _bound_in(node)
    for each in ast.walk(node):
        if isinstance(each, ast.Attribute) and ast.unparse(each.value) == "self":
            yield each.attr
