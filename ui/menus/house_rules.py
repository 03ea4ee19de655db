"""Changing any option of the rules."""

from ui.form import Form, notes_from

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.options import BaseRules
    from ui.interface import Shell


def run(shell: "Shell") -> None:
    named = notes_from("house rules", shell.settings.rules.game)  # option: label: note
    notes = notes_from("house rules") | dict(text.split(": ", 1) for text in named.values())
    form = Form(shell, "House rules", notes)
    while True:
        rules = shell.settings.rules
        changed = rules.house_rules()
        rows = [
            (named.get(option, option).split(": ")[0] + "*" * (option in changed), _shown(value))
            for option, value in rules.values()
        ]
        answer = form.ask(rows + [("Back to the preset", "")])
        if answer is None:
            return
        if form.chosen == len(rows):
            shell.settings.rules = rules.as_preset()
        else:
            _step(rules, form.chosen, answer[1])


def _shown(value: int) -> str:
    return "Yes" if value is True else "No" if value is False else str(value)


def _step(rules: "BaseRules", place: int, step: int) -> None:
    option, allowed, stride = rules.options[place]
    # bundle-safe: an option's name is a literal in its game's rules
    value = getattr(rules, option)
    at = (value - allowed[0] if type(allowed) is range else allowed.index(value)) + step * stride
    rules.change(option, allowed[-1 if at < 0 else at if at < len(allowed) else 0])
