"""Has the coach price each of a seat's moves in the hand, with progress on show."""

from badge.keys import B
from engine.bots.grades import FINE, grade_of
from engine.games import load_coach
from engine.phases import DRAWING
from engine.replay import replay
from engine.saves import journal
from ui.screens.price import run as priced
from ui.table.seats import if_there_is_room
from ui.tiles import COLUMNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.app import App

    # The points lost, negated; the move's place in the hand; the seat's turn; the better move.
    Fault = tuple[int, int, int, Move]
    Found = tuple[int, list[Fault]]  # the points lost by all faults, and the costliest

_KEPT = 3


def run(app: "App", game: "Game", seat: int) -> "Found | None":
    """None if the player leaves, or the coach finds no room."""
    app.page.show("Review", ["", "Looking at your moves..."], "B:leave")
    app.controls.tidy()
    replay(game, 0)
    app.hardware.collect()  # so that the coach is not strewn among garbage
    if_there_is_room(app, lambda: load_coach(game.rules.game))
    faults: list[Fault] = []
    total = turn = 0
    moves = sum(1 for _ in journal.read(game.journal))
    for place, (mover, move, _) in enumerate(journal.read(game.journal)):
        if mover == seat:
            app.page.rows[3].show("♦" * (COLUMNS * place // moves))
            if app.controls.press_within(0) == B:
                return None
            turn += game.deal.table.phase == DRAWING
            price = priced(app, game, move)
            if not price:
                app.visit("notice", "no room")
                return None
            lost, better = price
            if grade_of(lost) != FINE:
                total += lost
                faults = sorted(faults + [(-lost, place, turn, better)])[:_KEPT]
        game.play_unrecorded(move)
    return total, faults
