"""Card counting: what the next player can do with the cards that are unaccounted for."""

from engine.cards import BLACK_THREE, HOLDABLE, JOKER, NATURALS, TWO
from engine.view import unseen_cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.view import View

CERTAIN = 256  # chances are whole numbers out of this, so that every machine agrees


def safe_cards(view: "View") -> list[int]:
    """Return the discards that cannot give the pile to the next player.

    They are black threes, and the ranks of which that player needs a pair and cannot have one.
    """
    next_seat = view.rules.seat_after(view.seat)
    if not view.frozen_for(next_seat):
        return [BLACK_THREE]
    unseen, known = unseen_cards(view), view.table.picked_up[next_seat]
    return [BLACK_THREE] + [rank for rank in NATURALS if unseen[rank] + known[rank] < 2]


def feeding_chances(view: "View", unseen: list[int]) -> list[int]:
    """Return, for each kind held, the chance that discarding it gives away the pile."""
    table, rules = view.table, view.rules
    seat = rules.seat_after(view.seat)
    side = rules.side_of(seat)
    known = table.picked_up[seat]
    frozen = view.frozen_for(seat)
    share = min(CERTAIN, CERTAIN * (table.hand_sizes[seat] - sum(known)) // max(1, sum(unseen)))
    has_wild = 0
    if rules.take_with_wild and not frozen:
        wilds_known = known[TWO] + known[JOKER]
        has_wild = holds_at_least(1 - wilds_known, unseen[TWO] + unseen[JOKER], share)
    chances = [0] * len(HOLDABLE)
    for rank in NATURALS:
        if not view.hand[rank]:
            continue
        if table.melds[side].size[rank] and not frozen:
            chances[rank] = CERTAIN
            continue
        chances[rank] = pair = holds_at_least(2 - known[rank], unseen[rank], share)
        if has_wild:
            single = holds_at_least(1 - known[rank], unseen[rank], share) - pair
            chances[rank] += single * has_wild // CERTAIN
    return chances


def holds_at_least(wanted: int, copies: int, share: int) -> int:
    """Return the chance of holding `wanted` (1 or 2) of `copies`, each held with chance `share`."""
    if wanted <= 0:
        return CERTAIN
    one_or_more = two_or_more = 0
    for _ in range(copies):
        two_or_more += (one_or_more - two_or_more) * share // CERTAIN
        one_or_more += (CERTAIN - one_or_more) * share // CERTAIN
    return one_or_more if wanted == 1 else two_or_more
