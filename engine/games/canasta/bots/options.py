"""The moves that the expert chooses among."""

from engine.bots.options import (
    DISCARD_CARD,
    DRAW_CARD,
    FINISH_CANASTA,
    GO_OUT,
    LAY_ALL,
    LAY_FEWEST,
    LAY_WITH_WILD,
    OPEN,
    TAKE_PILE,
    WHOLE_HAND,
    BaseOptions,
)
from engine.bots.outlook import winner_if_out
from engine.cards import HOLDABLE, NATURALS
from engine.games.canasta.bots.counting import feeding_chances, safe_cards
from engine.games.canasta.bots.fixed_rules import narrow
from engine.games.canasta.plans import way_out, way_to_open, way_to_take
from engine.games.canasta.referee import must_take, refusal
from engine.melds import CANASTA, FEWEST_NATURALS, SMALLEST_MELD
from engine.moves import DRAW, DRAWING, Move
from engine.view import unseen_cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.bots.options import Option
    from engine.games.canasta.view import View


class Options(BaseOptions):
    view: "View"

    def __init__(self, view: "View") -> None:
        super().__init__(view)
        self.plan: Move | None = None  # the take or the opening
        self.safe = 0  # how many cards in hand cannot give the pile away
        self.take_leads_out = self._take_wins = False
        if view.phase == DRAWING:
            self._list_draws()
        else:
            self._list_plays()

    def refusal(self, view: "View", move: Move) -> str | None:
        return refusal(view, move)

    def risk(self, card: int) -> int:
        view = self.view
        if not view.rules.play_on or card not in NATURALS or card in safe_cards(view):
            return 0
        return 1 + feeding_chances(view, unseen_cards(view))[card]

    def narrowed(self) -> "list[Option]":
        if self._take_wins or self.going_out_wins():
            return self.listed[:1]
        return narrow(self.view, self.listed, self.safe)

    def extended(self, option: "Option") -> "Option":
        """Extend a meld of the fewest cards to all but a pair, as the network would in steps."""
        card, use, naturals, wilds = option
        return card, use, max(naturals, (self.view.hand[card] - 2) * (use == LAY_FEWEST)), wilds

    def _list_draws(self) -> None:
        view = self.view
        take = self.plan = way_to_take(view)
        self.add_option(view.table.top, TAKE_PILE, take)
        if take and self.listed:
            taken = view.after(take)
            out = way_out(taken) if taken.hand_size > 1 else None
            if out or taken.hand_size <= 1:
                self.take_leads_out = True
                self._take_wins = winner_if_out(taken.after(out) if out else taken) == view.side
        if not must_take(view):
            self.add_option(WHOLE_HAND, DRAW_CARD, Move(DRAW))

    def _list_plays(self) -> None:
        view = self.view
        self.safe = sum(view.hand[card] for card in safe_cards(view))
        self.add_option(WHOLE_HAND, GO_OUT, way_out(view))
        if view.melds.opened:
            for rank in NATURALS:
                self._list_melds(rank)
        else:
            self.plan = way_to_open(view)
            self.add_option(WHOLE_HAND, OPEN, self.plan)
        self.listed += [(card, DISCARD_CARD, 0, 0) for card in HOLDABLE if view.hand[card]]

    def _list_melds(self, rank: int) -> None:
        view = self.view
        held, laid = view.hand[rank], view.melds.size[rank]
        if held + laid < FEWEST_NATURALS:
            return
        most = view.hand_size - 2  # any more would be going out
        wilds = min(view.wilds_held(), view.melds.room_for_wilds(rank), most - held)
        fewest = 1 if laid else SMALLEST_MELD
        short = CANASTA - laid - held
        if fewest <= held <= most:
            self.listed.append((rank, LAY_ALL, held, 0))
        if fewest < held and fewest <= most:
            self.listed.append((rank, LAY_FEWEST, fewest, 0))
        if 0 < short <= wilds:
            self.listed.append((rank, FINISH_CANASTA, held, short))
        if wilds > 0 and (short > 1 or (short <= 0 and view.melds.wilds[rank])):
            self.listed.append((rank, LAY_WITH_WILD, held, 1))
