"""Steps that every bot takes the same way."""

from engine.cards import HOLDABLE, JOKER
from engine.games.canasta.plans import way_out
from engine.games.canasta.referee import goes_out, refusal
from engine.moves import DISCARD, MELD, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.view import View


def last_card(view: "View") -> Move:
    """Go out with the one card left: melded if that is allowed and spoils no canasta."""
    return way_out(view) or cheapest_discard(view, [0] * len(HOLDABLE))


def cheapest_discard(view: "View", costs: list[int]) -> Move:
    """Discard the card that costs least; of equals, the lowest."""
    _, card = min((costs[card], card) for card in HOLDABLE if view.hand[card])
    return Move(DISCARD, card=card)


def simple_meld(view: "View", rank: int, naturals: int, wilds: int) -> Move:
    """A meld of one rank, using jokers before twos."""
    jokers = min(wilds, view.hand[JOKER])
    return Move(MELD, ((rank, naturals, wilds - jokers, jokers),))


def meld_and_stay(view: "View", rank: int, naturals: int, wilds: int = 0) -> Move | None:
    """These cards as a meld, if that is legal and does not go out."""
    move = simple_meld(view, rank, naturals, wilds)
    return None if goes_out(view, move) or refusal(view, move) else move
