"""The expert: the moves that it chooses among, and what its network is told of this game."""

from engine.bots import features
from engine.bots.expert import Expert
from engine.bots.listing import LISTED_USES, list_melds
from engine.bots.network import level
from engine.bots.options import (
    DISCARD_CARD,
    DRAW_CARD,
    GO_OUT,
    OPEN,
    TAKE_PILE,
    WHOLE_HAND,
    BaseOptions,
)
from engine.cards import BLACK_THREE, HOLDABLE, NATURALS, RED_THREE, WILDS
from engine.games.hand_and_foot.deal import DRAWN
from engine.games.hand_and_foot.plans import way_to_clear, way_to_open, way_to_take, wild_opening
from engine.melds import CANASTA
from engine.moves import DRAW, DRAWING, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.hand_and_foot.view import View

OPEN_ON_WILDS, REACH_THE_FOOT, _USES = range(LISTED_USES, LISTED_USES + 3)
_NO_LIMIT = 99

_CARD_LEVELS = (2,)
_TABLE_LEVELS = (1, 2, 2, 3, 3, 3, 3, 1, 3, 3, 1, 4, 3, 1, 1, 6, 2, 2, 3, 1, 1, 1, 1, 1, 3, 1, 1, 1)
_MINIMUMS = (1, 90, 120)
_TAKES = (1, 4, 7)
_PLAN_SIZES = (3, 4, 6, 8)
_UNFINISHED = (1, 3, 5, 7, 9, 11)


class Options(BaseOptions):
    view: "View"

    def __init__(self, view: "View") -> None:
        super().__init__(view)
        if view.phase == DRAWING:
            self.add_option(view.table.top, TAKE_PILE, way_to_take(view))
            self.add_option(WHOLE_HAND, DRAW_CARD, Move(DRAW))
            return
        self.add_option(
            WHOLE_HAND, GO_OUT if view.is_in_foot() else REACH_THE_FOOT, way_to_clear(view)
        )
        if view.melds.opened:
            list_melds(self, CANASTA if view.rules.closed else _NO_LIMIT)
        else:
            self.add_option(WHOLE_HAND, OPEN, way_to_open(view))
            self.add_option(WILDS, OPEN_ON_WILDS, wild_opening(view))
        for card in HOLDABLE:
            if view.hand[card] or (card == BLACK_THREE and view.hand[RED_THREE]):
                self.listed.append((card, DISCARD_CARD, 0, 0))

    def certain_cost(self, move: Move) -> int:
        """Return 0: spoiling a clean book is an option here, as going out needs dirty ones."""
        return 0


def describe(options: Options) -> tuple[list[bytes], bytes]:
    """Return the network's inputs: the features of each kind of card, and of the table."""
    view, plans = options.view, options.plans
    table, rules, ours = view.table, view.rules, view.melds
    next_seat = rules.seat_after(view.seat)
    theirs, their_side = table.melds_of(next_seat), rules.side_of(next_seat)
    plan = plans.get(TAKE_PILE) or plans.get(REACH_THE_FOOT) or plans.get(OPEN)
    counts, unseen = features.table_features(options, DRAWN)
    counts += (
        view.is_in_foot(),
        _in_foot(view, rules.partners_of(view.seat)),
        _in_foot(view, list(rules.seats_of(their_side))),
        level(view.minimum(), _MINIMUMS),
        level(table.minimum_for(their_side), _MINIMUMS),
    )
    counts += ours.missing() + theirs.missing()
    counts += (
        level(plan.size(), _PLAN_SIZES) if plan else 0,
        plan.wilds() if plan else 0,
        REACH_THE_FOOT in plans,
        not table.aside_sizes[next_seat],
        level(sum(0 < ours.size[rank] < CANASTA for rank in NATURALS), _UNFINISHED),
        view.hand[RED_THREE],
        view.pile[RED_THREE],
        max(0, rules.deals - table.hand_number),
        rules.sides == 3,
        not rules.closed,
        not rules.wild_books,
        rules.more_wilds,
        rules.red_fine,
        3 - level(rules.take, _TAKES),
        rules.must_discard,
        table.hand_number >= rules.deals,
        table.stock_size < DRAWN * rules.players + DRAWN,
    )

    def of_card(card: int) -> tuple[int]:
        """Return 1 if the rank has a book that can still grow, and 2 if that book is clean."""
        rank = min(card, WILDS)
        return ((ours.size[rank] >= CANASTA) + ours.is_natural_canasta(rank),)

    return features.card_features(view, unseen, of_card), bytes(counts)


def _in_foot(view: "View", seats: list[int]) -> int:
    """Return 1 if some of the seats have played from the foot, 2 if all have, and else 0."""
    played = [view.table.played_foot[seat] for seat in seats]
    return any(played) + all(played)


EXPERT = Expert(
    __file__,
    ("expert", "expert"),
    (
        features.CARD_LEVELS + _CARD_LEVELS,
        features.TABLE_LEVELS + _TABLE_LEVELS,
        _USES,
        features.TABLES + (_MINIMUMS, _TAKES, _PLAN_SIZES, _UNFINISHED),
    ),
    Options,
    describe,
)
choose = EXPERT.choose
