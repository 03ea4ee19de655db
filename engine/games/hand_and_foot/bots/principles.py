"""The principles that the badge teaches for Hand and Foot. docs/principles.md gives their worth."""

from engine.bots.outlook import loses_if_out
from engine.bots.principles import makes_book, mixes_wilds, rounds_left
from engine.cards import NATURALS, WILDS
from engine.games.hand_and_foot.plans import way_out
from engine.moves import DISCARD, MELD
from engine.view import unseen_cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.hand_and_foot.view import View
    from engine.moves import Move

PRINCIPLES = (
    "Wilds together: a book of wilds pays 1500",
    "Open clean: wilds pay more in a wild book",
    "Keep pairs: they take the pile",
    "Threes first: they make no meld",
    "Go out: waiting only helps them",
    "Count: the more seen, the fewer they can hold",
)
TOGETHER, OPEN_CLEAN, PAIRS, THREES, GO_OUT, COUNT = range(6)
_LATE, _TIME_TO_OPEN = 2, 5  # rounds left


def broken(view: "View", move: "Move") -> list[int]:
    """Return the numbers of the principles that a legal move breaks."""
    if move.action == DISCARD:
        return _broken_by_discard(view, move.card) if view.hand_size > 1 else []
    if move.action != MELD or view.cards_left_after(move) <= 1:
        return []
    wastes_wilds = view.rules.wild_books and mixes_wilds(move)
    if not view.melds.opened:
        return [OPEN_CLEAN] * (wastes_wilds and rounds_left(view) >= _TIME_TO_OPEN)
    if rounds_left(view) < _LATE:
        return []
    hand = view.after(move).hand
    ends_pair = any(
        group[0] != WILDS and hand[group[0]] < 2 <= view.hand[group[0]] for group in move.groups
    )
    ends_pair = ends_pair and not (view.rules.has_partners or makes_book(view, move))
    return [TOGETHER] * wastes_wilds + [PAIRS] * ends_pair


def _broken_by_discard(view: "View", card: int) -> list[int]:
    out = way_out(view)
    if out and not loses_if_out(view.after(out)):
        return [GO_OUT]
    if view.hand[view.dearest_three()]:
        return [THREES] * (card != view.dearest_three())
    if view.rules.has_partners or card not in NATURALS:
        return []
    unseen = unseen_cards(view)
    known = view.table.picked_up[view.rules.seat_after(view.seat)]
    risks = [(known[rank], unseen[rank]) for rank in NATURALS if view.hand[rank]]
    return [COUNT] * ((known[card], unseen[card]) > min(risks))
