"""The expert: the moves that it chooses among, and what its network is told of this game."""

import engine.bots.features  # noqa: F401 (it is loaded now, while the heap has large gaps)
from engine.bots.expert import Expert
from engine.bots.listing import LISTED_USES, list_melds
from engine.bots.options import (
    DISCARD_CARD,
    DRAW_CARD,
    FINISH_CANASTA,
    GO_OUT,
    LAY_ALL,
    OPEN,
    TAKE_PILE,
    WHOLE_HAND,
    BaseOptions,
)
from engine.bots.steps import level
from engine.build_moves import simple_meld
from engine.cards import BLACK_THREE, HOLDABLE, NATURALS, RED_THREE, WILDS, is_wild
from engine.games.hand_and_foot.plans import (
    book_to_finish,
    discards,
    in_books,
    way_to_clear,
    way_to_open,
    way_to_take,
    wild_opening,
)
from engine.games.hand_and_foot.referee import refusal
from engine.melds import CANASTA, MIXED_CANASTA
from engine.moves import DISCARD, DRAW, DRAWING, Move
from engine.referee import groups_refusal
from engine.view import pair_risk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.bots.network import Layout
    from engine.bots.options import Option
    from engine.games.hand_and_foot.view import View

OPEN_ON_WILDS, REACH_THE_FOOT, _USES = range(LISTED_USES, LISTED_USES + 3)
_NO_LIMIT = 99
_AS_A_RED_THREE = 200  # the network is told that a black three of this cost is a red one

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

    def refusal(self, view: "View", move: Move) -> str | None:
        return refusal(view, move)

    def risk(self, card: int) -> int:
        is_takeable = card in NATURALS or (is_wild(card) and self.view.rules.wild_books)
        return pair_risk(self.view, card) if is_takeable else 0

    def may_lay(self, view: "View", rank: int, naturals: int, wilds: int) -> bool:
        return not groups_refusal(view, in_books(view, simple_meld(view, rank, naturals, wilds)))

    def in_books(self, view: "View", move: Move) -> Move:
        return in_books(view, move)

    def narrowed(self) -> "list[Option]":
        """Finish a wild or a clean book first, and discard as the house rules demand."""
        view, listed = self.view, super().narrowed()
        if view.phase == DRAWING or len(listed) == 1:
            return listed
        book = book_to_finish(view)
        if book:
            rank, naturals, twos, jokers = book.groups[0]
            finish = rank, FINISH_CANASTA if rank == WILDS else LAY_ALL, naturals, twos + jokers
            return [each for each in listed if each[1] in self.plans] + [finish]
        wanted = [card % RED_THREE for card in discards(view)]
        return [each for each in listed if each[1] != DISCARD_CARD or each[0] in wanted]

    def move_for(self, option: "Option") -> Move:
        if option[:2] != (BLACK_THREE, DISCARD_CARD):
            return super().move_for(option)
        return Move(DISCARD, card=self.view.dearest_three())

    def certain_cost(self, move: Move) -> int:
        """Return the cost of keeping a dear three, or of a wild on prized sevens.

        Spoiling any other clean book is an option here, because going out needs dirty ones.
        """
        view, worst = self.view, self.view.dearest_three()
        if move.action == DISCARD and view.hand[worst] and move.card != worst:
            if move.card in (BLACK_THREE, RED_THREE) or worst == BLACK_THREE:
                return (self._fine(worst) - self._fine(move.card)) // 2  # about half are caught
        elif any(
            view.melds.is_prized(rank) and twos + jokers for rank, _, twos, jokers in move.groups
        ):
            return (view.rules.sevens - MIXED_CANASTA) // 2
        return 0

    def _fine(self, card: int) -> int:
        rules = self.view.rules
        return rules.red_cost if card == RED_THREE else rules.black_cost * (card == BLACK_THREE)


def describe(options: Options) -> tuple[list[bytes], bytes]:
    """Return the network's inputs: the features of each kind of card, and of the table."""
    from engine.bots import features

    view, plans = options.view, options.plans
    table, rules, ours = view.table, view.rules, view.melds
    next_seat = rules.seat_after(view.seat)
    theirs, their_side = table.melds_of(next_seat), rules.side_of(next_seat)
    plan = plans.get(TAKE_PILE) or plans.get(REACH_THE_FOOT) or plans.get(OPEN)
    hands_to_come = rules.hands_to_come(table.totals, table.hand_number)
    is_black_dear = rules.black_cost >= _AS_A_RED_THREE
    shared, unseen = features.table_features(options)
    counts = [
        view.is_in_foot(),
        _in_foot(view, rules.partners_of(view.seat)),
        _in_foot(view, list(rules.seats_of(their_side))),
        level(view.minimum(), _MINIMUMS),
        level(table.minimum_for(their_side), _MINIMUMS),
    ]
    counts += ours.missing() + theirs.missing()
    counts += (
        level(plan.size(), _PLAN_SIZES) if plan else 0,
        plan.wilds() if plan else 0,
        REACH_THE_FOOT in plans,
        not table.aside_sizes[next_seat],
        level(sum(0 < ours.size[rank] < CANASTA for rank in NATURALS), _UNFINISHED),
        view.hand[RED_THREE] + view.hand[BLACK_THREE] * is_black_dear,
        view.pile[RED_THREE] + view.pile[BLACK_THREE] * is_black_dear,
        hands_to_come,
        rules.sides == 3,
        not rules.closed,
        not rules.wild_books,
        rules.more_wilds,
        rules.red_fine or is_black_dear,
        3 - level(rules.take, _TAKES),
        rules.must_discard,
        not hands_to_come,
        table.stock_size < rules.draw * (rules.players + 1),
    )

    def of_card(card: int) -> tuple[int]:
        """Return 1 if the rank has a book that can still grow, and 2 if that book is clean."""
        rank = min(card, WILDS)
        return ((ours.size[rank] >= CANASTA) + ours.is_natural_canasta(rank),)

    return features.card_features(view, unseen, of_card), shared + bytes(counts)


def _in_foot(view: "View", seats: list[int]) -> int:
    """Return 1 if some of the seats have played from the foot, 2 if all have, and else 0."""
    played = [view.table.played_foot[seat] for seat in seats]
    return any(played) + all(played)


def layout() -> "Layout":
    from engine.bots import features

    return (
        features.CARD_LEVELS + _CARD_LEVELS,
        features.TABLE_LEVELS + _TABLE_LEVELS,
        _USES,
        features.TABLES + (_MINIMUMS, _TAKES, _PLAN_SIZES, _UNFINISHED),
    )


EXPERT = Expert(__file__, ("expert", "expert"), layout, Options, describe)
choose = EXPERT.choose
