"""Choosing the rules, the table and the bots."""

from engine.game import Game
from engine.games import presets, rules_type
from engine.seating import EASY, EXPERT, PLAYER_KINDS
from ui.form import Form, notes_from
from ui.table.match import Match
from ui.texts import capitalised, table_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeVar

    from engine.options import BaseRules
    from ui.app import App
    from ui.settings import Settings

    Item = TypeVar("Item")


def run(app: "App") -> Match | None:
    settings = app.settings
    notes = notes_from("new game") | notes_from("new game", settings.rules.game)
    form = Form(app, "New game", lambda label: notes[label])
    while True:
        rules = settings.rules
        answer = form.ask(_rows(settings))
        if answer is None:
            return None
        label, step = answer
        if label == "Deal":
            if match := new_match(app, rules, None, settings.seats()):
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


def new_match(app: "App", rules: "BaseRules", seed: int | None, seats: bytes) -> Match | None:
    """None if the player would rather keep the game in progress."""
    question = "Give it up and start this one?"
    if app.store.game and not app.page.ask("A game is in progress", question):
        return None
    app.use_game(rules.game)
    seed = app.hardware.random_seed() if seed is None else seed
    return Match(app, app.scene, Game(rules, seed, seats))


def _rows(settings: "Settings") -> list[tuple[str, str]]:
    rules = settings.rules
    partnered = rules.has_partners
    house = "+" if rules.house_rules() else ""
    return [
        ("Deal", ""),
        ("Rules", capitalised(rules.preset) + house),
        ("Table", table_name(rules)),
        ("Opponents", capitalised(PLAYER_KINDS[settings.rival_level])),
        ("Partner", capitalised(PLAYER_KINDS[settings.partner_level]) if partnered else "None"),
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


def _next_level(level: int, step: int) -> int:
    return EASY + (level - EASY + step) % (EXPERT - EASY + 1)
