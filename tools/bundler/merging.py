"""Joins modules that always load together, because on the badge each costs heap, names and time.

The parts of a host run one after another, each after those that it imports, and share their
globals. That keeps their meaning if no global means two things, if no part's import has an effect
whose moment could matter, if joining makes no circle of imports, and if nothing reaches a part but
by an import statement that can be pointed at the host. Each of these is checked. A module that is
moved to a shorter path is like a host's only part.
"""

import ast
import graphlib
import re
from collections.abc import Iterator

from tools import CommandError
from tools.bundler.effects import Effects
from tools.bundler.hosts import SHORT_PACKAGE, Hosts
from tools.bundler.modules import MARKER, Module, bound_by
from tools.bundler.program import OurModule, Program, Variable, with_packages
from tools.bundler.reflection import ANYTHING, pattern_of


def joined(program: Program) -> dict[str, list[Module]]:
    """Return the parts of each shipped module in order, by its path, or stop the build."""
    _check_layout(program)
    _check_circles(program)
    groups: dict[str, list[Module]] = {}
    for module in program.ours.values():
        groups.setdefault(program.hosts.by_path.get(module.path, module.path), []).append(module)
        _check_references(program, module)
    for module in program.others:
        for statement in module.all(ast.Import) + module.all(ast.ImportFrom):
            for name in filter(program.hosts.absorb, program.loaded_by(statement)):
                raise module.refusal(
                    statement, f"import {program.hosts.of(name)}, which holds {name}"
                )
    effects = Effects(program)
    with_effects = effects.modules()
    for path, parts in groups.items():
        if len(parts) > 1:
            groups[path] = _in_order(program, parts)
            _check_globals(program, groups[path])
            for part in parts:
                _check_part(program, effects, part)
            _check_what_loads(program, parts, with_effects)
        for part in parts:
            _check_new_place(program, part, with_effects)
    return groups


def redirect_imports(hosts: Hosts, module: Module) -> None:
    """Point the module's imports at the hosts, and drop those of names that it now shares."""
    for statement in module.all(ast.Import) + module.all(ast.ImportFrom):
        new: list[ast.stmt] = []
        for each in _redirected(hosts, module, statement):
            last = new[-1] if new else None
            are_alike = isinstance(each, ast.ImportFrom) and isinstance(last, ast.ImportFrom)
            if are_alike and each.module == last.module:  # type: ignore[attr-defined,union-attr]
                last.names += each.names  # type: ignore[attr-defined,union-attr]
            else:
                new.append(each)
        module.replace(statement, *new)


def _redirected(
    hosts: Hosts, module: Module, statement: ast.Import | ast.ImportFrom
) -> Iterator[ast.stmt]:
    origin = getattr(statement, "module", "")
    is_shared = module.scope[statement] is module.top and hosts.are_siblings(module.name, origin)
    if not statement.names and not is_shared:
        yield ast.ImportFrom(hosts.of(origin), [], 0)
    for alias in statement.names:
        whole = f"{origin}.{alias.name}" if origin else alias.name
        if hosts.absorb(whole):
            package, _, stem = hosts.of(whole).rpartition(".")
            yield ast.ImportFrom(package, [ast.alias(stem, bound_by(alias))], 0)
        elif not origin:
            yield ast.Import([alias])
        elif not is_shared:
            yield ast.ImportFrom(hosts.of(origin), [alias], 0)
        elif bound_by(alias) != alias.name:
            yield ast.Assign([ast.Name(bound_by(alias))], ast.Name(alias.name))


def _or_separate(program: Program) -> str:
    return f"or take the module out of {program.hosts.table_name} in tools/bundler/layout.py"


def _check_layout(program: Program) -> None:
    """A program may lack whole hosts, but not some of their parts."""
    paths = {module.path for module in program.ours.values()}
    for part, host in program.hosts.joined.items():
        if (part in paths) != (host in paths):
            missing = host if part in paths else part
            raise CommandError(f"{missing}:1: restore this file, {_or_separate(program)}")
    package = program.ours.get(SHORT_PACKAGE)
    if program.hosts.moved and package and package.tree.body:
        advice = "keep this file empty, because the modules in MOVED go into its package"
        raise package.refusal(package.tree.body[0], advice)


def _check_circles(program: Program) -> None:
    """Stop at an import that leads from a host, through other modules, back to that host."""
    needs: dict[str, set[str]] = {}
    leaving = []
    for module in program.ours.values():
        host = program.hosts.of(module.name)
        for statement, name in program.imports(module):
            if program.hosts.of(name) != host and not host.startswith(name + "."):
                needs.setdefault(host, set()).add(program.hosts.of(name))
                leaving += [(module, statement, program.hosts.of(name))] * (
                    module.path in program.hosts.joined
                )
    for module, statement, name in leaving:
        reached = {name}
        while more := {each for known in reached for each in needs.get(known, ())} - reached:
            reached |= more
        if (host := program.hosts.of(module.name)) in reached:
            advice = f"{name} imports part of {host}, which this file is joined to"
            raise module.refusal(
                statement, f"{advice}: import it in a function, {_or_separate(program)}"
            )


def _in_order(program: Program, parts: list[Module]) -> list[Module]:
    needs = {
        part.name: {
            name: at
            for at, name in program.imports(part)
            if program.hosts.are_siblings(name, part.name)
        }
        for part in parts
    }
    try:
        return [program.ours[name] for name in graphlib.TopologicalSorter(needs).static_order()]
    except graphlib.CycleError as error:
        needed, name = error.args[1][:2]
        advice = f"break this circle of imports, {_or_separate(program)}"
        raise program.ours[name].refusal(needs[name][needed], advice) from error


def _check_globals(program: Program, parts: list[Module]) -> None:
    """Stop unless every global that two parts use, builtins included, means one thing."""
    first: dict[str, tuple[Module, ast.AST, object]] = {}
    bound = {name for part in parts for name in part.top.bindings}
    for part in parts:
        uses = {use.name: use for use in reversed(part.uses) if use.may_be_global}
        for name, use in uses.items():
            if name not in bound:
                continue
            meaning = _identity(program, part, name)
            node = part.top.bindings.get(name, [use.node])[0]
            other, other_node, other_meaning = first.setdefault(name, (part, node, meaning))
            if other is not part and (meaning is None or meaning != other_meaning):
                place = f"{other.path}:{other.line_of(other_node)}"
                advice = f"this file is joined to {place}, and both have a {name}"
                raise part.refusal(node, f"{advice}: rename one, {_or_separate(program)}")


def _identity(program: Program, module: Module, name: str) -> object:
    """Return something that is equal for two globals only if they always hold the same object."""
    bindings = module.top.bindings.get(name, [])
    if name in program.changing_globals(module):
        return None
    if bindings and not any(isinstance(each, ast.alias) for each in bindings):
        return module.name, name
    if len(bindings) == 1 and isinstance(alias := bindings[0], ast.alias):
        origin = program.ours.get(getattr(module.parent[alias], "module", ""))
        theirs = origin.top.bindings.get(alias.name, []) if origin else []
        if origin and theirs and not any(isinstance(each, ast.alias) for each in theirs):
            return _identity(program, origin, alias.name)
    meaning = program.variable(module, module.top, name)
    return (meaning.module.name, meaning.name) if isinstance(meaning, Variable) else meaning


def _check_part(program: Program, effects: Effects, part: Module) -> None:
    advice = f'{_or_separate(program)}. If the line is safe, put "{MARKER} <why>" above it'
    for node in effects.at_import(part):
        problem = "this may run at another moment once the module is joined"
        raise part.refusal(node, f"{problem}: move it into a function, {advice}")


def _check_new_place(program: Program, part: Module, with_effects: set[str]) -> None:
    """Stop if a module that is shipped under another name needs its own name, or its package."""
    for use in part.uses if program.hosts.absorb(part.name) else ():
        if use.name in ("__name__", "__file__") and not part.is_vouched_for(use.node):
            advice = f'{_or_separate(program)}. If the line is safe, put "{MARKER} <why>" above it'
            raise part.refusal(use.node, f"do without {use.name}, which is the host's, {advice}")
    for name in with_packages(part.name)[:-1]:
        if name in with_effects and name not in with_packages(program.hosts.of(part.name)):
            advice = f"{part.name} is shipped in another package, so this may never run"
            raise CommandError(
                f"{program.ours[name].path}:1: {advice}: move it, {_or_separate(program)}"
            )


def _check_what_loads(program: Program, parts: list[Module], with_effects: set[str]) -> None:
    """Stop if a part imports a module that has an effect."""
    for part in parts:
        hosts_own = with_packages(program.hosts.of(part.name))
        for statement, name in program.imports(part):
            is_outside = name not in hosts_own and not program.hosts.are_siblings(name, part.name)
            if name in with_effects and is_outside and not part.is_vouched_for(statement):
                advice = f"importing {name} has an effect, which joining may move"
                raise part.refusal(
                    statement, f"{advice}: import it in a function, {_or_separate(program)}"
                )


def _check_references(program: Program, module: Module) -> None:
    """Stop where a part is reached through its package, or by its name as text."""
    found: list[tuple[ast.AST, str]] = [
        (alias, alias.name)
        for statement in module.all(ast.Import)
        for alias in statement.names
        if not alias.asname
    ]
    for node in module.all(ast.Attribute):
        holder = program.meaning(module, node.value)
        if isinstance(holder, OurModule):
            found.append((node, f"{holder.name}.{node.attr}"))
    found += [(each, each.value) for each in module.all(ast.Constant) if type(each.value) is str]
    for call in module.all(ast.Call):
        called = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
        if call.args and called in ("load", "__import__"):
            pattern = pattern_of(program, module, call.args[0])
            if not pattern.startswith(ANYTHING) and not pattern.endswith(ANYTHING):
                found += [
                    (call, name) for name in program.hosts.by_name if re.fullmatch(pattern, name)
                ]
    for place, name in found:
        if program.hosts.absorb(name) and name in program.ours and not module.is_vouched_for(place):
            advice = f"{name} is shipped as {program.hosts.of(name)}: use `from ... import`"
            raise module.refusal(place, f"{advice}, {_or_separate(program)}")
