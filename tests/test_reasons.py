"""Every reason is true. Each is checked against the real cards and a record of the play."""

import ast
import copy
import re
from collections import Counter
from functools import cache
from types import SimpleNamespace

import pytest

from engine.bots.grades import FINE, grade_of
from engine.bots.outlook import winner_if_out
from engine.cards import (
    BLACK_THREE,
    HOLDABLE,
    PER_PACK,
    RED_THREE,
    WILDS,
    card_name,
    is_wild,
    points_of,
)
from engine.game import hand_scores
from engine.games import load_coach, load_reasons
from engine.games.canasta.plans import way_out, way_to_take
from engine.games.hand_and_foot import plans as foot
from engine.games.modern import plans as modern
from engine.moves import DISCARD, DRAW, MELD, TAKE, THREE, Move
from tests.playing import moves_of, random_game
from tools import SOURCE
from tools.players import bot_named
from ui.page import wrap

RANKS = {card_name(card): card for card in HOLDABLE} | {"wild": WILDS}
GENERIC = "The R is the card that you need least"


def after(at, move):
    deal = copy.deepcopy(at.deal)
    deal.play(move)
    return deal


def unseen(at, rank):
    laid = sum(melds.cards[rank] for melds in at.table.melds)
    known = sum(seat[rank] for seat in at.table.picked_up) - at.table.picked_up[at.seat][rank]
    return (
        PER_PACK[rank] * at.rules.packs - laid - known - at.hand[rank] - at.deal.pile().count(rank)
    )


def wilds(move):
    return sum(group[2] + group[3] for group in move.groups)


def gains_canasta(at, move):
    return after(at, move).table.melds[at.side].canastas > at.ours.canastas


def likely_winner(at, move):
    return winner_if_out(at.view.after(move)) if at.view.goes_out(move) else None


def rivals_cards(at):
    return sum(
        sum(at.deal.hands[s]) for s in range(at.rules.players) if s % at.rules.sides != at.side
    )


# A reason, with R for a rank, N for a number and X for the next player; and what must then hold.
# `at.good` is the move that is advised, and `at.bad` the one that is faulted, if any.
CLAIMS = {
    "Discard it to go out": lambda at: after(at, at.good).table.went_out == at.seat,
    "The hand ends: this card won't count against you": lambda at: (
        after(at, at.good).table.phase == 3
    ),
    "A black 3 stops X taking the pile": lambda at: at.good.card == BLACK_THREE,
    "X can never take a wild: it guards N cards": lambda at, n: (
        is_wild(at.good.card) and n == at.pile + 1
    ),
    "A wild freezes the pile: X needs a pair": lambda at: (
        not at.table.frozen and after(at, at.good).table.frozen
    ),
    "No one can take a pile of one card": lambda at: not at.pile and not at.rules.take_single,
    "X can't hold two Rs: the rest are seen": lambda at, r: (
        at.their_hand[r] < 2 and r == at.good.card
    ),
    "X has left Rs on the pile before": lambda at, r: at.passed[at.next, r],
    "X has thrown Rs too": lambda at, r: at.threw[at.next, r],
    "Few Rs are left to pair it: N unseen": lambda at, r, n: unseen(at, r) == n,
    "You still keep a pair of Rs to take the pile": lambda at, r: at.hand[r] >= 3,
    "At worst it gives away N cards": lambda at, n: n == at.pile + 1,
    "Your lone R is no pair and fits no meld": lambda at, r: (
        (at.hand[r], at.ours.size[r]) == (1, 0)
    ),
    "X's side has no Rs down": lambda at, r: not at.theirs.size[r],
    "Their meld of Rs can't take a frozen pile": lambda at, r: (
        at.table.frozen and at.theirs.size[r]
    ),
    GENERIC: lambda at, r: r == at.good.card,
    "Save the black 3 for a pile of more than N": lambda at, n: (
        (at.bad.card, n) == (BLACK_THREE, at.pile)
    ),
    "A wild is too dear to guard N cards": lambda at, n: is_wild(at.bad.card) and n == at.pile + 1,
    "X's side has Rs down, and the pile is open": lambda at, r: (
        at.theirs.size[r] and not at.table.frozen
    ),
    "X picked up two Rs with a pile": lambda at, r: min(at.took[at.next, r], at.their_hand[r]) >= 2,
    "Keep the pair: the pile is frozen, N cards": lambda at, n: at.table.frozen and n == at.pile,
    "Keep the Rs: a pair can take even a frozen pile": lambda at, r: at.hand[r] >= 2,
    "Going out now should win the game": lambda at: likely_winner(at, at.good) == at.side,
    "Going out now would lose the game": lambda at: (
        likely_winner(at, at.bad or way_to_take(at.view)) not in (None, at.side)
    ),
    "Go out, and catch them with N cards": lambda at, n: (
        at.view.goes_out(at.good) and n == rivals_cards(at)
    ),
    "The take makes a canasta": lambda at: at.good.action == TAKE and gains_canasta(at, at.good),
    "This makes a canasta": lambda at: gains_canasta(at, at.good),
    "No stock: you must take": lambda at: at.deal.refusal(Move(DRAW)),
    "With the pile you can go out": lambda at: way_out(after(at, at.good).view()),
    "The pile brings N cards": lambda at, n: n == at.pile,
    "The pile brings N cards, and opens": lambda at, n: n == at.pile and not at.ours.opened,
    "This opens with N points": lambda at, n: (
        n == points_of(after(at, at.good).table.melds[at.side].cards)
    ),
    "The stock is running out: bank N points": lambda at, n: (
        at.table.stock_size < 12 and n == at.good.points()
    ),
    "Then your Rs need N more for a canasta": lambda at, r, n: (
        after(at, at.good).table.melds[at.side].size[r] + n == 7
    ),
    "This banks N points on a canasta": lambda at, n: (
        at.ours.size[at.good.groups[0][0]] >= 7 and n == at.good.points()
    ),
    "The pile is empty": lambda at: not at.pile,
    "A wild stops the pile": lambda at: is_wild(at.table.top),
    "A black 3 stops the pile": lambda at: at.table.top == BLACK_THREE,
    "Can't take a N-card pile": lambda at, n: at.pile == n and not at.rules.take_single,
    "N cards can't take N cards": lambda at, held, n: (sum(at.hand), at.pile) == (held, n),
    "You hold no pair of Rs to take the pile": lambda at, r: r == at.table.top and at.hand[r] < 2,
    "You can't take the pile and open with N": lambda at, n: (
        n == at.view.minimum() and not way_to_take(at.view)
    ),
    "Taking would leave you too few cards": lambda at: sum(at.hand) + at.pile - 3 <= 1,
    "Taking spends a wild for N cards": lambda at, n: n == at.pile and wilds(way_to_take(at.view)),
    "Keep your Rs for a pile of more than N": lambda at, r, n: at.hand[r] >= 2 and n == at.pile,
    "Let the pile grow: it has N cards": lambda at, n: n == at.pile,
    "A wild spoils a natural canasta": lambda at: at.ours.spoilt_by(at.bad),
    "Play on: the stock still has N cards": lambda at, n: 0 < n == at.table.stock_size,
    "Save the wild: it finishes no canasta": lambda at: (
        wilds(at.bad) and not gains_canasta(at, at.bad)
    ),
    "Melding shrinks your hand to N cards": lambda at, n: (
        n == sum(after(at, at.bad).hands[at.seat])
    ),
}


def taken(at):
    return at.deal.pile()[-(getattr(at.rules, "take", 0) or at.pile) :]


def threes_taken(at):
    return sum(card in (BLACK_THREE, RED_THREE) for card in taken(at))


def ours_after(at, move):
    return after(at, move).table.melds[at.side]


def risked(at):
    return at.bad or modern.take_or_opening(modern.without_three(at.view))


def with_the_three_gone(at):
    return at.good.action == THREE and modern.take_or_opening(modern.without_three(at.view))


# What a take brings, and "book" for "canasta", are all that the shared reasons differ in.
IN_BOTH = CLAIMS | {
    "The pile brings N cards": lambda at, n: n == len(taken(at)),
    "The pile brings N cards, and opens": lambda at, n: n == len(taken(at)) and not at.ours.opened,
    "Taking spends a wild for N cards": lambda at, n: n == len(taken(at)),
    "Keep the Rs: only a pair can take the pile": lambda at, r: at.hand[r] >= 2,
    "The stock is running out: bank N points": lambda at, n: (
        at.table.stock_size < 12 and n == at.good.points()
    ),
    "Go out, and catch them with N cards": lambda at, n: (
        at.view.goes_out(at.good)
        and n
        == rivals_cards(at)
        + sum(
            len(at.deal.aside[s]) for s in range(at.rules.players) if s % at.rules.sides != at.side
        )
    ),
}
FOOT_CLAIMS = IN_BOTH | {
    "A 3 stops the pile": lambda at: at.table.top in (BLACK_THREE, RED_THREE),
    "You can't take the pile and open with N": lambda at, n: (
        n == at.view.minimum() and not foot.way_to_take(at.view)
    ),
    "Taking would leave you too few cards": lambda at: sum(at.hand) + len(taken(at)) - 3 <= 1,
    "Going out now would lose the game": lambda at: (
        likely_winner(at, at.bad or foot.way_to_take(at.view)) not in (None, at.side)
    ),
    "Of the N cards, N would be 3s": lambda at, n, threes: (
        (n, threes) == (len(taken(at)), threes_taken(at))
    ),
    "The pile would bring you a 3": lambda at: threes_taken(at) == 1,
    "A draw brings 2 cards, and the pile only N": lambda at, n: n == len(taken(at)) <= 2,
    "The pile's N cards would put off your foot": lambda at, n: (
        n == len(taken(at)) and at.deal.aside[at.seat]
    ),
    "The pile would leave you holding N cards": lambda at, n: (
        n == sum(after(at, foot.way_to_take(at.view)).hands[at.seat])
    ),
    "Three more Rs would overflow the canasta": lambda at, r: (
        at.rules.closed and at.ours.size[r] > 4
    ),
    "Then a discard reaches your foot": lambda at: (
        at.deal.aside[at.seat] and sum(after(at, at.good).hands[at.seat]) == 1
    ),
    "This reaches your foot": lambda at: (
        at.deal.aside[at.seat] and not after(at, at.good).aside[at.seat]
    ),
    "This makes a wild canasta: 1500": lambda at: (
        ours_after(at, at.good).tally[2] > at.ours.tally[2]
    ),
    "Save wilds for the wild canasta: 1500": lambda at: (
        wilds(at.bad) and at.rules.wild_books and not at.ours.tally[2]
    ),
    "Keep the Rs clean: you need clean canastas": lambda at, r: (
        not at.ours.wilds[r] and at.ours.tally[0] < at.rules.clean
    ),
    "Discard it to reach your foot": lambda at: (
        at.deal.aside[at.seat] and not after(at, at.good).aside[at.seat]
    ),
    "A red 3 costs N if you are caught": lambda at, n: (at.good.card, n) == (RED_THREE, 500),
    "A 3 makes no meld, and stops X": lambda at: at.good.card == BLACK_THREE,
    "X needs two of its kind to take a wild": lambda at: (
        is_wild(at.good.card) and at.rules.wild_books
    ),
    "A wild stops X taking the pile": lambda at: is_wild(at.good.card) and not at.rules.wild_books,
    "Keep the wild: it helps to make canastas": lambda at: is_wild(at.bad.card),
    "It fits your Rs, N short of a canasta": lambda at, r, n: (
        r == at.bad.card and at.ours.size[r] + n == 7
    ),
}
MODERN_CLAIMS = IN_BOTH | {
    "You can't take the pile and open with N": lambda at, n: (
        n == at.view.minimum() and not modern.take_or_opening(at.view)
    ),
    "Taking would leave you too few cards": lambda at: not modern.take_or_opening(at.view),
    "Going out now would lose the game": lambda at: (
        likely_winner(at, risked(at)) not in (None, at.side)
    ),
    "Rs are closed": lambda at, r: r == at.table.top and 7 in (at.ours.size[r], at.theirs.size[r]),
    "No room for 3 more Rs": lambda at, r: r == at.table.top and at.ours.size[r] > 4,
    "Without the 3 you can take the pile": with_the_three_gone,
    "Without the 3 you can open": with_the_three_gone,
    "A new card replaces it": lambda at: at.good.action == THREE,
    "Pairs scores N": lambda at, n: hand_scores(after(at, at.good))[at.side] == n,
    "This canasta of Rs scores N": lambda at, r, n: ours_after(at, at.good).stake(r) == n,
    "Short of seven, the Rs cost N": lambda at, r, n: (
        at.view.after(risked(at)).melds.stake(r) == -n
    ),
    "Then a pair of Rs can't take the pile": lambda at, r: ours_after(at, at.bad).size[r] > 4,
    "Your talon waits": lambda at: after(at, at.good).aside[at.seat],
    "You hold only wilds": lambda at: not any(at.hand[1:WILDS]),
    "Three Rs in hand at the end cost 1500": lambda at, r: card_name(r) in "7A" and at.hand[r] > 2,
    "Rs are closed: X can't take the pile": lambda at, r: at.table.is_closed(1 - at.side, r),
    "Their Rs have no room for a take": lambda at, r: at.theirs.size[r] > 4,
    "Your short meld needs every R": lambda at, r: r == at.bad.card and at.ours.stake(r) < 0,
}
CLAIMS_OF = {"canasta": CLAIMS, "hand_and_foot": FOOT_CLAIMS, "modern": MODERN_CLAIMS}


def claim_of(reason, name, claims=CLAIMS):
    plain = re.sub(r"\b1 card\b", "1 cards", reason.replace(name, "X").replace("book", "canasta"))
    plain = re.sub(r"^(Straight|Garbage|Wild pairs|Zip code|Blast off) ", "Pairs ", plain)
    for claim in claims:
        slots = re.findall(r"\b(R|N)s?\b", claim)
        pattern = re.sub(r"\bN\b", r"(\\d+)", re.sub(r"\bR(?=s?\b)", r"(\\w+?)", claim))
        if found := re.fullmatch(pattern, plain):
            pairs = zip(slots, found.groups(), strict=True)
            return claim, [RANKS[text] if slot == "R" else int(text) for slot, text in pairs]
    raise AssertionError("no check for: " + reason)


def positions(seed, name="canasta"):
    game, passed, threw, took = random_game(seed, name), Counter(), Counter(), Counter()
    deal, rules, table = game.deal, game.rules, game.deal.table
    bots = [bot_named(name, level) for level in ("careless", "easy", "expert")]
    for move in moves_of(game, bots[seed % 3 :] + bots):
        view, following = deal.view(), (table.turn + 1) % rules.players
        at = SimpleNamespace(deal=deal, rules=rules, table=table, view=view, pile=len(deal.pile()))
        vars(at).update(seat=view.seat, side=view.side, hand=view.hand, ours=view.melds)
        vars(at).update(next=following, their_hand=deal.hands[following])
        vars(at).update(theirs=table.melds_of(following), passed=passed, threw=threw, took=took)
        yield at, move
        passed[view.seat, table.top] += move.action == DRAW
        threw[view.seat, move.card] += move.action == DISCARD
        for card in taken(at) if move.action == TAKE else ():
            took[view.seat, card] += 1


@cache
def reasons_given(name):
    hints, faults = Counter(), Counter()
    coach, reasons = load_coach(name), load_reasons(name)
    for seed in range(14 if name == "hand_and_foot" else 45):
        for at, move in positions(seed, name):
            hint = bot_named(name, "expert")(at.deal.view())
            told = [(hints, hint, None, reasons.reason_for(at.view, hint, "Player {}".format))]
            lost, better = coach.price(at.view, move)
            if grade_of(lost) != FINE:
                assert not at.deal.refusal(better)
                why = reasons.reason_against(at.view, move, better, "Player {}".format)
                told.append((faults, better, move, why))
            for counted, at.good, at.bad, reason in told:
                claim, values = claim_of(reason, f"Player {at.next}", CLAIMS_OF[name])
                assert CLAIMS_OF[name][claim](at, *values), (seed, reason)
                assert len(wrap(reason)) <= 2, reason
                counted[claim] += 1
                counted["discards"] += at.good.action == DISCARD
    return hints, faults


@pytest.mark.parametrize("name", CLAIMS_OF)
def test_every_reason_is_true_and_fits_two_lines(name):
    hints, faults = reasons_given(name)
    own = CLAIMS if name == "canasta" else CLAIMS_OF[name].keys() - IN_BOTH.keys()
    assert len((hints + faults).keys() & own) > (0.8 if name == "canasta" else 0.7) * len(own)


@pytest.mark.parametrize("name", CLAIMS_OF)
def test_few_reasons_are_generic(name):
    for counted in reasons_given(name):
        print(counted[GENERIC], "generic of", counted.total() - counted["discards"])
        assert counted[GENERIC] < 0.1 * counted["discards"]


def test_the_checks_can_fail():
    at, _ = next(positions(0))
    at.good = Move(MELD)
    claim, values = claim_of("Player 1 has thrown 9s too", "Player 1")
    assert not CLAIMS[claim](at, *values)


LONGEST = {
    "them": "Player 1",
    "cards_in_words": "100 cards",
    "book": "canasta",
    "opens": ", and opens",
}
LONGEST |= {
    "rank": "wilds",
    "card_name(table.top)": "joker",
    "card_name": "10",
    "special[1]": "Miami pairs",
}


def at_its_longest(part):
    if isinstance(part, ast.Constant):
        return part.value
    return next((text for name, text in LONGEST.items() if name in ast.unparse(part)), "2500")


@pytest.mark.parametrize(
    "path", sorted(SOURCE.glob("engine/**/reasons.py")), ids=lambda p: p.parts[-3]
)
def test_even_a_rare_reason_fits_two_lines(path):
    returns = (
        node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Return)
    )
    texts = [
        "".join(map(at_its_longest, node.values)) if isinstance(node, ast.JoinedStr) else node.value
        for statement in returns
        for node in ast.walk(statement)
        if isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", 0), str)
    ]
    assert len(texts) > 10 and not [text for text in texts if len(wrap(text)) > 2]
