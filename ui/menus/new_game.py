"""Choosing the rules, the table and the bots."""

from engine.games import number_of, presets, rules_type
from engine.saves.write import KEPT_RULES, pack_rules
from engine.seating import KIND_AT_LEVEL, PERSON, level_of
from ui.form import Form, notes_from, save_settings
from ui.page import STRESS
from ui.texts import changes_in, lines_of, rules_name, table_name
from ui.tiles import spread
from ui.words import bot_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeVar

    from engine.options import BaseRules
    from ui.interface import NewGame, Shell
    from ui.settings import Settings

    Item = TypeVar("Item")

_QUICK = "Quick hands"


def run(shell: "Shell") -> "NewGame | None":
    settings, notes = shell.settings, notes_from("new game")
    form = Form(shell, "New game", notes)
    form.draw(_rows(settings))
    shell.controls.draw()  # the advice's code then loads while the player reads
    while True:
        rules = settings.rules
        notes["Rules"] = notes_from("new game", rules.game)[rules.preset]
        notes[_QUICK] = _quick_hands(rules)[0]
        answer = _ask(shell, form, notes)
        if answer is None:
            return None
        label, step = answer
        if label == "Rules":
            preset = _next(presets(), rules.preset, step)
            settings.rules = _moved(settings, preset, (rules.players, rules.sides))
        elif label == "Table":
            table = _next(rules.tables, (rules.players, rules.sides), step)
            settings.rules = _moved(settings, rules.preset, table)
        elif label == "Opponents":
            settings.rival_level = _next(KIND_AT_LEVEL[1:], settings.rival_level, step)
        elif label == "Partner":
            settings.partner_level = _next(KIND_AT_LEVEL[1:], settings.partner_level, step)
        elif label == _QUICK:
            settings.quick_for_two ^= 1
        elif label == "Deal":
            return _quickened(rules) if settings.quick_for_two else rules, settings.seats(), None, 0
        else:
            _open(shell, label)


def _open(shell: "Shell", label: str) -> None:
    with shell.slot:
        if label == "People...":
            from ui.menus import people

            people.run(shell)
        else:
            from ui.menus import house_rules

            house_rules.run(shell)


def _ask(shell: "Shell", form: Form, notes: dict[str, str]) -> "tuple[str, int] | None":
    """Ask the form, beside the chosen rival's portrait and the record against that rival."""
    from ui.rivals.portrait import CALM, Layer
    from ui.rivals.record import player_at, record_against

    shell.controls.attend()
    settings = shell.settings
    player = player_at(shell, settings.rules.game)
    notes["Opponents"] = _advice(shell, player.rating)  # now, or the cursor would lag on that row
    form.caption = STRESS + spread("", record_against(player, settings.rival_level), 20)
    form.draw(_rows(settings))
    save_settings(shell)
    with Layer(shell) as layer:
        layer.portrait(settings.rival_level, CALM, y=64)
        return form.ask(_rows(settings))


def _advice(shell: "Shell", rating: int) -> str:
    """Return the opponents' rating, and the level that would give the player an even game."""
    from engine.bots.rating import even_level

    shell.controls.attend()
    settings, rules = shell.settings, shell.settings.rules
    even = even_level(
        rating or rules.ratings[PERSON], rules, lambda level: settings.seats(KIND_AT_LEVEL[level])
    )
    rated = f"Rated {rules.ratings[level_of(settings.rival_level)]}. Even game for"
    return f"{rated} you: level {even}, {bot_name(1, KIND_AT_LEVEL[even])}."


def _rows(settings: "Settings") -> list[tuple[str, str]]:
    rules = settings.rules
    rival, partner = settings.rival_level, f"Level {level_of(settings.partner_level)}"
    fifth = "Partner", partner if rules.has_partners else "None"
    if _quick_hands(rules)[1]:
        fifth = _QUICK, "Yes" if settings.quick_for_two else "No"
    return [
        ("Deal", ""),
        ("Rules", rules_name(rules)),
        ("Table", table_name(rules)),
        ("Opponents", f"{bot_name(1, rival)}, level {level_of(rival)}"),
        fifth,
        ("People...", ""),
        ("House rules...", ""),
    ]


def _quick_hands(rules: "BaseRules") -> tuple[str, list[tuple[str, int]]]:
    """Return a note, and the changes of options that would end these rules' hands sooner."""
    lines = lines_of("notes", "quick for two", rules.game) if rules.players == 2 else []
    changes = [change for change in changes_in(lines[1:]) if change not in rules.values()]
    return "".join(lines[:1]), changes


def _quickened(rules: "BaseRules") -> "BaseRules":
    """Return a copy of the rules, with the changes that make the hands of two players quick."""
    copy = rules.as_preset()
    for option, value in rules.values() + _quick_hands(rules)[1]:
        copy.change_to_number(option, value)
    return copy


def _next(items: "Sequence[Item]", item: "Item", step: int) -> "Item":
    return items[(items.index(item) + step) % len(items)]


def _moved(settings: "Settings", preset: str, table: tuple[int, int]) -> "BaseRules":
    """Return another preset's or table's rules. Each game keeps its house rules and its table."""
    kind, source = rules_type(preset), settings.rules
    moved = kind(preset, *(table if table in kind.tables else kind.tables[-1]))
    if moved.game != source.game:
        from engine.saves.read import unpack_rules

        kept = dict(settings.more_fields)
        kept[KEPT_RULES + number_of(source.game)] = pack_rules(source, True)
        own = kept.pop(KEPT_RULES + number_of(moved.game), b"")
        settings.more_fields, source = sorted(kept.items()), unpack_rules(own) if own else moved
        moved = kind(preset, source.players, source.sides)
    for option in source.house_rules():
        # bundle-safe: an option's name is a literal in its game's rules
        moved.change(option, getattr(source, option))
    return moved
