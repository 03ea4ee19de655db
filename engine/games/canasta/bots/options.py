"""The moves that the expert chooses among, each filed under one card and one of its uses."""

from engine.cards import HOLDABLE, JOKER, NATURALS, TWO
from engine.games.canasta.bots.counting import safe_cards
from engine.games.canasta.bots.outlook import winner_if_out
from engine.games.canasta.melds import CANASTA, FEWEST_NATURALS, SMALLEST_MELD
from engine.games.canasta.plans import way_out, way_to_open, way_to_take
from engine.games.canasta.referee import goes_out, must_take
from engine.moves import DISCARD, DRAW, Move
from engine.phases import DRAWING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.view import View

    Option = tuple[int, int, int, int]  # card, use, naturals, wilds

THROW, LAY_ALL, LAY_FEWEST, LAY_WITH_WILD, FINISH_CANASTA, TAKE_PILE, DRAW_CARD, OPEN, GO_OUT = (
    range(9)
)
READ_PAIR = 9  # no move: the network's guess that the next player holds a pair of the card
USES = 10
WHOLE_HAND = JOKER  # the card under which options that concern no one rank are filed


class Options:
    """`listed` holds the choices. `plan` is the take or the opening, `out` the way out."""

    def __init__(self, view: "View") -> None:
        self.view = view
        self.listed: list[Option] = []
        self.plan: Move | None = None
        self.out: Move | None = None
        self.safe = 0  # how many cards in hand cannot give the pile away
        self.take_leads_out = self.take_wins = False
        if view.phase == DRAWING:
            self._list_draws()
        else:
            self._list_plays()

    def move_for(self, option: "Option") -> Move | None:
        """None for a meld of one rank, which may share its move with others."""
        card, use, _, _ = option
        if use == THROW:
            return Move(DISCARD, card=card)
        if use == DRAW_CARD:
            return Move(DRAW)
        if use == GO_OUT:
            return self.out
        return self.plan if use in (TAKE_PILE, OPEN) else None

    def _list_draws(self) -> None:
        view = self.view
        take = self.plan = way_to_take(view)
        if take and not (goes_out(view, take) and self._loses_the_game(take)):
            self.listed.append((view.table.top, TAKE_PILE, 0, 0))
            taken = view.after(take)
            out = way_out(taken) if taken.hand_size > 1 else None
            if out or taken.hand_size <= 1:
                self.take_leads_out = True
                self.take_wins = winner_if_out(taken.after(out) if out else taken) == view.side
        if not must_take(view):
            self.listed.append((WHOLE_HAND, DRAW_CARD, 0, 0))

    def _list_plays(self) -> None:
        view, listed = self.view, self.listed
        self.safe = sum(view.hand[card] for card in safe_cards(view))
        out = way_out(view)
        if out and not self._loses_the_game(out):
            self.out = out
            listed.append((WHOLE_HAND, GO_OUT, 0, 0))
        if view.melds.opened:
            for rank in NATURALS:
                self._list_melds(rank)
        else:
            self.plan = way_to_open(view)
            if self.plan:
                listed.append((WHOLE_HAND, OPEN, 0, 0))
        for card in HOLDABLE:
            if view.hand[card]:
                listed.append((card, THROW, 0, 0))

    def _list_melds(self, rank: int) -> None:
        view = self.view
        held, laid = view.hand[rank], view.melds.size[rank]
        if held + laid < FEWEST_NATURALS:
            return
        most = view.hand_size - 2  # any more would be going out
        wilds = min(view.hand[TWO] + view.hand[JOKER], view.melds.room_for_wilds(rank), most - held)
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

    def _loses_the_game(self, out: Move) -> bool:
        return winner_if_out(self.view.after(out)) not in (None, self.view.side)
