"""The compiled copy of the expert's options and features, plus what only the critic sees."""

import numpy as np

from engine.bots import steps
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
)
from engine.cards import BLACK_THREE, FOUR, RED_THREE, TWO
from engine.games.canasta.bots import features as f
from engine.games.canasta.bots import table_features as tf
from engine.games.canasta.melds import MOST_WILDS
from engine.melds import CANASTA, FEWEST_NATURALS, SMALLEST_MELD
from engine.moves import DISCARD, DRAW, DRAWING, MELD, TOOK
from tools.training.compiled import compiled
from tools.training.compiled.counting import (
    after,
    feeding_chances,
    likely_totals,
    unseen_cards,
    winner_if_out,
)
from tools.training.compiled.plans import (
    cards_left_after,
    count_laid,
    minimum_for,
    must_take,
    stage,
    way_out,
    way_to_open,
    way_to_take,
    wilds_held,
)
from tools.training.compiled.play import best_other, lay
from tools.training.compiled.state import NOBODY, Staged, State, record_type
from tools.training.weights import CRITIC_LEVELS

Decision = State  # a record of DECISION

CRITIC_CARD_LEVELS = f.CARD_LEVELS + CRITIC_LEVELS
_MOST_OPTIONS = 48

DECISION = record_type(
    [
        ("cards", np.uint8, (RED_THREE, len(CRITIC_CARD_LEVELS))),
        ("table", np.uint8, len(f.TABLE_LEVELS)),
        ("options", np.uint8, (_MOST_OPTIONS, 4)),  # card, use, naturals, wilds
        ("count", np.int32),
        ("safe", np.int32),  # how many cards in hand cannot give the pile away
        ("take_leads_out", np.int32),
        ("take_wins", np.int32),
        ("chosen", np.int32),
        ("side", np.int32),
        ("chance", np.float32),  # of the chosen option, when it was chosen
        ("value", np.float32),
        ("advantage", np.float32),
    ]
)

_level = compiled(steps.level)


@compiled
def list_options(s: State, d: Decision, plan: Staged, out: Staged) -> None:
    """List the seat's options in `d`. A take or an opening goes in `plan`, a way out in `out`."""
    seat, side = s.turn, s.turn % s.sides
    d.count = d.safe = d.take_leads_out = d.take_wins = 0
    stage(plan, DRAW, 0, 0, 0)
    if s.phase == DRAWING:
        if way_to_take(s, plan):
            goes_out = cards_left_after(s, count_laid(plan)[0]) <= 1
            if not (goes_out and _loses_the_game(s, plan)):
                _add(d, s.top, TAKE_PILE, 0, 0)
                _look_past_the_take(s, d, plan, out)
        if not must_take(s):
            _add(d, WHOLE_HAND, DRAW_CARD, 0, 0)
        return
    d.safe = _safe_cards(s)
    if way_out(s, out) and (s.hand_sizes[seat] == 1 or not _loses_the_game(s, out)):
        _add(d, WHOLE_HAND, GO_OUT, 0, 0)
        if s.hand_sizes[seat] == 1:
            return
    if s.opened[side]:
        for rank in range(FOUR, TWO):
            _list_melds(s, d, rank)
    elif way_to_open(s, plan):
        _add(d, WHOLE_HAND, OPEN, 0, 0)
    for card in range(RED_THREE):
        if s.hands[seat, card]:
            _add(d, card, DISCARD_CARD, 0, 0)


@compiled
def _look_past_the_take(s: State, d: Decision, take: Staged, out: Staged) -> None:
    taken = after(s, take)
    if taken[0].hand_sizes[s.turn] > 1:
        if not way_out(taken[0], out):
            return
        lay(taken[0], out)
    d.take_leads_out = 1
    d.take_wins = winner_if_out(taken[0]) == s.turn % s.sides


@compiled
def _safe_cards(s: State) -> int:
    next_seat = (s.turn + 1) % s.players
    safe: int = s.hands[s.turn, BLACK_THREE]
    if s.frozen or not s.opened[next_seat % s.sides]:
        unseen = unseen_cards(s)
        for rank in range(FOUR, TWO):
            if unseen[rank] + s.picked_up[next_seat, rank] < 2:
                safe += s.hands[s.turn, rank]
    return safe


@compiled
def _list_melds(s: State, d: Decision, rank: int) -> None:
    seat, side = s.turn, s.turn % s.sides
    held, laid = s.hands[seat, rank], s.sizes[side, rank]
    if held + laid < FEWEST_NATURALS:
        return
    most = s.hand_sizes[seat] - 2
    wilds = min(wilds_held(s), MOST_WILDS - s.wilds[side, rank], most - held)
    fewest = 1 if laid else SMALLEST_MELD
    short = CANASTA - laid - held
    if fewest <= held <= most:
        _add(d, rank, LAY_ALL, held, 0)
    if fewest < held and fewest <= most:
        _add(d, rank, LAY_FEWEST, fewest, 0)
    if 0 < short <= wilds:
        _add(d, rank, FINISH_CANASTA, held, short)
    if wilds > 0 and (short > 1 or (short <= 0 and s.wilds[side, rank])):
        _add(d, rank, LAY_WITH_WILD, held, 1)


@compiled
def _add(d: Decision, card: int, use: int, naturals: int, wilds: int) -> None:
    d.options[d.count, 0], d.options[d.count, 1] = card, use
    d.options[d.count, 2], d.options[d.count, 3] = naturals, wilds
    d.count += 1


@compiled
def _loses_the_game(s: State, out: Staged) -> bool:
    winner = winner_if_out(after(s, out)[0])
    return bool(winner != NOBODY and winner != s.turn % s.sides)


@compiled
def move_for(d: Decision, plan: Staged, out: Staged) -> Staged:
    """Return the chosen option as a move, which may overwrite `plan`."""
    card, use, naturals, wilds = d.options[d.chosen].astype(np.int64)
    if use == GO_OUT:
        return out
    if use not in (TAKE_PILE, OPEN):
        action = DISCARD if use == DISCARD_CARD else DRAW if use == DRAW_CARD else MELD
        stage(plan, action, card, naturals, wilds)
    return plan


@compiled
def describe_cards(s: State, d: Decision) -> None:
    """Write each kind's features into `d`, followed by the four that only the critic sees."""
    seat, side = s.turn, s.turn % s.sides
    next_seat = (seat + 1) % s.players
    theirs = next_seat % s.sides
    unseen = unseen_cards(s)
    chances = feeding_chances(s, unseen)
    for card in range(RED_THREE):
        our_meld = our_wilds = their_meld = their_wilds = 0
        if card < TWO:
            size, our_wilds = s.sizes[side, card], s.wilds[side, card]
            our_meld = max(0, min(size, CANASTA) - 2) + (size >= CANASTA and not our_wilds)
            their_meld = max(0, s.sizes[theirs, card] - 2)
            their_wilds = (s.wilds[theirs, card] + 1) // 2
        partners = rivals = partners_hold = rivals_hold = partners_threw = third_meld = 0
        if card < TWO and s.sides == 3:
            third_meld = max(0, s.sizes[(seat + 2) % 3, card] - 2)
        for step in range(2, s.players):
            other = (seat + step) % s.players
            if other % s.sides == side:
                partners += s.picked_up[other, card]
                partners_hold += s.hands[other, card]
                partners_threw += s.discarded[other, card]
            else:
                rivals += s.picked_up[other, card]
                rivals_hold += s.hands[other, card]
        counts = (
            int(f.CARD_CLASS[card]),
            np.int64(s.hands[seat, card]),
            np.int64(our_meld),
            np.int64(our_wilds),
            np.int64(their_meld),
            np.int64(their_wilds),
            np.int64(s.pile_seen[card]),
            unseen[card],
            _level(chances[card], f.CHANCE_STEPS),
            np.int64(s.picked_up[next_seat, card]),
            np.int64(s.discarded[next_seat, card]),
            np.int64(s.passed_over[next_seat, card]),
            np.int64(card == s.top),
            np.int64(partners),
            np.int64(rivals),
            np.int64(s.discarded[(seat + s.players - 1) % s.players, card]),
            _age_level(s, s.passed_at[next_seat, card]),
            _age_level(s, s.refused_at[next_seat, card]),
            _age_level(s, s.thrown_at[next_seat, card]),
            _age_level(s, s.laid_at[next_seat, card]),
            np.int64(s.picked_up[seat, card]),
            np.int64(s.discarded[seat, card]),
            np.int64(s.passed_over[seat, card]),
            np.int64(partners_threw),
            np.int64(third_meld),
            np.int64(s.hands[next_seat, card]),
            np.int64(partners_hold),
            np.int64(rivals_hold),
            np.int64(s.stock_size > 0 and s.stock[s.stock_size - 1] == card),
        )
        for feature in range(len(counts)):
            d.cards[card, feature] = counts[feature]


@compiled
def _age_level(s: State, when: int) -> int:
    drawn = int(s.drawn[(s.turn + 1) % s.players])
    return _level(drawn + 2 - int(when), f.AGE_STEPS) if when else 0


@compiled
def describe_table(s: State, d: Decision, plan: Staged) -> None:
    """Write the table's features into `d`."""
    seat, side = s.turn, s.turn % s.sides
    next_seat = (seat + 1) % s.players
    theirs = next_seat % s.sides
    partner_cards = rival_cards = 0
    for step in range(2, s.players):
        other = (seat + step) % s.players
        size = s.hand_sizes[other]
        if other % s.sides == side:
            partner_cards = max(partner_cards, size)
        else:
            rival_cards = min(rival_cards, size) if rival_cards else size
    totals = likely_totals(s)
    their_total = best_other(s, totals, side)
    planned = False
    for option in range(d.count):
        planned = planned or d.options[option, 1] == OPEN or s.phase == DRAWING
    plan_size, plan_wilds = count_laid(plan) if planned else (0, 0)
    t = d.table
    t[0] = _level(s.pile_size, tf.PILE_STEPS)
    t[1] = s.frozen
    t[2] = 2 if s.phase == TOOK else s.phase == DRAWING
    t[3] = _level(s.stock_size // (s.players * s.draw), tf.ROUND_STEPS)
    t[4] = _level(s.hand_sizes[seat], tf.HAND_STEPS)
    t[5] = _level(s.hand_sizes[next_seat], tf.NEXT_HAND_STEPS)
    t[6] = _level(partner_cards, tf.PARTNER_STEPS)
    t[7] = _level(rival_cards, tf.RIVAL_STEPS)
    t[8] = _level(minimum_for(s, side), tf.MINIMUM_STEPS)
    t[9] = _level(minimum_for(s, theirs), tf.MINIMUM_STEPS)
    t[10] = max(0, s.canastas_needed - s.canastas[side])
    t[11] = max(0, s.canastas_needed - s.canastas[theirs])
    t[12] = _level(s.players, tf.PLAYER_STEPS)
    t[13], t[14] = s.draw - 1, s.take_with_wild
    t[15], t[16] = s.canastas_needed - 1, s.must_discard
    t[17] = _level(totals[side] - their_total, tf.LEAD_STEPS)
    t[18] = _level(totals[side] - s.target, tf.TO_GO_STEPS)
    t[19] = _level(their_total - s.target, tf.TO_GO_STEPS)
    t[20], t[21] = _level(plan_size, tf.PLAN_STEPS), plan_wilds
    t[22] = d.options[0, 1] == GO_OUT
    t[23] = _level(s.hand_sizes[next_seat] - s.picked_up[next_seat].sum(), tf.HIDDEN_STEPS)
    t[24], t[25] = wilds_held(s), 0
    for rank in range(FOUR, TWO):
        t[25] += s.hands[seat, rank] >= 2
    t[26], t[27] = d.safe, d.take_leads_out
    t[28] = max(0, tf.LAST_DRAWS - s.stock_size // s.draw)
    t[29] = 1 + max(0, s.canastas_needed - s.canastas[(seat + 2) % 3]) if s.sides == 3 else 0
    t[30] = _level(s.hand_sizes[(seat + s.players - 1) % s.players], tf.RIVAL_STEPS)
