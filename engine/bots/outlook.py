"""Whether going out now would be good for a side, judged from one seat's view."""

from engine.scoring import GOING_OUT, table_items, winner_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.view import View

_UNSEEN_CARD = 12  # about the mean value of a card in hand
_SHORT_STOCK = 8  # with so little left, waiting gains nothing
_OWNING_LEAD = 5  # cards more than the opponents, at which a side controls the pile


def should_go_out(view: "View") -> bool:
    """`view` is the seat's view after the melds that would take it out.

    Always to win the game and never to lose it. Otherwise not while the side holds far more
    cards than its opponents, because those cards are its next canastas.
    """
    table, rules = view.table, view.rules
    cards = [0] * rules.sides
    for seat in range(rules.players):
        side = seat % rules.sides
        cards[side] += view.hand_size if seat == view.seat else table.hand_sizes[seat]
    totals = [
        table.totals[side]
        + sum(table_items(rules, view.melds if side == view.side else table.melds[side]))
        + (GOING_OUT if side == view.side else 0)
        - cards[side] * _UNSEEN_CARD
        for side in range(rules.sides)
    ]
    winner = winner_of(rules, totals)
    if winner is not None:
        return winner == view.side
    if table.stock_size <= _SHORT_STOCK:
        return True
    ours = cards.pop(view.side)
    return ours - max(cards) < _OWNING_LEAD
