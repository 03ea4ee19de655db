"""The expert: the moves that it chooses among, and what its network is told of this game."""

import engine.bots.features  # noqa: F401 (it is loaded now, while the heap has large gaps)
from engine.bots.expert import Expert
from engine.bots.grades import BLUNDER_POINTS
from engine.bots.listing import LISTED_USES, list_melds
from engine.bots.options import (
    DISCARD_CARD,
    DRAW_CARD,
    GO_OUT,
    OPEN,
    TAKE_PILE,
    WHOLE_HAND,
    BaseOptions,
)
from engine.bots.steps import level
from engine.cards import ACE, BLACK_THREE, FOUR, SEVEN, TWO, WILDS
from engine.games.modern.melds import RISKY_RANKS
from engine.games.modern.plans import (
    FEW_CARDS,
    FEW_WILDS,
    RISKY,
    WILD,
    discards,
    way_out,
    way_to_open,
    way_to_take,
    without_three,
)
from engine.games.modern.referee import refusal, top_refusal
from engine.games.modern.specials import special_hand
from engine.melds import CANASTA
from engine.moves import DRAW, DRAWING, DREW, SHOW, THREE, Move
from engine.view import pair_risk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.bots.network import Layout
    from engine.bots.options import Option
    from engine.games.modern.view import View

LAY_THE_THREE, SHOW_THE_HAND = LISTED_USES, LISTED_USES + 1
# The uses of an opening and of a take, by style.
_OPENINGS = (OPEN, LISTED_USES + 2, LISTED_USES + 3, LISTED_USES + 4)
_TAKES = (TAKE_PILE, LISTED_USES + 5, LISTED_USES + 6, LISTED_USES + 7)
_USES = LISTED_USES + 8

_CARD_LEVELS = (3, 2, 1)
_TABLE_LEVELS = (3, 3, 4, 4, 3, 3, 4, 4, 5, 4, 5, 4, 1, 1, 1, 2, 3, 3, 8, 2, 2, 5, 1, 1, 1, 1)
_MINIMUMS = (1, 155, 180)
_PLAN_SIZES = (3, 5, 7, 9, 11)
_THREES = (100, 300, 500, 900)
_TO_GO = (-4500, -2500, -1000)  # a total less the target
_LAST_DRAWS = (1, 2, 3, 4, 5, 7, 9, 13)


class Options(BaseOptions):
    view: "View"
    least_fault = BLUNDER_POINTS

    def __init__(self, view: "View") -> None:
        super().__init__(view)
        self.ways: list[Move | None] = [None] * len(_OPENINGS)  # by style, ignoring a kept three
        self._special = None
        if view.phase == DRAWING:
            self._list_ways(_TAKES)
            self.add_option(WHOLE_HAND, DRAW_CARD, Move(DRAW))
            return
        if view.melds.opened:
            self.add_option(WHOLE_HAND, GO_OUT, way_out(view))
            list_melds(self, CANASTA)
        else:
            self._special = special_hand(view.hand, view.rules.specials * (view.phase == DREW))
            self.add_option(WHOLE_HAND, SHOW_THE_HAND, Move(SHOW) if self._special else None)
            self._list_ways(_OPENINGS)
        self.listed += [(card, DISCARD_CARD, 0, 0) for card in discards(view)]

    def refusal(self, view: "View", move: Move) -> str | None:
        return refusal(view, move)

    def risk(self, card: int) -> int:
        view = self.view
        return 0 if top_refusal(view.table, 1 - view.side, card) else pair_risk(view, card)

    def may_lay(self, view: "View", rank: int, naturals: int, wilds: int) -> bool:
        """As the view's own, but the same move may finish a short wild meld."""
        return view.may_lay(rank, naturals, wilds, 0)

    def narrowed(self) -> "list[Option]":
        return self.listed[:1] if self._special else super().narrowed()

    def certain_cost(self, move: Move) -> int:
        return self._special[0] if self._special and move.action != SHOW else 0

    def _list_ways(self, uses: tuple[int, ...]) -> None:
        view, ways = self.view, self.ways
        is_take, no_three = view.phase == DRAWING, without_three(view)
        way = way_to_take if is_take else way_to_open
        for style in (FEW_WILDS,) if view.melds.opened else (FEW_WILDS, FEW_CARDS, RISKY, WILD):
            move = way(no_three, style) if style != FEW_CARDS or ways[FEW_WILDS] else None
            if move and all(not other or other.groups != move.groups for other in ways):
                ways[style] = move
                if no_three is view:
                    own = SEVEN if view.hand[SEVEN] > view.hand[ACE] else ACE
                    card = (WHOLE_HAND, WHOLE_HAND, own, WILDS)[style]
                    self.add_option(view.table.top if is_take else card, uses[style], move)
        if no_three is not view and (any(ways) or not is_take):
            self.add_option(BLACK_THREE, LAY_THE_THREE, Move(THREE))


def describe(options: Options) -> tuple[list[bytes], bytes]:
    """Return the network's inputs: the features of each kind of card, and of the table."""
    from engine.bots import features

    view = options.view
    table, rules, side, ours = view.table, view.rules, view.side, view.melds
    theirs, next_seat = table.melds_of(side + 1), rules.seat_after(view.seat)
    shared, unseen = features.table_features(options)
    counts = [level(view.minimum(), _MINIMUMS), level(table.minimum_for(1 - side), _MINIMUMS)]
    counts += ours.canastas, theirs.canastas
    counts += [sum(melds.is_short(rank) for rank in RISKY_RANKS) for melds in (ours, theirs)]
    counts += [level(melds.threes_at_stake(), _THREES) for melds in (ours, theirs)]
    few_wilds, few_cards, risky, wild = options.ways
    for move in (few_wilds, few_cards or risky or wild):
        counts += (level(move.size(), _PLAN_SIZES), move.wilds()) if move else (0, 0)
    counts += (
        risky is not None,
        wild is not None,
        view.is_talon_due(),
        (table.aside_sizes[next_seat] > 0) + any(table.aside_sizes),
        level(table.totals[side] - rules.target, _TO_GO),
        level(table.totals[1 - side] - rules.target, _TO_GO),
        len(_LAST_DRAWS) - level(table.stock_size // rules.draw, _LAST_DRAWS),
        level(rules.specials, (4, 11)) * (not ours.opened),
        (view.hand[SEVEN] > 2) + (view.hand[ACE] > 2),
        max(0, sum(count > 0 for count in view.hand[FOUR:TWO]) - 6),
        not rules.rule_of_five,
        not rules.dead_for_both,
        rules.finish_first,
        view.threes_held(),
    )

    def of_card(card: int) -> tuple[int, ...]:
        rank = min(card, WILDS)
        closed = table.is_closed(side, rank) + 2 * table.is_closed(1 - side, rank)
        return closed, theirs.wilds[rank] * (card < TWO), ours.is_short(rank)

    return features.card_features(view, unseen, of_card), shared + bytes(counts)


def layout() -> "Layout":
    from engine.bots import features

    return (
        features.CARD_LEVELS + _CARD_LEVELS,
        features.TABLE_LEVELS + _TABLE_LEVELS,
        _USES,
        features.TABLES + (_MINIMUMS, _PLAN_SIZES, _THREES, _TO_GO, _LAST_DRAWS),
    )


EXPERT = Expert(__file__, ("expert", "expert"), layout, Options, describe)
choose = EXPERT.choose
