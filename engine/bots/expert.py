"""The strongest bot: a small network, trained by self-play, scores every sensible move."""

import engine.bots.network  # noqa: F401 (it is loaded now, while the heap has large gaps)
from engine.bots import checked
from engine.bots.habits import Draft
from engine.bots.options import DISCARD_CARD, DRAW_CARD, GO_OUT
from engine.cards import NATURALS, WILDS
from engine.loader import load
from engine.melds import CANASTA
from engine.moves import DRAWING, MELD, SHOW, TAKE, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from engine.bots.endgame import Count
    from engine.bots.network import Layout
    from engine.bots.options import BaseOptions, Option

MOST_MELD_MOVES = 3  # in a turn: each takes a pass of the network, which is slow on the badge
_COUNT, _NETWORK, _FEATURES = "engine.bots.endgame", "engine.bots.network", "engine.bots.features"
_OPENING = "opening"  # the search is slow to load, so it stays unless room is short
_TO_SPARE = 700  # points for going out, and for what an estimate of a side's best may have missed
scores: "Any" = None  # the desktop's commands put a faster copy of the network's here


class Expert:
    """Chooses moves with a game's network.

    `module` is the path of the game's expert, beside which its weights lie.
    `models` are their names, for playing alone and with partners. `describe` gives the features
    of each card and of the table. The network and the shared features are imported again where
    they are used, because the badge drops them to make room for the exact count.
    """

    def __init__(
        self,
        module: str,
        models: tuple[str, str],
        layout: "Callable[[], Layout]",
        options_type: "Callable[[Any], BaseOptions]",
        describe: "Callable[[Any], tuple[list[bytes], bytes]]",
    ) -> None:
        self.folder = module[: module.rfind("expert.")]
        self.models, self.layout = models, layout
        self.options_type, self.describe = options_type, describe

    def choose(self, view: "Any") -> "Move":
        view.while_thinking()
        options = self.options_for(view)
        # A count is slow. After a take it finds what it would have found before it, and a meld
        # opens no new way out. So it runs once, or else only to check a draw or a way out.
        is_due = view.is_stock_gone() or not (view.phase == DRAWING or view.table.meld_moves)
        count = self.count(options) if is_due else None
        if count and count.move:
            return count.move
        listed = self.ranked(options)
        if not count and listed[0][1] in (DRAW_CARD, GO_OUT):
            count = self.count(options, listed[0][1] == GO_OUT)
            if count and count.move:
                return count.move
        if listed[0][1] == DISCARD_CARD or listed[0][1] in options.plans:
            return options.move_for(listed[0])
        return _lay_together(options, listed) or options.move_for(listed[0])

    def options_for(self, view: "Any") -> "BaseOptions":
        if not view.is_stock_gone():  # or the count comes next, and would drop the features again
            view.make_room(_COUNT)
            self.layout()  # dropped features load best before the options are made
        return self.options_type(view)

    def count(self, options: "BaseOptions", is_going_out: bool = False) -> "Count | None":
        """Return the exact count on a last turn, in going out, or where that might win the game."""
        view, plans = options.view, options.plans.values()
        may_end = view.is_stock_gone() or is_going_out
        for move in plans if view.phase == DRAWING else ():
            may_end = may_end or (move.action == TAKE and _may_win(view.after(move)))
        may_end = may_end or (view.phase != DRAWING and _may_win(view))
        if not may_end or any(move.action == SHOW for move in plans):
            return None
        view.make_room(_NETWORK, _FEATURES, _OPENING)
        count: Count = load("engine.bots.endgame").Count(options)  # few turns need its heap
        return count

    def ranked(self, options: "BaseOptions") -> "list[Option]":
        """Return the options that the expert would consider, best first."""
        view, listed = options.view, options.narrowed()
        if len(listed) > 1 and view.phase != DRAWING and view.table.meld_moves >= MOST_MELD_MOVES:
            listed = [
                each for each in listed if each[1] == DISCARD_CARD or each[1] in options.plans
            ]
        if len(listed) == 1:
            return listed
        results = self.weigh(options, listed)
        return [listed[at] for _, at in sorted((-result, at) for at, result in enumerate(results))]

    def weigh(self, options: "BaseOptions", listed: "list[Option]", role: str = "") -> list[int]:
        """Return each option's score. `role` ends the name of the weight file to use."""
        view = options.view
        if role or view.rules.players > 4:  # the coach and a large table leave little heap
            view.make_room(_COUNT, _OPENING)
        else:
            view.make_room(_COUNT)
        from engine.bots import network

        model = self.models[view.rules.has_partners] + role
        path = self.folder + model + ".bin"
        with open(path, "rb") as weights:
            view.while_thinking()
            options.inputs = options.inputs or (self.layout(), self.describe(options))
            layout, (cards, table) = options.inputs
            if path not in checked:
                from engine.bots.header import check

                check(weights, view.rules.game, model, layout)
                checked.append(path)
                view.make_room()
            if view.is_cramped:
                view.make_room(_FEATURES)
            score: Callable[..., list[int]] = scores or network.scores
            return score(weights, layout, cards, table, listed, view.while_thinking)


def _may_win(view: "Any") -> bool:
    """Whether going out might win the game, if every rank within reach became a natural book."""
    hand, wilds, melds = view.hand, view.wilds_held(), view.melds.after(Move(MELD))
    odd = sum(melds.size[rank] + hand[rank] == 1 for rank in NATURALS)
    if odd > 1 or view.table.aside_sizes[view.seat]:
        return False
    for rank in NATURALS:
        if 0 < CANASTA - melds.size[rank] <= hand[rank] + wilds:
            melds.add(rank, CANASTA - melds.size[rank])
    if WILDS in melds.ranks and 0 < CANASTA - melds.size[WILDS] <= wilds:
        melds.add(WILDS, 0, CANASTA - melds.size[WILDS])
    totals = [0] * view.rules.sides
    most = sum(map(abs, melds.score_items())) + view.hand_penalties()[0] + _TO_SPARE
    totals[view.side] = max(1, view.table.totals[view.side] + most)
    has_books = melds.canastas >= view.rules.books_to_go_out()
    return has_books and view.rules.winner(totals, view.table.hand_number) is not None


def _lay_together(options: "BaseOptions", listed: "list[Option]") -> "Move | None":
    """Return one move with each rank's best meld, where that beats ending the turn.

    Wilds are scarce, so until the turn's last meld only the best option gets any.
    """
    draft, decided = Draft(options.view), set()
    for option in listed:
        if option[1] == DISCARD_CARD:
            break
        if option[1] not in options.plans and option[0] not in decided:
            card, _, naturals, wilds = options.extended(option)
            decided.add(card)
            draft.add(card, naturals, wilds)
            if options.view.table.meld_moves < MOST_MELD_MOVES - 1:
                draft.spare = 0
    return draft.move()
