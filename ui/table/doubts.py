"""Legal moves that may be slips in any game, and the question to ask before each."""

from engine.cards import TWO, is_wild
from engine.melds import CANASTA
from engine.moves import DISCARD, DRAW, MELD, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.deal import BaseDeal


def doubt_about(deal: "BaseDeal", move: Move) -> str | None:
    view, card = deal.view(), move.card
    if move.action == DISCARD and view.hand_size > 1:
        if is_wild(card):
            return "Discard a wild card?"
        size = view.melds.size[card] if card < TWO else 0
        group = card, 1, 0, 0
        meld = Move(MELD, [group])
        if size and not deal.refusal(meld):
            reason = f"Makes a {view.rules.book}!" if size == CANASTA - 1 else "It fits our meld."
            return reason + " Discard?"
    if view.melds.spoilt_by(move):
        return f"Spoil a natural {view.rules.book}?"
    return "No stock: end the hand?" if move.action == DRAW and view.is_stock_gone() else None
