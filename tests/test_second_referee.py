"""The engine and its plans against a referee written apart from them, at the edges of play."""

import json
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

import pytest

from engine.cards import KINDS
from engine.games.canasta.plans import way_out, way_to_open, way_to_take
from engine.games.canasta.position import read_position
from engine.games.canasta.rules import Rules
from engine.notation import format_move, parse_move
from tests import second_referee
from tests.refereeing import Cards
from tests.second_referee import NATURALS, WILDS, IllegalMoveError, Table, is_meld, rank_of
from tools import protocol

CASES = json.loads((Path(__file__).parent / "data" / "rules-cases.json").read_text())
TABLES = [(2, 2), (3, 3), (4, 2), (6, 2), (6, 3)]
TOTALS = [-5, 0, 0, 1495, 1500, 2995, 3000, 6995, 7000, 7000]
GARBLED = ["", "meld", "discard", "discard r", "draw K", "meld K:", "meld K:K K:K", "take 2:22"]
ENDINGS = {"out", "concealed", "last discard", "nothing drawn"}
REFUSALS = {
    "black threes",
    "frozen",
    "minimum",
    "must meld",
    "must take",
    "no claim",
    "no meld",
    "not held",
    "out of order",
    "over",
    "single card",
    "stopped pile",
    "stranded",
    "unreadable",
}
FEATS = {
    "black threes melded",
    "concealed beside a partner",
    "frozen pile taken",
    "last card must be melded",
    "minimum waived",
    "out without a discard",
    "red three taken",
    "taken with a wild",
}


# Random positions


class Dealer(Cards):
    """Hands out cards, mostly of a few ranks so that they match."""

    def __init__(self, rng, players):
        super().__init__(3 if players == 6 else 2)
        self.rng = rng
        self.ranks = rng.sample(NATURALS, 3)

    def some(self, count, extra=""):
        kinds = "".join(self.ranks) * 3 + "2*b" + self.rng.choice(NATURALS) + extra
        return self.give(self.rng.choices(kinds, k=count))

    def wilds(self, count):
        return self.give(self.rng.choices("22*", k=count))

    def any_card(self):
        return self.give(self.rng.choice([card for card in NATURALS if self.left[card]]))

    def melds(self, ranks):
        melds = []
        for rank in ranks:
            size = self.rng.choice([3, 4, 5, 5, 6, 6, 7, 7, 7, 8])
            wilds = min(self.rng.choice([0, 0, 1, 2, 3]), size - 2)
            meld = self.give(rank * (size - wilds)) + self.wilds(wilds)
            if is_meld(rank, meld):
                melds.append(meld)
        return " ".join(melds)

    def hand(self, opened):
        rng = self.rng
        if opened and rng.random() < 0.6:
            return self.some(rng.choice([1, 1, 2, 3, 4])) or self.any_card()
        lengths = rng.choices([1, 2, 2, 3, 3, 4], k=rng.randint(1, 2 if opened else 3))
        if rng.random() < 0.5:  # within reach of going out concealed
            lengths = rng.choices([4, 5, 6, 7], k=rng.choice([1, 1, 2]))
        runs = "".join(rank * length for rank, length in zip(self.ranks, lengths, strict=False))
        threes = "b" * rng.choice([0, 0, 0, 0, 0, 1, 3, 4])
        hand = self.give(runs + threes) + self.wilds(rng.choice([0, 0, 1, 1, 2, 3]))
        return hand or self.any_card()


def random_rules(rng, players, sides):
    rules = {"preset": rng.choice(["badge", "classic"]), "players": players, "sides": sides}
    choices = dict.fromkeys((*second_referee.SWITCHES, "must_discard"), (False, True))
    for option, values in (choices | {"draw": (1, 2), "canastas": (1, 1, 2)}).items():
        if rng.random() < 0.4:
            rules[option] = rng.choice(values)
    return rules


def random_start(rng, players, sides):
    dealer, turn = Dealer(rng, players), rng.randrange(players)
    hands, melds = [""] * players, [""] * sides
    if rng.random() < 0.6:
        ranks = dict.fromkeys(dealer.ranks + rng.sample(NATURALS, 2))
        melds[turn % sides] = dealer.melds(rng.sample(list(ranks), rng.randint(1, 3)))
    hands[turn] = dealer.hand(melds[turn % sides])
    pile = dealer.some(rng.choice([0, 0, 1, 1, 1, 2]), "r")
    pile += dealer.give(dealer.ranks[0]) if rng.random() < 0.5 else dealer.some(1)
    stock = dealer.some(rng.choice([0, 1, 1, 2, 3, 6]), "rr")
    for side in range(sides):
        if side != turn % sides and rng.random() < 0.6:
            melds[side] = dealer.melds(rng.sample(NATURALS, rng.randint(1, 2)))
    red_threes = [0] * sides
    red_threes[rng.randrange(sides)] = len(dealer.give("r" * rng.randint(0, 6)))
    position = {
        "turn": turn,
        "totals": rng.choices(TOTALS, k=sides),
        "hands": [hand or dealer.some(rng.randint(0, 3)) + dealer.any_card() for hand in hands],
        "melds": melds,
        "red_threes": red_threes,
        "pile": "" if pile.endswith("r") else pile,
        "stock": stock,
    }
    if players > sides and rng.random() < 0.7:
        teams = [range(side, players, sides) for side in range(sides) if melds[side]]
        position["melded"] = [rng.choice(team) for team in teams]
    return {"rules": random_rules(rng, players, sides), "position": position}


def random_starts(seed, count):
    rng = Random(seed)
    return [random_start(rng, *rng.choice(TABLES)) for _ in range(count)]


# Moves


def written(verb, groups):
    return " ".join([verb] + [f"{rank}:{cards}" for rank, cards in groups.items() if cards])


def random_laying(rng, table):
    """A meld or take that is often legal, and otherwise wrong by a card or two."""
    cards = rng.sample(table.hand, len(table.hand))[rng.choice([0, 0, 0, 1, 1, 2, 3]) :]
    if rng.random() < 0.05:
        cards.append(rng.choice(NATURALS + "2*b"))
    top = "" if table.began_with else table.pile[-1:]
    groups = {rank: "" for rank in [*table.ours, *top, *cards] if rank not in WILDS}
    for rank in list(groups):
        groups[rank] = rank * cards.count(rank)
        lone = len(groups[rank] + table.ours.get(rank, "")) + (rank == top) < 2
        if rng.random() < (0.9 if lone else 0.1):
            del groups[rank]
    for card in cards:
        if groups and (card in WILDS or rng.random() < 0.01):
            short = [rank for rank in groups if len(groups[rank]) + (rank == top) == 2]
            groups[rng.choice(short or list(groups))] += card
    return written("meld" if table.began_with else "take", groups)


def random_move(rng, table):
    luck = rng.random()
    discard = "discard " + rng.choice(table.hand or "K")
    if luck < 0.05:
        return rng.choice([*GARBLED, "draw", "take", discard])
    if luck < 0.65:
        return random_laying(rng, table)
    return discard if table.began_with else rng.choice(["draw", "draw", "take"])


def every_grouping(table, ranks, twos, jokers):
    """Each way to lay cards of the hand on `ranks` that leaves well-formed melds."""
    if not ranks:
        yield {}
        return
    rank, *others = ranks
    there = table.ours.get(rank, "")
    if not table.began_with and table.pile.endswith(rank):
        there += rank
    for own, two, joker in product(
        range(table.hand.count(rank) + 1), range(twos + 1), range(jokers + 1)
    ):
        cards = rank * own + "2" * two + "*" * joker
        if not cards or is_meld(rank, there + cards):
            for groups in every_grouping(table, others, twos - two, jokers - joker):
                yield {rank: cards} | groups


def legal_moves(table):
    """Every legal move, with the table that it leads to."""
    hand = table.hand
    ranks = sorted({*hand, *table.ours} - set(WILDS))
    verb = "meld" if table.began_with else "take"
    groupings = every_grouping(table, ranks, hand.count("2"), hand.count("*"))
    moves = ["draw"] + [f"discard {card}" for card in sorted(set(hand))]
    for move in moves + [written(verb, groups) for groups in groupings]:
        try:
            yield move, table.after(move)
        except IllegalMoveError:
            continue


def lays_cards(move):
    return move.startswith(("meld", "take"))


# The engine


def outcome(answer):
    """An answer without what the protocol leaves free."""
    position = dict(answer["position"])
    position["hands"] = ["".join(sorted(hand)) for hand in position["hands"]]
    position["melds"] = [
        {rank_of(meld): "".join(sorted(meld)) for meld in melds.split()}
        for melds in position["melds"]
    ]
    return {"accepted": answer["accepted"], "scores": answer["scores"], **position}


def assert_same_answer(start, moves):
    request = start | {"moves": moves}
    got = protocol.answer(request)
    assert "error" not in got, (got, json.dumps(request))
    assert outcome(got) == outcome(second_referee.answer(request)), json.dumps(request)


def planned(plan, start, moves):
    """What the plan proposes after `moves`, knowing the buried cards too."""
    options = dict(start["rules"])
    rules = Rules(options.pop("preset"), options.pop("players"), options.pop("sides"))
    for name, value in options.items():
        rules.change(name, value)
    deal = read_position(rules, start["position"])
    for move in moves:
        deal.play(parse_move(move))
    view = deal.view()
    view.pile = bytearray(map(deal.pile().count, range(KINDS)))
    move = plan(view)
    return move and format_move(move)


def check_plan(plan, starts, moves, wanted):
    """Holds the plan to brute force. Counts the starts with a wanted laying, and those without."""
    exists = Counter()
    for start in starts:
        table = Table(**start)
        for move in moves:
            table = table.after(move) if table and table.allows(move) else None
        if not table or table.ending:
            continue
        ways = (move for move, after in legal_moves(table) if lays_cards(move) and wanted(after))
        way = next(ways, None)
        found = planned(plan, start, moves)
        request = json.dumps(start | {"moves": [*moves, found or way]})
        if found:
            assert table.allows(found) and wanted(table.after(found)), f"unsound: {request}"
        else:
            assert not way, f"missed: {request}"
        exists[bool(way)] += 1
    return exists[True], exists[False]


def unopened(starts):
    return [start for start in starts if not Table(**start).ours]


def feats(before, move, after):
    """The rarer things that a legal move does."""
    laid, took = lays_cards(move), move.startswith("take")
    top = before.pile[-1:]
    value = second_referee.points("".join(after.ours.values()))
    happened = {
        "out without a discard": laid and not after.hand,
        "last card must be melded": laid
        and len(after.hand) == 1
        and not after.has_canastas(after.ours),
        "black threes melded": "b:" in move,
        "minimum waived": laid and not before.ours and value < before.minimum(),
        "concealed beside a partner": after.ending == "concealed" and after.melds_before,
        "frozen pile taken": took and before.frozen(),
        "red three taken": took and "r" in before.pile,
        "taken with a wild": took and top not in before.ours and after.ours[top].count(top) == 2,
    }
    return [name for name, did in happened.items() if did]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_second_referee_passes_the_worked_case(case):
    answer = second_referee.answer(case["request"])
    assert (answer["accepted"], answer["scores"]) == (case["accepted"], case["scores"])
    assert case.get("position", {}).items() <= answer["position"].items()


def test_the_engine_answers_as_the_second_referee_does():
    rng, seen, tables = Random(1), Counter(), set()
    for start in random_starts(1, 1800):
        table, moves = Table(**start), []
        for _ in range(12):
            move = random_move(rng, table)
            try:
                after = table.after(move)
            except IllegalMoveError as error:
                seen[str(error)] += 1
                assert_same_answer(start, [*moves, move, "draw"])
                if table.ending:
                    break
            else:
                seen.update(feats(table, move, after))
                table, moves = after, [*moves, move]
        assert_same_answer(start, moves)
        if table.ending:
            tables.add((len(table.hands), table.sides, table.ending))
    assert tables == {(*size, ending) for size in TABLES for ending in ENDINGS}
    assert set(seen) >= REFUSALS | FEATS


def test_way_out_finds_a_way_whenever_one_exists():
    counts = check_plan(way_out, random_starts(2, 1000), ["draw"], lambda end: len(end.hand) < 2)
    assert min(counts) > 100


@pytest.mark.parametrize("moves", [["draw"], []], ids=["after a draw", "by taking"])
def test_way_to_open_finds_an_opening_whenever_one_keeps_two_cards(moves):
    starts = unopened(random_starts(3, 1500))
    if not moves:  # it leaves to its caller whether a pair can take the pile at all
        starts = [start for start in starts if holds_the_pair(Table(**start))]
    assert min(check_plan(way_to_open, starts, moves, lambda end: len(end.hand) >= 2)) > 30


def holds_the_pair(table):
    top = table.pile[-1:]
    enough = len(table.pile) > (0 if table.rules["take_single"] else 1)
    return enough and top in NATURALS and table.hand.count(top) >= 2


def test_way_to_take_finds_a_take_whenever_one_exists():
    assert min(check_plan(way_to_take, random_starts(4, 1500), [], lambda _: True)) > 100


@pytest.mark.parametrize(("hand", "pile"), [("AAAAA", "AA"), ("AAAAA", "2A"), ("444**", "44")])
def test_way_to_take_counts_on_a_buried_card_to_complete_the_canasta(hand, pile):
    """Rare among the random starts: the opening needs the whole hand."""
    start = {
        "rules": {"preset": "classic", "players": 4, "sides": 2},
        "position": {"hands": [hand, *"789"], "pile": pile, "stock": "5", "totals": [3000, 0]},
    }
    assert check_plan(way_to_take, [start], [], lambda _: True) == (1, 0)


def test_no_legal_move_leaves_a_player_without_one():
    """Only a last card can strand its holder: with two, either may be discarded."""
    last_cards = Counter()
    for start in random_starts(5, 900):
        table = Table(**start)
        pending = [([], table)] if len(table.hand) <= 6 else []
        while pending:
            moves, table = pending.pop()
            onward = list(legal_moves(table))
            assert onward, json.dumps(start | {"moves": moves})
            if moves and len(table.hand) == 1:
                last_cards[onward[0][0].split()[0]] += 1
                assert_same_answer(start, [*moves, onward[0][0]])
            pending += [
                ([*moves, move], after)
                for move, after in onward
                if after.began_with and not after.ending and (not moves or len(after.hand) == 1)
            ]
    assert min(last_cards["meld"], last_cards["discard"]) > 10
