"""Changing any option of the rules."""

from ui.form import Form
from ui.texts import lines_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.options import BaseRules
    from ui.app import App


def run(app: "App") -> None:
    # One `label: note` line for each of the game's options, in order, and one for the reset.
    lines = lines_of("notes", "house rules", app.settings.rules.game)
    texts = [line.split(": ", 1) for line in lines + lines_of("notes", "house rules")]
    form = Form(app, "House rules", lambda _: texts[form.chosen][1])
    while True:
        rules = app.settings.rules
        changed = rules.house_rules()
        rows = [
            (text[0] + ("*" if option in changed else ""), _shown(value))
            for (option, value), text in zip(rules.values(), texts)
        ]
        answer = form.ask(rows + [(texts[-1][0], "")])
        if answer is None:
            return
        if form.chosen == len(rows):
            app.settings.rules = rules.as_preset()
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
