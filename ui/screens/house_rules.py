"""Changing any option of the rules."""

from engine.rules import NUMBERS, OPTIONS, Rules
from ui.form import Form
from ui.page import section

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App

_TARGET_STEP = 500


def run(app: "App") -> None:
    # One `label: note` line for each of OPTIONS, in order, and one for the reset.
    texts = [line.split(": ", 1) for line in section("notes", "house rules") if line]
    form = Form(app, "House rules", lambda _: texts[form.chosen][1])
    while True:
        rules = app.settings.rules
        changed = rules.house_rules()
        rows = [
            (text[0] + ("*" if option in changed else ""), _shown(getattr(rules, option)))
            for option, text in zip(OPTIONS, texts)
        ]
        answer = form.ask(rows + [(texts[-1][0], "")])
        if answer is None:
            return
        if form.chosen == len(OPTIONS):
            app.settings.rules = Rules(rules.preset, rules.players, rules.sides)
        else:
            _step(rules, form.chosen, answer[1])


def _shown(value: int) -> str:
    return "Yes" if value is True else "No" if value is False else str(value)


def _step(rules: Rules, place: int, step: int) -> None:
    option = OPTIONS[place]
    value = getattr(rules, option)
    if place >= len(NUMBERS):
        rules.change(option, not value)
        return
    _, lowest, highest = NUMBERS[place]
    value += step * (_TARGET_STEP if option == "target" else 1)
    rules.change(option, highest if value < lowest else lowest if value > highest else value)
