"""Starts a game. It is a screen of its own, so that the menus have left the heap by then."""

from badge.store.players import Roster
from engine.game import REPLAYED, Game
from engine.seating import PERSON
from ui.table.match import Match
from ui.table.seats import patiently

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


def run(app: "App") -> Match:
    if app.to_deal[-1]:
        app.controls.take_seconds()
        app.visit("result", app.to_deal[-1])
    (rules, seed, seats), app.to_deal = app.to_deal[:-1], None
    app.use_game(rules.game)
    chosen = app.hardware.random_seed() if seed is None else seed
    game = patiently(app, lambda: Game(rules, chosen, seats))
    game.marks = 0 if seed is None else REPLAYED
    sitters, players = app.settings.sitters, Roster(app.store).players
    game.players = bytes([sitters[seat] * (kind == PERSON) for seat, kind in enumerate(seats)])
    game.names = ",".join([players[each].name if each else "" for each in game.players]).encode()
    return Match(app, app.scene, game)
