"""Choosing the rules, the table and the bots."""

from engine.game import EASY, EXPERT, PLAYER_KINDS, Game
from engine.rules import PRESETS, TABLES, Rules
from ui.form import Form, notes_from
from ui.match import Match
from ui.words import TABLE_NAMES, capitalised

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App
    from ui.settings import Settings


def run(app: "App") -> Match | None:
    settings = app.settings
    form = Form(app, "New game", notes_from("new game"))
    while True:
        answer = form.ask(_rows(settings))
        if answer is None:
            return None
        label, step = answer
        if label == "Deal":
            if app.may_replace_game():
                seed = app.hardware.random_seed()
                return Match(app, Game(settings.rules, seed, settings.seats()))
        elif label == "Rules":
            preset = PRESETS[PRESETS.index(settings.rules.preset) - 1]
            settings.rules = _moved(settings.rules, preset, _table_of(settings.rules))
        elif label == "Table":
            table = (_table_of(settings.rules) + step) % len(TABLES)
            settings.rules = _moved(settings.rules, settings.rules.preset, table)
        elif label == "Opponents":
            settings.rival_level = _next_level(settings.rival_level, step)
        elif label == "Partner":
            settings.partner_level = _next_level(settings.partner_level, step)
        else:
            app.visit("seats" if label.startswith("People") else "house_rules")


def _rows(settings: "Settings") -> list[tuple[str, str]]:
    rules = settings.rules
    partnered = rules.players > rules.sides
    house = "+" if rules.house_rules() else ""
    return [
        ("Deal", ""),
        ("Rules", capitalised(rules.preset) + house),
        ("Table", TABLE_NAMES[_table_of(rules)]),
        ("Opponents", capitalised(PLAYER_KINDS[settings.rival_level])),
        ("Partner", capitalised(PLAYER_KINDS[settings.partner_level]) if partnered else "None"),
        ("People...", ""),
        ("House rules...", ""),
    ]


def _table_of(rules: Rules) -> int:
    return TABLES.index((rules.players, rules.sides))


def _moved(rules: Rules, preset: str, table: int) -> Rules:
    """House rules come along to another preset or table."""
    moved = Rules(preset, *TABLES[table])
    for option in rules.house_rules():
        moved.change(option, getattr(rules, option))
    return moved


def _next_level(level: int, step: int) -> int:
    return EASY + (level - EASY + step) % (EXPERT - EASY + 1)
