"""Choosing the rules, the table and the bots."""

from badge.players import Roster
from engine.games import presets, rules_type
from engine.rating import RATINGS, even_level
from engine.seating import KIND_AT_LEVEL, PERSON, level_of
from ui.form import Form, notes_from
from ui.texts import capitalised, table_name
from ui.words import bot_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeVar

    from engine.options import BaseRules
    from ui.app import App
    from ui.settings import Settings
    from ui.table.match import Match

    Item = TypeVar("Item")


def run(app: "App") -> "Match | None":
    settings = app.settings
    notes = notes_from("new game") | notes_from("new game", settings.rules.game)
    rating = Roster(app.store).players[settings.sitters[0]].rating
    form = Form(app, "New game", lambda label: notes.get(label) or _advice(settings, rating))
    while True:
        rules = settings.rules
        answer = form.ask(_rows(settings))
        if answer is None:
            return None
        label, step = answer
        if label == "Deal":
            match: Match | None = app.visit("dealing", rules, None, settings.seats())
            if match:
                return match
        elif label == "Rules":
            preset = _next(presets(), rules.preset, step)
            settings.rules = _moved(rules, preset, (rules.players, rules.sides))
            notes.update(notes_from("new game", settings.rules.game))
        elif label == "Table":
            table = _next(rules.tables, (rules.players, rules.sides), step)
            settings.rules = _moved(rules, rules.preset, table)
        elif label == "Opponents":
            settings.rival_level = _next_level(settings.rival_level, step)
        elif label == "Partner":
            settings.partner_level = _next_level(settings.partner_level, step)
        else:
            app.visit("seats" if label.startswith("People") else "house_rules")


def _advice(settings: "Settings", rating: int) -> str:
    def seats_against(level: int) -> bytes:
        return settings.seats(KIND_AT_LEVEL[level])

    even = even_level(rating or RATINGS[PERSON], settings.rules, seats_against)
    rated = f"Rated {RATINGS[level_of(settings.rival_level)]}. Even game for"
    return f"{rated} you: level {even}, {bot_name(1, KIND_AT_LEVEL[even])}."


def _rows(settings: "Settings") -> list[tuple[str, str]]:
    rules = settings.rules
    partnered, rival = rules.has_partners, settings.rival_level
    house = "+" if rules.house_rules() else ""
    return [
        ("Deal", ""),
        ("Rules", capitalised(rules.preset) + house),
        ("Table", table_name(rules)),
        ("Opponents", f"{bot_name(1, rival)}, level {level_of(rival)}"),
        ("Partner", f"Level {level_of(settings.partner_level)}" if partnered else "None"),
        ("People...", ""),
        ("House rules...", ""),
    ]


def _next(items: "Sequence[Item]", item: "Item", step: int) -> "Item":
    return items[(items.index(item) + step) % len(items)]


def _moved(rules: "BaseRules", preset: str, table: tuple[int, int]) -> "BaseRules":
    """House rules come along to another preset or table of the same game."""
    kind = rules_type(preset)
    moved = kind(preset, *(table if table in kind.tables else kind.tables[0]))
    for option in rules.house_rules() if moved.game == rules.game else ():
        moved.change(option, getattr(rules, option))
    return moved


def _next_level(kind: int, step: int) -> int:
    return _next(KIND_AT_LEVEL[1:], kind, step)
