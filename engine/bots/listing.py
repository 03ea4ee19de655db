"""Lists the expert's melds in Hand and Foot and Modern, whose views say what may be laid."""

from engine.bots.options import (
    COMMON_USES,
    FINISH_CANASTA,
    LAY_ALL,
    LAY_FEWEST,
    LAY_WITH_WILD,
    BaseOptions,
)
from engine.cards import NATURALS, WILDS
from engine.melds import CANASTA, FEWEST_NATURALS, SMALLEST_MELD

LAY_BUT_A_PAIR = COMMON_USES
LISTED_USES = COMMON_USES + 1


def list_melds(options: BaseOptions, longest: int) -> None:
    """Add each rank's ways to meld without going out. No meld may exceed `longest` cards."""
    view, listed = options.view, options.listed
    hand, sizes, spare = view.hand, view.melds.size, view.wilds_held()

    def consider(rank: int, use: int, naturals: int, wilds: int) -> None:
        stays = view.can_stay_with(view.hand_size - naturals - wilds, spare - wilds)
        if stays and view.may_lay(rank, naturals, wilds):
            listed.append((rank, use, naturals, wilds))

    for rank in NATURALS:
        size = sizes[rank]
        if size + hand[rank] < FEWEST_NATURALS or size == longest:
            continue
        held, fewest = min(hand[rank], longest - size), 1 if size else SMALLEST_MELD
        short = CANASTA - size - held
        if held >= fewest:
            consider(rank, LAY_ALL, held, 0)
        if held > fewest:
            consider(rank, LAY_FEWEST, fewest, 0)
        if fewest < hand[rank] - 2 < held:
            consider(rank, LAY_BUT_A_PAIR, hand[rank] - 2, 0)
        if 0 < short <= spare:
            consider(rank, FINISH_CANASTA, held, short)
        if spare and (short > 1 or size + held >= CANASTA < longest):
            consider(rank, LAY_WITH_WILD, held, 1)
    if WILDS in view.melds.ranks:
        held, fewest = min(spare, longest - sizes[WILDS]), 1 if sizes[WILDS] else SMALLEST_MELD
        if held >= fewest:
            finishes = sizes[WILDS] < CANASTA <= sizes[WILDS] + held
            consider(WILDS, FINISH_CANASTA if finishes else LAY_ALL, 0, held)
        if held > fewest:
            consider(WILDS, LAY_FEWEST, 0, fewest)
