"""The principles that the badge teaches for Modern. docs/principles.md gives their worth."""

from engine.bots.outlook import winner_if_out
from engine.bots.principles import makes_book, ready_book, rounds_left
from engine.cards import ACE, NATURALS, SEVEN, WILDS
from engine.games.modern.melds import RISKY_RANKS
from engine.games.modern.plans import discards, way_to_take
from engine.games.modern.referee import top_refusal
from engine.games.modern.view import CAUGHT_WITH
from engine.moves import DISCARD, DRAW, MELD, TAKE
from engine.view import pair_risk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.modern.view import View
    from engine.moves import Move

PRINCIPLES = (
    "Hold back: a long hand has pairs to take piles",
    "Open late: a full hand wins more piles",
    "Finish it: make the canasta now",
    "Five to risk: left short, it costs 2000 or more",
    "Shed: three 7s or aces cost 1500",
    "Take it: canastas come from big piles",
    "Count: the more seen, the fewer they can hold",
    "Keep aces: their points help you open",
    "Stay in: score more until they open",
)
HOLD, OPEN_LATE, FINISH, FIVE_TO_RISK, SHED, TAKE_IT, COUNT, ACES, STAY = range(9)
_RISKY_START, _WORTH_TAKING, _WORTH_GUARDING, _SHORT_HAND = 5, 10, 6, 9  # cards
_LATE, _LAST = 4, 2  # rounds left


def broken(view: "View", move: "Move") -> list[int]:
    """Return the numbers of the principles that a legal move breaks."""
    if move.action == DRAW:
        take = view.table.pile_size >= _WORTH_TAKING and way_to_take(view)
        return [TAKE_IT] if take and not view.goes_out(take) else []
    if move.action == DISCARD:
        return _broken_by_discard(view, move.card) if view.hand_size > 1 else []
    if move.action not in (TAKE, MELD):
        return []
    melds, after, theirs = view.melds, view.after(move), view.table.melds[1 - view.side]
    if view.goes_out(move):
        has_time = move.action == MELD and not theirs.opened and rounds_left(view) >= _LAST
        return [STAY] * (has_time and winner_if_out(after) != view.side)
    started = [
        after.melds.size[rank] + (after.wilds_held() if rank == WILDS else after.hand[rank])
        for rank in RISKY_RANKS
        if after.melds.is_short(rank) and not melds.size[rank]
    ]
    found = [FIVE_TO_RISK] * any(cards < _RISKY_START for cards in started)
    if move.action == TAKE or makes_book(view, move):
        return found
    can_go_out = not theirs.going_out_refusal()
    if not melds.opened:
        is_early = not (view.rules.has_partners or can_go_out or rounds_left(view) < _LATE)
        return found + [OPEN_LATE] * is_early
    is_near = can_go_out and view.table.hand_sizes[view.rules.seat_after(view.seat)] <= _SHORT_HAND
    is_near = is_near or melds.canastas >= view.rules.books_to_go_out()
    mends = any(group[0] == WILDS or melds.is_short(group[0]) for group in move.groups)
    return found + [HOLD] * (not (is_near or mends or view.is_last_turn()))


def _broken_by_discard(view: "View", card: int) -> list[int]:
    table, allowed = view.table, discards(view)
    theirs, found = table.melds[1 - view.side], [FINISH] * bool(ready_book(view))
    dear = [rank for rank in (SEVEN, ACE) if view.hand[rank] >= CAUGHT_WITH and rank in allowed]
    is_late = theirs.canastas or rounds_left(view) < _LATE
    if dear and is_late:
        return found + [SHED] * (card not in dear)
    if card == ACE and not (view.melds.opened or is_late or ACE in dear):
        has_single = any(view.hand[rank] == 1 for rank in allowed if rank not in RISKY_RANKS)
        found += [ACES] * has_single
    if view.rules.has_partners or not theirs.opened or table.pile_size < _WORTH_GUARDING:
        return found
    risks = {
        rank: 0 if top_refusal(table, 1 - view.side, rank) else pair_risk(view, rank)
        for rank in allowed
    }
    return found + [COUNT] * (card in NATURALS and risks[card] > min(risks.values()))
