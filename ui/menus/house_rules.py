"""Changing any option of the rules. A game with many has them in groups."""

from engine.option_checks import count_of, place_of, value_at
from ui.form import Form, notes_from
from ui.texts import lines_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.options import BaseRules
    from ui.interface import Shell

_RESET = "Back to the preset"


def run(shell: "Shell") -> None:
    options = [name for name, _ in shell.settings.rules.values()]
    groups = _groups(shell.settings.rules.game, options)
    if not groups:
        _change(shell, "House rules", options, [(_RESET, "")])
        return
    notes = notes_from("house rules") | {label: note for label, note, _ in groups}
    form = Form(shell, "House rules", notes)
    while True:
        changed = set(shell.settings.rules.house_rules())
        rows = [(label + "*" * bool(changed & set(own)), "") for label, _, own in groups]
        if form.ask(rows + [(_RESET, "")]) is None:
            return
        if form.chosen == len(rows):
            shell.settings.rules = shell.settings.rules.as_preset()
        else:
            label, _, own = groups[form.chosen]
            _change(shell, label.rstrip("."), own, [])


def _groups(game: str, options: list[str]) -> list[tuple[str, str, list[str]]]:
    """Return each group's label, note and options. The last also gets any that have no group."""
    groups, left = [], list(options)
    for line in lines_of("notes", "groups", game):
        label, note, own = line.split(": ")
        groups.append((label, note, own.split()))
        left = [option for option in left if option not in own.split()]
    for _, _, last in groups[-1:]:
        last += left
    return groups


def _change(shell: "Shell", heading: str, options: list[str], more: list[tuple[str, str]]) -> None:
    """Show a form of those `options` that have an effect, and then of `more` rows."""
    named = notes_from("house rules", shell.settings.rules.game)  # option: label: note
    notes = notes_from("house rules") | dict(text.split(": ", 1) for text in named.values())
    form, option = Form(shell, heading, notes), ""
    while True:
        rules = shell.settings.rules
        changed, values = rules.house_rules(), dict(rules.values())
        shown = [each for each in options if each not in rules.idle_options()]
        if option in shown:  # a row above it may have come or gone
            form.chosen = shown.index(option)
        rows = [
            (named.get(each, each).split(": ")[0] + "*" * (each in changed), _shown(values[each]))
            for each in shown
        ]
        answer = form.ask(rows + more)
        if answer is None:
            return
        option = (shown + [""])[form.chosen]
        if option:
            _step(rules, option, values[option], answer[1])
        else:
            shell.settings.rules = rules.as_preset()


def _shown(value: int) -> str:
    return "Yes" if value is True else "No" if value is False else str(value)


def _step(rules: "BaseRules", option: str, value: int, step: int) -> None:
    for name, allowed, stride in rules.options():
        if name == option:
            last, at = count_of(allowed) - 1, (place_of(value, allowed) or 0) + step * stride
            rules.change(option, value_at(last if at < 0 else 0 if at > last else at, allowed))
