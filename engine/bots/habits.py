"""Steps that every bot takes the same way."""

from engine.cards import HOLDABLE, JOKER, TWO
from engine.moves import DISCARD, MELD, Move
from engine.plans import way_out
from engine.referee import goes_out, refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.view import View


def last_card(view: "View") -> Move:
    """Go out with the one card left: melded if the rules allow it, since it scores."""
    return way_out(view) or cheapest_discard(view, lambda _view, _card: 0)


def cheapest_discard(view: "View", cost: "Callable[[View, int], int]") -> Move:
    """Discard the card that costs least; of equals, the lowest."""
    _, card = min((cost(view, card), card) for card in HOLDABLE if view.hand[card])
    return Move(DISCARD, card=card)


def meld_and_stay(view: "View", rank: int, naturals: int, wilds: int = 0) -> Move | None:
    """These cards as a meld, jokers before twos, if that is legal and does not go out."""
    jokers = min(wilds, view.hand[JOKER])
    if wilds - jokers > view.hand[TWO]:
        return None
    move = Move(MELD, ((rank, naturals, wilds - jokers, jokers),))
    return None if goes_out(view, move) or refusal(view, move) else move
