"""The compiled copy of Canasta's `bots.fixed_rules.py`."""

from engine.bots.options import DISCARD_CARD, GO_OUT, OPEN
from engine.cards import JOKER, TWO
from engine.games.canasta.bots.fixed_rules import meld_worth
from engine.melds import CANASTA
from tools.training.compiled import compiled
from tools.training.compiled.counting import after, winner_if_out
from tools.training.compiled.features import Decision
from tools.training.compiled.play import POINTS
from tools.training.compiled.state import Staged, State

_meld_worth = compiled(meld_worth)


@compiled
def narrow(s: State, d: Decision, out: Staged) -> None:
    """Strike out the options that are against the expert's principles."""
    side = s.turn % s.sides
    first_is_out = d.options[0, 1] == GO_OUT
    if d.take_wins or (first_is_out and winner_if_out(after(s, out)[0]) == side):
        d.count = 1
        return
    if not s.stock_size and d.options[d.count - 1, 1] == DISCARD_CARD:
        best = _best_score(s, d)
        if best >= 0:
            d.options[0] = d.options[best]
            d.count = 1
            return
    if d.safe and (s.frozen or not s.opened[(s.turn + 1) % s.sides]):
        while d.options[d.count - 1, 0] in (TWO, JOKER):
            d.count -= 1


@compiled
def _best_score(s: State, d: Decision) -> int:
    best, most = -1, 0
    for at in range(d.count):
        card, use = int(d.options[at, 0]), int(d.options[at, 1])
        naturals, wilds = int(d.options[at, 2]), int(d.options[at, 3])
        if use in (GO_OUT, OPEN):
            return at
        if use != DISCARD_CARD:
            laid = s.sizes[s.turn % s.sides, card]
            worth = _meld_worth(
                naturals * POINTS[card], wilds, laid < CANASTA <= laid + naturals + wilds
            )
        else:
            worth = (
                0
                if s.play_on or (best >= 0 and d.options[best, 1] != DISCARD_CARD)
                else POINTS[card]
            )
        if worth > most:
            best, most = at, worth
    return best
