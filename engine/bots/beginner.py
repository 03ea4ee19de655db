"""The beginner's play that every game's easy bot shares."""

from engine.bots.habits import Draft
from engine.cards import NATURALS, POINTS, RED_THREE, WILDS, is_wild
from engine.melds import CANASTA, FEWEST_NATURALS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from engine.view import BaseView


def discard_cost(view: "BaseView", card: int) -> int:
    """Return how much a beginner wants to keep a card. Its lowest odd card costs least."""
    if is_wild(card) or card == RED_THREE:
        return 10_000 * is_wild(card)
    return view.hand[card] * 100 + POINTS[card]


def lay_everything(view: "BaseView", avoided: tuple[int, ...] = (), kept: int = 0) -> "Move | None":
    """Return every possible meld as one move, or None if there is none.

    Wilds go on bare pairs and on melds close to a canasta. No meld of an `avoided` rank is started,
    and the hand goes below `kept` cards only for a canasta.
    """
    draft, sizes = Draft(view), view.melds.size
    for rank in NATURALS:
        held = min(view.hand[rank], CANASTA - sizes[rank] % CANASTA)
        is_kept = draft.left - held < kept and sizes[rank] + held < CANASTA - 1
        if is_kept or (rank in avoided and not sizes[rank]):
            continue
        is_near = CANASTA - 2 <= sizes[rank] + held < CANASTA
        if not ((is_near or held + sizes[rank] == FEWEST_NATURALS) and draft.add(rank, held, 1)):
            draft.add(rank, held)
    if WILDS in view.melds.ranks and (sizes[WILDS] or WILDS not in avoided):
        draft.add(WILDS, 0, min(draft.spare, CANASTA - sizes[WILDS] % CANASTA))
    return draft.move()
