"""Achievements. Each is a bit of a player's record, and a line of a `feats` text."""

from engine.game import AIDED
from ui.page import STRESS, wrap
from ui.texts import lines_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.app import App

# The shell's own come first, and then the game's. A player has a set for each game.
COMEBACK, GIANT_KILLER, STREAK, FLAWLESS, OUTPLAYED, FIRST_OF_THE_GAME = range(6)


def player_at(game: "Game", seat: int) -> int:
    """The number of the player there, or 0. A game that names nobody is the first player's."""
    return game.players[seat] if game.players else int(seat == 0)


def is_honest(game: "Game") -> bool:
    return not game.marks & AIDED


def feat_texts(game: str) -> list[list[str]]:
    """Each one's name, and what it takes."""
    lines = lines_of("notes", "feats") + lines_of("notes", "feats", game)
    return [line.split(": ") for line in lines]


def award(app: "App", number: int, feats: int) -> None:
    from badge.store.players import Roster

    roster = Roster(app.store)
    player = roster.players[number]
    record = player.at(app.game_in_use)
    new, record.feats = feats & ~record.feats, feats | record.feats
    if new:
        roster.save()
        for bit, (name, what) in enumerate(feat_texts(app.game_in_use)):
            if new >> bit & 1:
                lines = ["", f"{STRESS}★ {name} ★", ""] + wrap(what)
                app.page.show("A feat by " + player.label(), lines, "A:go on")
                app.controls.wait_for()
