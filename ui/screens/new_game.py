"""Choosing the rules, the table and the bots."""

from badge.store.players import Roster
from engine.bots.rating import even_level
from engine.games import number_of, presets, rules_type
from engine.saves.read import unpack_rules
from engine.saves.write import KEPT_RULES, pack_rules
from engine.seating import KIND_AT_LEVEL, PERSON, level_of
from ui.form import Form, notes_from
from ui.texts import rules_name, table_name
from ui.words import bot_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeVar

    from badge.store.players import Player
    from engine.options import BaseRules
    from ui.app import App
    from ui.settings import Settings

    Item = TypeVar("Item")


def run(app: "App") -> str | None:
    settings = app.settings
    notes = notes_from("new game") | notes_from("new game", settings.rules.game)
    player = Roster(app.store).players[settings.sitters[0]]
    form = Form(app, "New game", lambda label: notes.get(label) or _advice(settings, player))
    while True:
        rules = settings.rules
        answer = form.ask(_rows(settings))
        if answer is None:
            return None
        label, step = answer
        if label == "Deal":
            following: str | None = app.visit("giving_up", rules, None, settings.seats())
            if following:
                return following
        elif label == "Rules":
            preset = _next(presets(), rules.preset, step)
            settings.rules = _moved(settings, preset, (rules.players, rules.sides))
            notes.update(notes_from("new game", settings.rules.game))
        elif label == "Table":
            table = _next(rules.tables, (rules.players, rules.sides), step)
            settings.rules = _moved(settings, rules.preset, table)
        elif label == "Opponents":
            settings.rival_level = _next_level(settings.rival_level, step)
        elif label == "Partner":
            settings.partner_level = _next_level(settings.partner_level, step)
        else:
            app.visit("seats" if label.startswith("People") else "house_rules")


def _advice(settings: "Settings", player: "Player") -> str:
    def seats_against(level: int) -> bytes:
        return settings.seats(KIND_AT_LEVEL[level])

    rating = player.at(settings.rules.game).rating or settings.rules.ratings[PERSON]
    even = even_level(rating, settings.rules, seats_against)
    rated = f"Rated {settings.rules.ratings[level_of(settings.rival_level)]}. Even game for"
    return f"{rated} you: level {even}, {bot_name(1, KIND_AT_LEVEL[even])}."


def _rows(settings: "Settings") -> list[tuple[str, str]]:
    rules = settings.rules
    partnered, rival = rules.has_partners, settings.rival_level
    return [
        ("Deal", ""),
        ("Rules", rules_name(rules)),
        ("Table", table_name(rules)),
        ("Opponents", f"{bot_name(1, rival)}, level {level_of(rival)}"),
        ("Partner", f"Level {level_of(settings.partner_level)}" if partnered else "None"),
        ("People...", ""),
        ("House rules...", ""),
    ]


def _next(items: "Sequence[Item]", item: "Item", step: int) -> "Item":
    return items[(items.index(item) + step) % len(items)]


def _moved(settings: "Settings", preset: str, table: tuple[int, int]) -> "BaseRules":
    """House rules come along to another preset or table. Each game keeps its own, and its table."""
    kind, source = rules_type(preset), settings.rules
    moved = kind(preset, *(table if table in kind.tables else kind.tables[-1]))
    if moved.game != source.game:
        kept = dict(settings.more_fields)
        kept[KEPT_RULES + number_of(source.game)] = pack_rules(source, source.house_rules())
        own = kept.pop(KEPT_RULES + number_of(moved.game), b"")
        settings.more_fields, source = sorted(kept.items()), unpack_rules(own) if own else moved
        moved = kind(preset, source.players, source.sides)
    for option in source.house_rules():
        # bundle-safe: an option's name is a literal in its game's rules
        moved.change(option, getattr(source, option))
    return moved


def _next_level(kind: int, step: int) -> int:
    return _next(KIND_AT_LEVEL[1:], kind, step)
