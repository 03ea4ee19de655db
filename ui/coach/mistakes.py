"""Lists a seat's costliest turns of the hand, while it prices the moves that have no price yet."""

from badge.keys import A, B
from engine.bots.grades import DOUBTFUL_POINTS, GRADES, grade_of
from engine.moves import DISCARD
from engine.replay import replay
from engine.saves import journal
from ui import progress
from ui.page import CHOSEN, PLAIN, vertical
from ui.table.seats import price

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.moves import Move
    from ui.table.seats import PersonSeat

    Mistake = tuple[int, int, int]  # the points lost, the move's place in the hand, the seat's turn
    Found = tuple[int | None, list[Mistake], int]

_KEPT = 3


class Search:
    """The search of one seat's moves. Prices are kept, so a later search goes on from there."""

    def __init__(self, person: "PersonSeat", seat: int) -> None:
        self._narrator, self._prices, self._seat = person.narrator, person.prices, seat
        self.costliest: list[Mistake] = []
        self.lost = 0  # by all the mistakes
        self.moves = self.unpriced = 0
        moves = ((mover, move) for mover, move, _ in journal.read(person.narrator.game.journal))
        for _, record, place, turn in self._own(moves):
            self.moves += 1
            self.unpriced += not self._prices[record]
            self._note(record, place, turn)

    def steps(self) -> "Iterator[None]":
        """Price one move at each step. The game itself is wound back: a second has no room."""
        shell, game = self._narrator.shell, self._narrator.game
        if self.unpriced:
            progress.drop_deal(shell, game)
            moves = ((game.deal.table.turn, move) for move in replay(game))
            for move, record, place, turn in self._own(moves):
                if not self._prices[record]:
                    yield
                    lost = price(shell, game.deal.view(), move)[0]
                    self._prices[record] = min(255, 1 + lost // 10)
                    self.unpriced -= 1
                    self._note(record, place, turn)

    def _own(self, moves: "Iterator[tuple[int, Move]]") -> "Iterator[tuple[Move, int, int, int]]":
        """Yield each of the seat's moves, where its price is kept, its place and its turn.

        A move that has no record among the prices is given one. pricing.py has their layout.
        """
        prices, at, record, turn = self._prices, 0, 0, 1
        for place, (mover, move) in enumerate(moves):
            self._narrator.controls.attend()
            has_record = prices[record : record + 2] == bytes((at >> 8, at & 255))
            if mover == self._seat:
                if not has_record:
                    prices[record:record] = bytes((at >> 8, at & 255, 0))
                yield move, record + 2, place, turn
                turn += move.action == DISCARD
            record += 3 * (has_record or mover == self._seat)
            at += journal.size_of(move)

    def _note(self, record: int, place: int, turn: int) -> None:
        """Count a move if it is a mistake. The list has only the worst move of a turn."""
        lost = 10 * (self._prices[record] - 1)
        if lost >= DOUBTFUL_POINTS:
            self.lost += lost
            same = [each for each in self.costliest if each[2] == turn]
            others = [each for each in self.costliest if each[2] != turn]
            worst = max(same + [(lost, place, turn)])
            self.costliest = sorted(others + [worst], reverse=True)[:_KEPT]


def run(person: "PersonSeat", seat: int) -> "Found | None":
    """Return the points lost, the costliest mistakes and the cursor's place; or None for B.

    The player may choose a mistake before the search has ended, and the points are then None.
    """
    shell, chosen = person.narrator.shell, 0
    progress.begin(shell, "Costliest so far", "\n\nLooking at your moves...", "A:choose   B:leave")
    search = Search(person, seat)
    for _ in search.steps():
        while True:
            for row, (lost, _, turn) in enumerate(search.costliest):
                ink = CHOSEN if row == chosen else PLAIN
                shell.page.rows[row].show(f"Turn {turn}: {GRADES[grade_of(lost)]}", ink)
            key = progress.advance(shell, search.moves - search.unpriced, search.moves)
            if key == B:
                return None
            if key is None or not search.costliest:
                break
            if key == A:
                return None, search.costliest, chosen
            chosen = (chosen + vertical(key)) % len(search.costliest)
    return search.lost, search.costliest, chosen
