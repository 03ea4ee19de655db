"""The inputs of the expert's network that describe the table, in the order of TABLE_LEVELS."""

from engine.bots.options import GO_OUT
from engine.bots.outlook import likely_totals
from engine.bots.steps import level
from engine.cards import NATURALS
from engine.moves import DRAWING, TOOK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.bots.options import Options

# A measure's level is the number of these steps that it has reached.
PILE_STEPS = (1, 2, 3, 4, 5, 7, 9, 12, 16, 22)
ROUND_STEPS = (1, 2, 3, 4, 6, 9, 13, 18)
HAND_STEPS = (3, 4, 5, 6, 8, 11, 15, 20)
NEXT_HAND_STEPS = (2, 3, 4, 6, 9, 13, 18)
PARTNER_STEPS = (1, 3, 5, 8, 12, 17)
RIVAL_STEPS = (1, 3, 5, 8, 12)
MINIMUM_STEPS = (1, 90, 120)
PLAYER_STEPS = (3, 4, 6)
LEAD_STEPS = (-1200, -500, -150, 150, 500, 1200)
TO_GO_STEPS = (-900, -100)  # a total less the target
PLAN_STEPS = (2, 4, 6)
HIDDEN_STEPS = (1, 2, 4, 6, 8, 10, 13)
STEPS = (
    PILE_STEPS,
    ROUND_STEPS,
    HAND_STEPS,
    NEXT_HAND_STEPS,
    PARTNER_STEPS,
    RIVAL_STEPS,
    MINIMUM_STEPS,
    PLAYER_STEPS,
    LEAD_STEPS,
    TO_GO_STEPS,
    PLAN_STEPS,
    HIDDEN_STEPS,
)
LAST_DRAWS = 8  # the last draws of the stock are counted one by one


def table_features(options: "Options") -> bytes:
    view, plan = options.view, options.plan
    table, rules = view.table, view.rules
    next_seat = rules.seat_after(view.seat)
    their_side = rules.side_of(next_seat)
    third = table.melds_of(rules.seat_after(next_seat))
    partner_cards = rival_cards = 0  # the biggest partner's hand, and the smallest other rival's
    for seat, size in enumerate(table.hand_sizes):
        if seat in (view.seat, next_seat):
            continue
        if rules.side_of(seat) == view.side:
            partner_cards = max(partner_cards, size)
        else:
            rival_cards = min(rival_cards or size, size)
    totals = likely_totals(view)
    our_total = totals.pop(view.side)
    counts = (
        level(table.pile_size, PILE_STEPS),
        table.frozen,
        2 if view.phase == TOOK else view.phase == DRAWING,
        level(table.stock_size // (rules.players * rules.draw), ROUND_STEPS),
        level(view.hand_size, HAND_STEPS),
        level(table.hand_sizes[next_seat], NEXT_HAND_STEPS),
        level(partner_cards, PARTNER_STEPS),
        level(rival_cards, RIVAL_STEPS),
        level(view.minimum(), MINIMUM_STEPS),
        level(table.minimum_for(their_side), MINIMUM_STEPS),
        max(0, rules.canastas - view.melds.canastas),
        max(0, rules.canastas - table.melds[their_side].canastas),
        level(rules.players, PLAYER_STEPS),
        rules.draw - 1,
        rules.take_with_wild,
        rules.canastas - 1,
        rules.must_discard,
        level(our_total - max(totals), LEAD_STEPS),
        level(our_total - rules.target, TO_GO_STEPS),
        level(max(totals) - rules.target, TO_GO_STEPS),
        level(plan.size(), PLAN_STEPS) if plan else 0,
        plan.wilds() if plan else 0,
        GO_OUT in options.plans,
        level(table.hand_sizes[next_seat] - sum(table.picked_up[next_seat]), HIDDEN_STEPS),
        view.wilds_held(),
        sum(view.hand[rank] >= 2 for rank in NATURALS),
        options.safe,
        options.take_leads_out,
        max(0, LAST_DRAWS - table.stock_size // rules.draw),
        1 + max(0, rules.canastas - third.canastas) if rules.sides == 3 else 0,
        level(table.hand_sizes[view.seat - 1], RIVAL_STEPS),
    )
    return bytes(counts)
