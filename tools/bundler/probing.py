"""Finds the attributes that a program may read in order to see whether an object has them.

Such an attribute may not share a short name, or an object that lacks it would seem to have it.
Under `except AttributeError` that is every attribute that is read, in any function that may be
called from there. So it is under a handler of all exceptions, unless that covers much code: then it
is taken to be for faults, and counts only for the lines of its own `try`.
"""

import ast
from collections import defaultdict

from tools.bundler.modules import FUNCTIONS, MARKER, Module
from tools.bundler.program import Foreign, Program, Variable

_MOST = 100  # for one `try`. Each takes a name, and the badge has no room for many more
_FEW = 20


def probed_attributes(program: Program) -> set[str]:
    """Return the attributes whose absence the program may catch, or stop if they are too many."""
    definitions: dict[str, list[ast.AST]] = defaultdict(list)
    for module in program.ours.values():
        for node in module.inner:
            if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
                definitions[node.name].append(node)
    for module in program.ours.values():
        for alias in module.all(ast.alias):
            if alias.asname:
                definitions[alias.asname] += definitions[alias.name]
    probed: set[str] = set()
    for module in program.ours.values():
        for attempt in module.all(ast.Try):
            caught = {name for each in attempt.handlers for name in _caught(program, module, each)}
            is_probe = "AttributeError" in caught and module.is_private
            if is_probe and not module.is_vouched_for(attempt):
                reached = _attributes_in(attempt, dict(definitions))
                if len(reached) > _MOST:
                    advice = (
                        "use hasattr(), or put less under this `try`, which can catch a missing"
                    )
                    marker = f'If none can be missing, put "{MARKER} <why>" above it'
                    raise module.refusal(attempt, f"{advice} attribute in much code. {marker}")
                probed |= reached
            elif caught & {"AttributeError", "Exception", "BaseException"}:
                reached = _attributes_in(attempt, dict(definitions))
                probed |= reached if len(reached) <= _FEW else _attributes_in(attempt, {})
    return probed


def _attributes_in(attempt: ast.Try, definitions: dict[str, list[ast.AST]]) -> set[str]:
    """Return the attributes that the `try` reads, and those in the definitions that it names."""
    found: set[str] = set()
    waiting: list[ast.AST] = [*attempt.body]
    while waiting:
        for node in ast.walk(waiting.pop()):
            if isinstance(node, ast.Attribute):
                found.add(node.attr)
                is_set = isinstance(node.ctx, ast.Store)
                waiting += [] if is_set else definitions.pop(node.attr, [])
            elif isinstance(node, ast.Name):
                waiting += definitions.pop(node.id, [])
    return found


def _caught(program: Program, module: Module, node: ast.AST | None, depth: int = 5) -> list[str]:
    """Return the exceptions that a handler catches. One that is not known may be AttributeError."""
    if isinstance(node, ast.ExceptHandler):
        return _caught(program, module, node.type) if node.type else ["BaseException"]
    if isinstance(node, ast.Tuple):
        return [name for each in node.elts for name in _caught(program, module, each, depth)]
    meaning = program.meaning(module, node) if node and depth else None
    if isinstance(meaning, Foreign):
        return [meaning.name.removeprefix("builtins.")]
    if isinstance(meaning, Variable):
        if isinstance(meaning.node, ast.ClassDef):
            return [meaning.name]
        if isinstance(statement := meaning.module.parent[meaning.node], ast.Assign):
            return _caught(program, meaning.module, statement.value, depth - 1)
    return ["AttributeError"]
