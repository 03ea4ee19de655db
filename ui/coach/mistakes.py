"""Finds a seat's costliest turns of the hand, pricing any move that has no price yet."""

from engine.bots.grades import FINE, grade_of
from engine.moves import DISCARD
from engine.replay import replay
from engine.saves import journal
from ui import progress
from ui.table.seats import price

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.table.seats import PersonSeat

    Mistake = tuple[int, int, int]  # the points lost, the move's place in the hand, the seat's turn
    Found = tuple[int, list[Mistake]]  # the points lost by all mistakes, and the costliest

_KEPT = 3


def run(person: "PersonSeat", seat: int) -> "Found | None":
    """Return None if the player leaves. The game itself is wound back: a second has no room."""
    shell, game, prices = person.narrator.shell, person.narrator.game, person.prices
    progress.begin(shell, "Review", "Looking at your moves...")
    progress.drop_deal(shell, game)
    mistakes: list[Mistake] = []
    total = at = record = 0
    turn = 1
    for place, move in enumerate(replay(game)):
        is_priced = prices[record : record + 2] == bytes((at >> 8, at & 255))  # by pricing.py
        record += 3 * is_priced
        if game.deal.table.turn == seat:
            if is_priced:
                lost = 10 * prices[record - 1]
                shell.controls.attend()
            elif progress.advance(shell, at, len(game.journal)):
                lost = min(255, price(shell, game.deal.view(), move)[0] // 10) * 10
            else:
                return None
            if grade_of(lost) != FINE:
                total += lost
                mistakes = _with(mistakes, (lost, place, turn))
            turn += move.action == DISCARD
        at += journal.size_of(move)
    return total, mistakes


def _with(mistakes: "list[Mistake]", new: "Mistake") -> "list[Mistake]":
    """Return the costliest mistakes, with this one among them. A turn has only its worst."""
    worst = max([new] + [each for each in mistakes if each[2] == new[2]])
    others = [each for each in mistakes if each[2] != new[2]]
    return sorted(others + [worst], reverse=True)[:_KEPT]
