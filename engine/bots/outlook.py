"""What ending the hand now would mean for the game, judged from one seat's view."""

from engine.melds import GOING_OUT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.view import BaseView

UNSEEN_CARD = 12  # about the mean value of a card in hand


def cards_by_side(view: "BaseView") -> list[int]:
    """Return how many cards each side has left, face-down cards included."""
    cards = [0] * view.rules.sides
    for seat, size in enumerate(view.table.hand_sizes):
        held = view.hand_size if seat == view.seat else size
        cards[view.rules.side_of(seat)] += held + view.table.aside_sizes[seat]
    return cards


def likely_totals(
    view: "BaseView", ours: int = UNSEEN_CARD, theirs: int = UNSEEN_CARD
) -> list[int]:
    """Estimate each side's total if the hand ended now, without the bonus for going out.

    Each card left costs its side `ours` or `theirs`.
    """
    table = view.table
    return [
        table.totals[side]
        + sum((view.melds if side == view.side else table.melds[side]).score_items())
        - cards * (ours if side == view.side else theirs)
        for side, cards in enumerate(cards_by_side(view))
    ]


def winner_if_out(
    view: "BaseView", ours: int = UNSEEN_CARD, theirs: int = UNSEEN_CARD
) -> int | None:
    """Return the side that would probably win the game if this seat went out now, or None."""
    totals = likely_totals(view, ours, theirs)
    totals[view.side] += GOING_OUT
    return view.rules.winner(totals, view.table.hand_number)


def loses_if_out(view: "BaseView") -> bool:
    """Return whether going out now would probably give the game to another side."""
    return winner_if_out(view) not in (None, view.side)
