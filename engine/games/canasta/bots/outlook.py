"""What ending the hand now would mean for the game, judged from one seat's view."""

from engine.games.canasta.scoring import GOING_OUT, table_items

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.view import View

UNSEEN_CARD = 12  # about the mean value of a card in hand
SHORT_STOCK = 8  # with so few cards left, waiting gains nothing
OWNING_LEAD = 8  # a side with this many more cards than any other owns the pile


def cards_by_side(view: "View") -> list[int]:
    cards = [0] * view.rules.sides
    for seat, size in enumerate(view.table.hand_sizes):
        cards[view.rules.side_of(seat)] += view.hand_size if seat == view.seat else size
    return cards


def likely_totals(view: "View") -> list[int]:
    """Each side's total if the hand ended now, without the bonus for going out."""
    table = view.table
    return [
        table.totals[side]
        + sum(table_items(view.rules, view.melds if side == view.side else table.melds[side]))
        - cards * UNSEEN_CARD
        for side, cards in enumerate(cards_by_side(view))
    ]


def winner_if_out(view: "View") -> int | None:
    """The side that would probably win the game if this seat went out with these melds."""
    totals = likely_totals(view)
    totals[view.side] += GOING_OUT
    return view.rules.winner(totals)


def should_go_out(view: "View") -> bool:
    """Always to win the game and never to lose it; otherwise not while the side owns the pile."""
    winner = winner_if_out(view)
    if winner is not None:
        return winner == view.side
    cards = cards_by_side(view)
    ours = cards.pop(view.side)
    return view.table.stock_size <= SHORT_STOCK or ours - max(cards) < OWNING_LEAD
