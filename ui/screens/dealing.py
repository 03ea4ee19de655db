"""Starts a game, once any of its kind in progress has been given up."""

from badge.parking import bring_forward
from badge.players import Roster
from engine.game import REPLAYED, Game
from engine.seating import PERSON
from ui.table.match import Match
from ui.table.seats import patiently

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.options import BaseRules
    from ui.app import App


def run(app: "App", rules: "BaseRules", seed: int | None, seats: bytes) -> Match | None:
    """None if the player would rather keep the game in progress. A seed given is a replay."""
    last = app.store.game
    bring_forward(app.store, rules.game)
    if app.store.game is not last:
        app.resumed = None
    if app.store.game:
        app.visit("resuming")
        old = app.resumed if app.resumed and app.resumed.hands_played() else None
        question = "Give it up and start this one?" + (" It counts as a loss." if old else "")
        if not app.page.ask("A game is in progress", question):
            return None
        if old:
            app.controls.take_seconds()
            app.visit("result", old)
    app.resumed = None
    app.use_game(rules.game)
    chosen = app.hardware.random_seed() if seed is None else seed
    game = patiently(app, lambda: Game(rules, chosen, seats))
    game.marks = 0 if seed is None else REPLAYED
    sitters, players = app.settings.sitters, Roster(app.store).players
    game.players = bytes([sitters[seat] * (kind == PERSON) for seat, kind in enumerate(seats)])
    game.names = ",".join([players[each].name if each else "" for each in game.players]).encode()
    return Match(app, app.scene, game)
