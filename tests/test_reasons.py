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
from engine.bots.principles import ready_book
from engine.cards import (
    BLACK_THREE,
    HOLDABLE,
    PER_PACK,
    RED_THREE,
    WILDS,
    card_name,
    is_wild,
)
from engine.game import hand_scores
from engine.games import load_coach, load_principles, load_reasons
from engine.moves import DISCARD, DRAW, MELD, TAKE, THREE, Move
from tests.playing import GAME_NAMES, deal_at, moves_of, random_game
from tools import SOURCE
from tools.players import bot_named
from ui.coach.hint import worded
from ui.page import wrap

RANKS = {card_name(card): card for card in HOLDABLE} | {"wild": WILDS}
GENERIC = "No rule says why, but the coach prefers Rs"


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
    rivals = [seat for seat in range(at.rules.players) if seat % at.rules.sides != at.side]
    return sum(sum(at.deal.hands[seat]) + len(at.deal.aside[seat]) for seat in rivals)


def taken(at):
    return at.deal.pile()[-(getattr(at.rules, "take", 0) or at.pile) :]


def take(at):
    return at.bad or load_reasons(at.rules.game).ways(at.view)


def passed(at):
    """The meld or take that is not to be made."""
    if at.bad and at.bad.action in (TAKE, MELD):
        return at.bad
    return load_reasons(at.rules.game).ways(at.view) or ready_book(at.view)


def score(at, move):
    return sum(at.view.after(move).melds.score_items())


def pairs(hand):
    return sum(count > 1 for count in hand[1:WILDS])


def kept(at, move):
    hand = bytearray(at.hand) if move.action == DISCARD else at.view.after(move).hand
    if move.action == DISCARD:
        hand[move.card] -= 1
    return hand


def of_a_discard(holds):
    """A claim about the card to discard, which must be false of any other that was discarded."""
    return lambda at, *values: (
        values[:1] in ((), (at.good.card,))
        and holds(at, at.good.card, *values[1:])
        and not (at.bad and at.bad.action == DISCARD and holds(at, at.bad.card, *values[1:]))
    )


def of_the_fault(holds):
    """A claim about the card that was discarded, which must be false of the better one."""
    return lambda at, *values: (
        values[:1] in ((), (at.bad.card,))
        and holds(at, at.bad.card)
        and not holds(at, at.good.card)
    )


def is_black(_, card):
    return card == BLACK_THREE


def is_natural(card):
    return BLACK_THREE < card < WILDS


# A reason, with R for a rank, N for a number and W for what is passed over; and what must hold.
# `at.good` is the move that is advised, and `at.bad` the one that is faulted, if any.
CLAIMS = {
    "That goes out, and earns the bonus": lambda at: after(at, at.good).table.went_out == at.seat,
    "Going out should win the game": lambda at: likely_winner(at, at.good) == at.side,
    "Going out would lose the game": lambda at: (
        likely_winner(at, passed(at)) not in (None, at.side)
    ),
    "Go out: they still hold N cards": lambda at, n: (
        at.view.goes_out(at.good) and n == rivals_cards(at)
    ),
    "Stay in to score more: N in stock": lambda at, n: (
        n == at.table.stock_size and at.view.goes_out(passed(at))
    ),
    "A wild spoils a natural canasta": lambda at: at.ours.spoilt_by(at.bad),
    "Taking spends a wild on N cards": lambda at, n: n == len(taken(at)) and wilds(take(at)),
    "N cards in hand delay going out": lambda at, n: n == at.view.cards_left_after(take(at)),
    "Save your Rs for a bigger pile": lambda at, r: r == at.table.top and at.hand[r],
    "Let the pile grow from N cards": lambda at, n: n == at.pile,
    "No take: you lack a pair of Rs": lambda at, r: r == at.table.top and at.hand[r] < 2,
    "A take can't open with N": lambda at, n: n == at.view.minimum() and not take(at),
    "A take would leave no legal play": lambda at: not take(at),
    "The pile is empty": lambda at: not at.pile,
    "A wild stops the pile": lambda at: is_wild(at.good.card) or is_wild(at.table.top),
    "A black 3 stops the pile": lambda at: at.table.top == BLACK_THREE,
    "Safe: no one can take a black 3": of_a_discard(is_black),
    "A 3 stops the pile": lambda at: at.table.top in (BLACK_THREE, RED_THREE),
    "Can't take a N-card pile": lambda at, n: at.pile == n and not at.rules.take_single,
    "N cards can't take N cards": lambda at, held, n: (sum(at.hand), at.pile) == (held, n),
    "Open before you take": lambda at: at.rules.open_first and not at.ours.opened,
    "Rs are closed": lambda at, r: r == at.table.top and 7 in (at.ours.size[r], at.theirs.size[r]),
    "No room for 3 more Rs": lambda at, r: r == at.table.top and at.ours.size[r] > 4,
    "With no stock, you must": lambda at: at.deal.refusal(Move(DRAW)),
    "This canasta adds N to your score": lambda at, n: (
        gains_canasta(at, at.good) and n == score(at, at.good) - sum(at.ours.score_items())
    ),
    "It brings N cards; a draw brings N": lambda at, n, drawn: (
        len(taken(at)) == n > drawn == at.rules.draw
    ),
    "Its top card is a sure meld": lambda at: at.good.action == TAKE,
    "It opens, and brings N cards": lambda at, n: n == len(taken(at)) and not at.ours.opened,
    "It is your last turn: bank N": lambda at, n: (
        at.table.stock_size < 12 and n == at.good.points(at.rules.values_of_cards)
    ),
    "Once open, you can take piles more easily": lambda at: not at.ours.opened,
    "Cards on a canasta are safe points": lambda at: (
        at.view.after(at.good).melds.size[at.good.groups[0][0]] >= 7
    ),
    "Then your partner can add Rs": lambda at, r: (
        at.rules.has_partners and at.view.after(at.good).melds.size[r] and not at.ours.size[r]
    ),
    "The Rs are then N from a canasta": lambda at, r, n: (
        at.view.after(at.good).melds.size[r] + n == 7
    ),
    "W can wait: guard the pile": lambda at: passed(at) and is_wild(at.good.card),
    "W can wait: it costs a wild": lambda at: wilds(passed(at)) and not is_wild(at.good.card),
    "Keep the wild to finish a canasta": lambda at: wilds(at.bad) and not gains_canasta(at, at.bad),
    "Wait: a canasta with no wild pays more": lambda at: (
        wilds(passed(at)) and at.view.after(passed(at)).melds.canastas > at.ours.canastas
    ),
    "W costs a pair for the pile": lambda at: pairs(kept(at, passed(at))) < pairs(at.hand),
    "W can wait: keep a long hand": lambda at: at.view.after(passed(at)).melds.canastas,
    "W costs a spare discard": lambda at: kept(at, passed(at))[passed(at).groups[0][0]],
    "Keep the R: a pair can take the pile": lambda at, r: at.hand[r] == 1 and at.good.card != r,
    "If you meld it, another card must go": lambda at: (
        at.bad.size() == 1 and not kept(at, at.bad)[at.good.card]
    ),
    "It scores N, not N": lambda at, *both: both == (score(at, at.good), score(at, at.bad)),
    "Wilds kept: N, not N": lambda at, *both: (
        both == tuple(sum(kept(at, move)[WILDS:RED_THREE]) for move in (at.good, at.bad))
    ),
    "Pairs take piles: keep N, not N": lambda at, *both: (
        both == (pairs(kept(at, at.good)), pairs(kept(at, at.bad)))
    ),
    "Cards left in hand: N, not N": lambda at, *both: (
        both == (at.view.cards_left_after(at.good), at.view.cards_left_after(at.bad))
    ),
    "They can't hold two Rs": lambda at, r: r == at.good.card and at.their_hand[r] < 2,
    "They left Rs, so may lack a pair": lambda at, r: r == at.good.card and at.passed[at.next, r],
    "They threw Rs, so may lack a pair": lambda at, r: r == at.good.card and at.threw[at.next, r],
    "They picked up a pair of Rs": lambda at, r: (
        r == at.bad.card and min(at.took[at.next, r], at.their_hand[r]) >= 2
    ),
    "Their meld of Rs takes the pile": of_the_fault(
        lambda at, card: is_natural(card) and at.theirs.size[card] and not at.table.frozen
    ),
    "Keep the wild for a canasta": of_the_fault(lambda _, card: is_wild(card)),
    "Keep the 3 to stop a bigger pile": of_the_fault(is_black),
    "Your meld of Rs needs it": of_the_fault(
        lambda at, card: is_natural(card) and 0 < at.ours.size[card] < 7
    ),
    "A lone R can't meld or take a pile": of_a_discard(
        lambda at, card: is_natural(card) and (at.hand[card], at.ours.size[card]) == (1, 0)
    ),
    "Bait: if one comes back, you can take": of_a_discard(
        lambda at, card: is_natural(card) and at.hand[card] > 2
    ),
    "Small risk: they win N cards at most": lambda at, n: n == at.pile + 1,
    "Your safest: just N Rs are unseen": lambda at, n, r: (
        (n, r) == (unseen(at, r), at.good.card)
        and all(unseen(at, rank) >= n for rank in range(1, WILDS) if at.hand[rank])
    ),
    "Worth a risk, to keep your other ranks": lambda at: any(
        at.hand[rank] and unseen(at, rank) < unseen(at, at.good.card) for rank in range(1, WILDS)
    ),
    "Safer: N of the Rs are unseen, and N Rs": lambda at, few, r, many, other: (
        unseen(at, r) == few < many == unseen(at, other)
    ),
    "You hold more Rs than Rs": lambda at, one, other: at.hand[one] > at.hand[other],
    "You have more Rs to spare than Rs": lambda at, one, other: at.hand[one] > at.hand[other],
    "Rs are worth more than Rs": lambda at, one, other: (
        at.rules.values_of_cards[one] > at.rules.values_of_cards[other]
    ),
    "The hand ends: shed the dearer card": lambda at: at.table.stock_size < at.rules.draw,
    "Frozen, the pile needs a pair": of_a_discard(lambda at, card: is_wild(card)),
    "A wild guards these N cards": lambda at, n: is_wild(at.good.card) and n == at.pile + 1,
    "3s in the pile's N cards: N": lambda at, n, threes: (
        (n, threes) == (len(taken(at)), sum(card % RED_THREE == 0 for card in taken(at)))
    ),
    "The pile brings only N cards": lambda at, n: n == len(taken(at)) <= 2,
    "The pile's N cards delay your foot": lambda at, n: (
        n == len(taken(at)) and at.deal.aside[at.seat]
    ),
    "That gets you to your foot": lambda at: at.deal.aside[at.seat] and sum(kept(at, at.good)) < 2,
    "Opening brings your foot nearer": lambda at: not at.ours.opened,
    "Caught, a red 3 costs N": lambda at, n: (at.good.card, n) == (RED_THREE, at.rules.red_cost),
    "Caught, a black 3 costs N": lambda at, n: (at.good.card, n) == (0, at.rules.black_cost),
    "A 3 makes no meld, and stops the pile": of_a_discard(is_black),
    "Only a pair of wilds can take it": lambda at: is_wild(at.good.card) and at.rules.wild_books,
    "Clean 7s are worth N": lambda at, n: (card_name(at.bad.card), n) == ("7", at.rules.sevens),
    "Pairs scores N": lambda at, n: hand_scores(after(at, at.good))[at.side] == n,
    "A kept 3 bars any opening": lambda at: at.good.action == THREE,
    "A kept 3 may make a straight": lambda at: at.bad.action == THREE,
    "With the pile you hold three Rs": lambda at, r: at.hand[r] < 3 <= kept(at, take(at))[r],
    "A short meld of Rs costs N": lambda at, r, n: at.view.after(passed(at)).melds.stake(r) == -n,
    "Opening earns extra cards: a talon": lambda at: (
        not at.ours.opened and at.table.stock_size >= 9
    ),
    "Your talon waits": lambda at: after(at, at.good).aside[at.seat],
    "You hold only wilds": lambda at: not any(at.hand[1:WILDS]),
    "Three Rs in hand cost 1500": lambda at, r: card_name(r) in "7A" and at.hand[r] > 2,
    "They can't meld three more Rs": lambda at, r: (
        at.table.is_closed(1 - at.side, r) or at.theirs.size[r] > 4
    ),
    GENERIC: lambda at, r: r == at.good.card,
    "It builds on other ranks": lambda at: at.good.groups != at.bad.groups,
}


def claim_of(reason):
    plain = re.sub(r"\b1 card\b", "1 cards", reason.replace("book", "canasta"))
    plain = re.sub(r"^[A-Z][\w ]+ (?=scores \d{4}$)", "Pairs ", plain)
    plain = re.sub(r"^(Opening|Melding \w+|The canasta) (?=can wait|costs|spends)", "W ", plain)
    for claim in CLAIMS:
        slots = re.findall(r"\b(R|N)s?\b", claim)
        pattern = re.sub(r"\bN\b", r"(-?\\d+)", re.sub(r"\bR(?=s?\b)", r"(\\w+?)", claim))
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
    coach, reasons, principles = load_coach(name), load_reasons(name), load_principles(name)
    for seed in range(14 if name == "hand_and_foot" else 45):
        for at, move in positions(seed, name):
            hint = bot_named(name, "expert")(at.deal.view())
            told = [(hints, hint, None, reasons.reason_for(at.view, hint))]
            assert len(wrap(worded(hint, told[0][-1]))) <= 2, told
            lost, better = coach.price(at.view, move)
            if grade_of(lost) != FINE:
                assert not at.deal.refusal(better)
                told.append((faults, better, move, reasons.reason_against(at.view, move, better)))
            for counted, at.good, at.bad, reason in told:
                assert len(wrap(reason)) <= 2, reason
                if reason in principles.PRINCIPLES:
                    claim, number = "a principle", principles.PRINCIPLES.index(reason)
                    breaks = [number in principles.broken(at.view, each) for each in (move, better)]
                    assert breaks == [True, False]
                else:
                    claim, values = claim_of(reason)
                    assert CLAIMS[claim](at, *values), (seed, reason)
                counted[claim] += 1
    return hints, faults


@pytest.mark.parametrize("name", GAME_NAMES)
def test_every_reason_is_true_and_fits_two_lines_and_few_are_generic(name):
    hints, faults = reasons_given(name)
    assert len(hints) > 20 and faults["a principle"] > 5
    assert faults[GENERIC] < 0.05 * faults.total()


def test_most_of_the_checks_are_used():
    used = {claim for name in GAME_NAMES for counted in reasons_given(name) for claim in counted}
    assert len(used) > 0.75 * len(CLAIMS)


def test_the_checks_can_fail():
    at, _ = next(positions(0))
    at.good = Move(DISCARD, card=RANKS["9"])
    claim, values = claim_of("They threw 9s, so may lack a pair")
    assert not CLAIMS[claim](at, *values)


@pytest.mark.parametrize(
    ("hand", "melds", "word"), [("AAAA5589", "", "Opening"), ("K2558", "KKKKK", "canasta")]
)
def test_a_hint_that_passes_over_an_opening_or_a_canasta_says_so(hand, melds, word):
    deal = deal_at([hand, "78"], melds=[melds, ""])
    deal.play(Move(DRAW))
    assert word in load_reasons("canasta").reason_for(deal.view(), Move(DISCARD, card=RANKS["8"]))


LONGEST = {
    "cards_in_words": "100 cards",
    "what": "Melding wilds",
    "book": "canasta",
    "draw": "2",
    "guarded": "100 cards",
    "stock": "100 cards",
    "card_name(top)": "joker",
    "special[1]": "Miami pairs",
    "rank": "10s",
    "ours": "jokers",
    "theirs": "jokers",
    "name": "10",
    "unseen": "28",
    "short": "4",
}


def at_its_longest(part):
    if isinstance(part, ast.Constant):
        return part.value
    return next((text for name, text in LONGEST.items() if name in ast.unparse(part)), "2500")


@pytest.mark.parametrize(
    "path", sorted(SOURCE.glob("engine/**/reasons.py")), ids=lambda p: p.parts[-3]
)
def test_even_a_rare_reason_fits_two_lines_after_the_moves_name(path):
    tree = ast.parse(path.read_text())
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    texts = [
        "".join(map(at_its_longest, node.values)) if isinstance(node, ast.JoinedStr) else node.value
        for node in ast.walk(tree)
        if node not in docstrings
        if isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", 0), str)
    ]
    hints = [text for text in texts if not text.startswith(("Safer", "No rule", "You have more"))]
    assert len(texts) > 10 and not [text for text in texts if len(wrap(text)) > 2]
    assert not [text for text in hints if len(wrap("Drop 10. " + text)) > 2]


def test_a_hint_that_throws_a_wild_does_not_say_to_keep_it():
    deal = deal_at(["AA22589", "78"])
    deal.play(Move(DRAW))
    reason = load_reasons("canasta").reason_for(deal.view(), Move(DISCARD, card=RANKS["2"]))
    assert reason == "Opening can wait: guard the pile"
