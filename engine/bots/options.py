"""The moves that an expert chooses among, each filed under one card and one of its uses."""

from engine.bots.outlook import loses_if_out, winner_if_out
from engine.build_moves import simple_meld
from engine.cards import JOKER
from engine.melds import MIXED_CANASTA, NATURAL_CANASTA
from engine.moves import DISCARD, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Option = tuple[int, int, int, int]  # card, use, naturals, wilds

(
    DISCARD_CARD,
    LAY_ALL,
    LAY_FEWEST,
    LAY_WITH_WILD,
    FINISH_CANASTA,
    TAKE_PILE,
    DRAW_CARD,
    OPEN,
    GO_OUT,
) = range(9)
READ_PAIR = 9  # no move: the network's guess that the next player holds a pair of the card
COMMON_USES = 10  # a game numbers its own from here
WHOLE_HAND = JOKER  # the card under which options that concern no one rank are filed


class BaseOptions:
    """The moves open to a seat.

    `listed` holds the choices, and `plans` the whole move for each use that is not a plain meld of
    one rank or a discard. Red and black threes are both filed under the black three.
    """

    least_fault = 0  # in points: play-outs do not bear out the coach's network below this
    inputs: "Any" = None  # the network's, kept for a second pass

    def __init__(self, view: "Any") -> None:
        self.view = view
        self.listed: list[Option] = []
        self.plans: dict[int, Move] = {}

    if TYPE_CHECKING:  # each game has its own, so these take no heap

        def refusal(self, view: "Any", move: Move) -> str | None:
            """Ask the game's referee."""
            raise NotImplementedError

        def risk(self, card: int) -> int:
            """Return 0 if the next player surely cannot take this discard, and more if likelier."""
            raise NotImplementedError

    def may_lay(self, view: "Any", rank: int, naturals: int, wilds: int) -> bool:
        """Whether one rank's cards could be part of a legal meld."""
        return bool(view.may_lay(rank, naturals, wilds))

    def in_books(self, view: "Any", move: Move) -> Move:
        """Return a meld that names each rank once, in the form that the referee wants."""
        return move

    def add_option(self, card: int, use: int, move: Move | None) -> None:
        """List the move as a choice, unless going out with it would lose the game."""
        view = self.view
        if move and not (view.goes_out(move) and loses_if_out(view.after(move))):
            self.listed.append((card, use, 0, 0))
            self.plans[use] = move

    def move_for(self, option: "Option") -> Move:
        """Return the move that a listed option stands for."""
        card, use, naturals, wilds = option
        if use == DISCARD_CARD:
            return Move(DISCARD, card=card)
        return self.plans.get(use) or simple_meld(self.view, card, naturals, wilds)

    def going_out_wins(self) -> bool:
        """Return whether the seat can go out now and would probably win the game by it."""
        out = self.plans.get(GO_OUT)
        return out is not None and winner_if_out(self.view.after(out)) == self.view.side

    def narrowed(self) -> "list[Option]":
        """Return the options that are left after the fixed rules that overrule the network."""
        return self.listed[:1] if self.going_out_wins() else self.listed

    def extended(self, option: "Option") -> "Option":
        """Return the meld that this option would grow to if the network were asked repeatedly."""
        return option

    def certain_cost(self, move: Move) -> int:
        """Return the known cost of a mistake that is never an option, and so cannot be learnt."""
        is_spoilt = self.view.melds.spoilt_by(move) and not self.view.goes_out(move)
        return (NATURAL_CANASTA - MIXED_CANASTA) * bool(is_spoilt)
