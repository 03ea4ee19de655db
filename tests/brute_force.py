"""Tries every way to end a turn, through the deal itself, to check the exact count against."""

import copy
from itertools import product

from engine.cards import JOKER, KINDS, TWO, WILDS
from engine.game import hand_scores
from engine.moves import DISCARD, DRAW, DRAWING, MELD, OVER, TAKE, Move

MOST_MELDS = 4000


def _splits(view, rank, naturals, twos, jokers):
    """Yield the groups that lay these cards: one, or a book and the start of the next meld."""
    room = 7 - view.melds.size[rank]
    if not (view.melds.restarts and naturals + twos + jokers > room):
        yield [(rank, naturals, twos, jokers)] * (naturals + twos + jokers > 0)
        return
    for first in product(range(naturals + 1), range(twos + 1), range(jokers + 1)):
        if sum(first) == room:
            yield [(rank, *first), (rank, naturals - first[0], twos - first[1], jokers - first[2])]


def _has_a_shape(view, groups):
    melds = view.melds.after(Move(MELD))
    for rank, naturals, twos, jokers in groups:
        if not melds.fits(rank, naturals, twos + jokers):
            return False
        melds.add(rank, naturals, twos, jokers)
    return True


def every_meld(view, most_kept):
    """Return every meld that keeps so many naturals at most, or None if there are too many."""
    partial = [([], view.hand[TWO], view.hand[JOKER], 0)]
    for rank in range(WILDS + 1):
        held = view.hand[rank] * (rank != WILDS)
        counts = product(range(held + 1), range(view.hand[TWO] + 1), range(view.hand[JOKER] + 1))
        ways = [
            (groups, each)
            for each in counts
            if not any(each) or rank in view.melds.ranks
            for groups in _splits(view, rank, *each)
            if _has_a_shape(view, groups)
        ]
        partial = [
            (laid + groups, twos - each[1], jokers - each[2], kept + held - each[0])
            for laid, twos, jokers, kept in partial
            for groups, each in ways
            if each[1] <= twos and each[2] <= jokers and kept + held - each[0] <= most_kept
        ]
        if len(partial) > MOST_MELDS:
            return None
    return [
        Move(MELD, laid)
        for laid, twos, jokers, kept in partial
        if kept + twos + jokers <= most_kept
    ]


def after(deal, move):
    twin = copy.deepcopy(deal, {id(deal.table.rules): deal.table.rules, id(deal.stock): deal.stock})
    twin.apply(move)
    return twin


def _cannot_be_taken(deal, seen_by):
    """Whether no cards that the next player might hold would take the pile."""
    view, top = deal.view(), deal.table.top
    known = deal.table.picked_up
    hidden = sum(
        deal.hands[seat][top] - known[seat][top] for seat in range(len(known)) if seat != seen_by
    )
    hidden += sum(cards.count(top) for cards in deal.aside) + known[view.seat][top]
    hidden += deal.stock[: deal.table.stock_size].count(top)
    if view.rules.game == "canasta":
        is_frozen = deal.table.frozen or not view.melds.opened
        return top in (0, TWO, JOKER) or (is_frozen and hidden < 2)
    refusal = deal.refusal(Move(TAKE)) or ""
    return hidden < 2 or not refusal.startswith("You need")


def sure_score(deal, seat):
    """Return the side's score if the turn that has just ended surely ended the hand, or None."""
    table = deal.table
    if table.phase != OVER:
        if table.stock_size >= table.rules.fewest_to_draw() or not _cannot_be_taken(deal, seat):
            return None
        deal = after(deal, Move(DRAW))
    return hand_scores(deal)[table.rules.side_of(seat)]


def endings(deal):
    """Return each deal in which the seat, after its draw, has ended the hand or its last turn.

    A line that picks up the foot is left out. Returns None if there are too many lines.
    """
    view, seat = deal.view(), deal.table.turn
    is_final = deal.table.stock_size < view.rules.fewest_to_draw()
    melds = every_meld(view, 99 if is_final else 1)
    if melds is None:
        return None
    legal = [move for move in melds if not move.groups or not deal.refusal(move)]
    legal = [move for move in legal if view.cards_left_after(move) > 1 or not deal.aside[seat]]

    def promise(move):
        laid = view.after(move)
        return sum(laid.melds.score_items()) - sum(laid.hand_penalties())

    ends = []
    outs = [move for move in legal if view.cards_left_after(move) <= 1]
    for move in sorted(outs, key=promise)[-12:] + sorted(legal, key=promise)[-12:] + legal[:1]:
        laid = after(deal, move) if move.groups else deal
        throws = [Move(DISCARD, card=card) for card in range(KINDS)]
        ends += [laid] if laid.table.phase == OVER else []
        ends += [after(laid, throw) for throw in throws if not laid.refusal(throw)]
    return ends


def surely_wins(deal, seat):
    """Whether the seat has gone out and won, even if its partners hold jokers and rivals fours."""
    table, rules = deal.table, deal.table.rules
    if table.went_out != seat:
        return False
    side = rules.side_of(seat)
    totals = [
        total + sum(melds.score_items())
        for total, melds in zip(table.totals, table.melds, strict=True)
    ]
    totals[side] += 100
    for other, size in enumerate(table.hand_sizes):
        own = rules.side_of(other)
        totals[own] -= (size + table.aside_sizes[other]) * (50 if own == side else 5)
    return rules.winner(totals, table.hand_number) == side


def provable_blunders(game, bot):
    """Play the hand, and yield a word for each turn that its own seat could prove a blunder."""
    table = game.deal.table
    while table.phase != OVER:
        seat = table.turn
        while table.phase == DRAWING:
            game.play(bot(game.deal.view()))
        is_possible = table.stock_size < table.rules.fewest_to_draw() or not game.deal.aside[seat]
        ends = endings(game.deal) if table.phase != OVER and is_possible else []
        while table.phase != OVER and table.turn == seat:
            game.play(bot(game.deal.view()))
        if ends is None:
            yield "unchecked"
        elif any(surely_wins(end, seat) for end in ends):
            yield from ["passed up a win"] * (game.winner() != table.rules.side_of(seat))
        elif ends and (own := sure_score(game.deal, seat)) is not None:
            is_out = table.went_out == seat
            scores = [sure_score(end, seat) for end in ends]
            if any(score is not None and score >= own + 50 for score in scores):
                yield "went out for less" if is_out else "scored less"
