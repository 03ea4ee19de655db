"""Removes what the badge never runs, and leaves the other passes fewer forms to deal with.

MicroPython keeps no docstrings and evaluates no annotations, so both can go. A top-level
`if TYPE_CHECKING:` goes only if the module sets that name once, to False. An f-string becomes the
call of `format` that MicroPython's compiler would make of it, and a relative import is spelt out.
"""

import ast

from tools.bundler.modules import FUNCTIONS, Module

_UNKNOWN_ON_THE_BADGE = ("Match", "TryStar", "TypeAlias", "TemplateStr")


def simplify(module: Module) -> None:
    """Simplify the module's tree in place."""
    _check_syntax(module)
    for text in reversed(module.all(ast.JoinedStr)):
        holder = module.parent[text]
        if not (isinstance(holder, ast.FormattedValue) and holder.format_spec is text):
            module.replace(text, _as_call(text))
    for statement in module.all(ast.Expr):
        if isinstance(statement.value, ast.Constant):
            module.replace(statement)
    for node in module.all(ast.ImportFrom):
        _spell_out(module, node)
    _remove_annotations(module)
    _remove_type_checking(module)
    module.index()


def _check_syntax(module: Module) -> None:
    unknown = [getattr(ast, name) for name in _UNKNOWN_ON_THE_BADGE if hasattr(ast, name)]
    generic = [node for node in module.inner if getattr(node, "type_params", None)]
    for node in module.all(*unknown) + generic:
        raise module.refusal(node, "write this another way: CircuitPython lacks this syntax")


def _as_call(text: ast.JoinedStr) -> ast.expr:
    values: list[ast.expr] = []
    template = _template(text, values)
    if not values:
        return ast.Constant(template.format())
    return ast.Call(ast.Attribute(ast.Constant(template), "format", ast.Load()), values, [])


def _template(text: ast.expr, values: list[ast.expr]) -> str:
    """Return the text as `format` takes it, and add the values of its fields to `values`."""
    if isinstance(text, ast.JoinedStr):
        return "".join(_template(part, values) for part in text.values)
    if isinstance(text, ast.Constant):
        return str(text.value).replace("{", "{{").replace("}", "}}")
    assert isinstance(text, ast.FormattedValue)
    values.append(text.value)
    conversion = "!" + chr(text.conversion) if text.conversion > 0 else ""
    spec = ":" + _template(text.format_spec, values) if text.format_spec else ""
    return "{" + conversion + spec + "}"


def _spell_out(module: Module, statement: ast.ImportFrom) -> None:
    if statement.names[0].name == "*":
        raise module.refusal(statement, "list the names to import, in place of *")
    if statement.level:
        parts = module.name.split(".") + ["__init__"] * module.path.endswith("/__init__.py")
        package = parts[: -statement.level]
        if not package:
            raise module.refusal(statement, "use fewer dots: this import leaves the top package")
        statement.module = ".".join(filter(None, [*package, statement.module]))
        statement.level = 0


def _remove_annotations(module: Module) -> None:
    for parameter in module.all(ast.arg):
        parameter.annotation = None
    for function in module.all(*FUNCTIONS):
        function.returns = None  # type: ignore[attr-defined]
    for node in module.all(ast.AnnAssign):
        if node.value:
            module.replace(node, ast.Assign([node.target], node.value, lineno=node.lineno))
        elif node.simple and isinstance(module.scope[node].node, FUNCTIONS):
            node.annotation = ast.Constant(0)  # the statement still makes the name a local
        else:
            module.replace(node)


def _remove_type_checking(module: Module) -> None:
    if len(module.top.bindings.get("TYPE_CHECKING", [])) != 1:
        return
    is_false = False
    for statement in list(module.tree.body):
        match statement:
            case ast.Assign([ast.Name("TYPE_CHECKING")], ast.Constant(False)):
                is_false = True
            case ast.If(ast.Name("TYPE_CHECKING")) if is_false:
                module.replace(statement, *statement.orelse)
