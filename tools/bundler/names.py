"""Chooses a short name for each global and attribute, because the badge never frees a name.

One spelling gets one short name in the whole program, so a read finds what it found before as long
as names that can meet stay different (namespaces.py). A name keeps its spelling if anything else
may use it: the firmware (firmware.txt), a library, a script, an adapter, an import path, or text
(reflection.py). One that an object may be asked for and lack (probing.py) shares with no other.
"""

import ast
import itertools
import keyword
import string
from collections import defaultdict
from collections.abc import Iterator

from tools.bundler.hosts import BORROWED, word_rows
from tools.bundler.modules import Module
from tools.bundler.namespaces import Namespaces
from tools.bundler.pieces import NEEDED
from tools.bundler.probing import probed_attributes
from tools.bundler.program import Foreign, Program
from tools.bundler.reflection import Reflection

FIRMWARES_NAMES: dict[str, set[str]] = {}  # by module
for _module, *_names in word_rows("firmware.txt"):
    FIRMWARES_NAMES.setdefault(_module.removesuffix(":"), set()).update(_names)


def short_names(program: Program, reflection: Reflection, is_source: bool) -> dict[str, str]:
    """Return the short name of each global and attribute that may have one."""
    namespaces, probed = Namespaces(program), probed_attributes(program)
    mentioned = {name for module in program.modules for name in _mentioned(module)}
    stems = {name.rpartition(".")[2] for name in program.importable}
    hosts = {program.hosts.of(name) for name in program.importable} & program.importable
    kept = _kept(program) | reflection.texts | reflection.shown
    # An exception's name is shown in messages.
    kept |= namespaces.names_of_relatives(namespaces.foreign_classes | reflection.shown_families)
    kept |= {name.rpartition(".")[2] for name in hosts}
    rivals: dict[str, set[str]] = defaultdict(set)
    for space in namespaces.spaces:
        for name in space:
            rivals[name] |= space
    wanted = {
        name
        for name in (rivals.keys() | namespaces.anywhere) - kept
        if not name.startswith("__") and not reflection.is_looked_up(name)
    }
    taken = (mentioned - wanted) | stems | reflection.texts | reflection.keywords
    # No object that the program can have, the firmware's included, answers to a probed name.
    unheard = (n for n in all_short(is_source) if n not in taken and n not in kept)
    unheard = (name for name in unheard if not reflection.is_looked_up(name))
    chosen = dict(zip(sorted(wanted & probed), unheard, strict=False))
    taken |= set(chosen.values())
    free = (n for n in all_short(is_source) if n not in taken and not reflection.is_looked_up(n))
    shared: list[str] = []
    alone = (wanted & namespaces.anywhere) - probed
    for name in sorted(wanted - alone - probed, key=lambda name: (-len(rivals[name]), name)):
        used = {chosen.get(rival) for rival in rivals[name]}
        if used.issuperset(shared):
            shared.append(next(free))
        chosen[name] = next(short for short in shared if short not in used)
    return chosen | dict(zip(sorted(alone), free, strict=False))


def all_short(is_source: bool) -> Iterator[str]:
    """Yield the names to choose from. Letters save the drive's room, and borrowed names heap."""
    letters = [*string.ascii_letters]
    spare = [name for name in BORROWED if name not in NEEDED]
    yield from letters + spare if is_source else BORROWED + letters
    for length in itertools.count(2):
        names = map("".join, itertools.product(letters, repeat=length))
        yield from (name for name in names if not keyword.iskeyword(name) and name not in BORROWED)


def _mentioned(module: Module) -> set[str]:
    """Return the module's globals, attributes and imported names, which leaves out its locals."""
    names = {use.name for use in module.uses if use.may_be_global or use.owner.is_class}
    names |= {node.attr for node in module.all(ast.Attribute)}
    return names | {part for alias in module.all(ast.alias) for part in alias.name.split(".")}


def _kept(program: Program) -> set[str]:
    kept = set(FIRMWARES_NAMES["builtins"])
    for module in program.modules:
        kept |= _names_of_imports(program, module)
        if not module.is_private:
            kept |= _mentioned(module)
            continue
        globals_used = {use.name for use in module.uses if use.owner is module.top}
        kept |= globals_used - module.top.bindings.keys()
        for node in module.all(ast.Attribute):
            if isinstance(program.meaning(module, node), Foreign):
                kept.add(node.attr)
        for statement in module.all(ast.Assign):
            match statement:  # the compiler replaces such a name everywhere, whatever its scope
                case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"))):
                    kept.add(name)
    return kept


def _names_of_imports(program: Program, module: Module) -> set[str]:
    """Return the names that the module's imports may find outside our own code."""
    shipped = program.importable | {library.name for library in program.libraries}
    names: set[str] = set()
    for alias in module.all(ast.alias):
        origin = getattr(module.parent[alias], "module", None) or alias.name
        package = origin.partition(".")[0]
        exporter = program.ours.get(getattr(module.parent[alias], "module", ""))
        if exporter and alias.name not in exporter.top.bindings:  # it must stay missing
            names |= {alias.name} if f"{origin}.{alias.name}" not in shipped else set()
        elif package in FIRMWARES_NAMES:
            names |= FIRMWARES_NAMES[package] | set(alias.name.split("."))
        elif package not in shipped and module.is_private:
            advice = f"if the badge has {package}, list its names in tools/bundler/firmware.txt"
            raise module.refusal(alias, advice)
    return names
