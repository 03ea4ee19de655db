"""Hand and Foot: the engine against a referee written apart from it, at the edges of play."""

from collections import Counter
from random import Random

import pytest

from tests.refereeing import (
    GARBLED,
    PACK,
    Cards,
    contrived_play,
    differences,
    engine_outcome,
    fresh_play,
    replayed,
    slip,
    worked_cases,
    written,
)
from tests.second_referee import NATURALS, WILDS, IllegalMoveError, wilds
from tests.second_referee_foot import PRESET, Table, books, check_meld, rank_of
from tools import protocol

TABLES = [(2, 2), (3, 3), (4, 2), (6, 2), (6, 3)]
SWITCHES = ["closed", "wild_books", "more_wilds", "red_fine", "must_discard", "open_first"]
RANGES = {"deal": (11, 15), "deals": (1, 6), "take": (0, 7), "clean": (0, 5), "dirty": (0, 5)}
CHOICES = {f"open_{hand}": range(30, 255, 5) for hand in (1, 2, 3, 4)} | {
    "fives": (7, 8, 9),
    "red_cost": (100, 200, 300, 400, 500),
    "black_cost": (0, 5, 50, 100, 200, 300, 500),
    "target": (0, 5000, 50000),
    "sevens": (500, 1000, 1500, 3000, 5000),
}
ENDINGS = {"out", "short stock", "no replacement"}
REFUSALS = {
    "open first",
    "clean books",
    "dirty books",
    "empty pile",
    "four wilds",
    "minimum",
    "must discard",
    "named twice",
    "no meld",
    "no pair",
    "no wild books",
    "not held",
    "out of order",
    "over",
    "partner's foot",
    "past seven",
    "three on top",
    "too few naturals",
    "too short",
    "unreadable",
    "wild book",
    "wild on top",
}


def random_rules(rng):
    players, sides = rng.choice(TABLES)
    rules = {"preset": "hand-and-foot", "players": players, "sides": sides}
    rules |= {option: rng.random() < 0.5 for option in SWITCHES if rng.random() < 0.7}
    rules |= {option: rng.randint(*ends) for option, ends in RANGES.items() if rng.random() < 0.5}
    rules |= {option: rng.choice(each) for option, each in CHOICES.items() if rng.random() < 0.5}
    if rng.random() < 0.7:  # few books, so that hands end by going out
        rules |= {"clean": rng.randint(0, 1), "dirty": rng.randint(0, 1)}
    return rules


def random_melds(rng, rules, cards, ranks):
    """About the books that going out needs, and melds that the hand can add to."""
    shapes = [(rng.choice(NATURALS), 7, 0) for _ in range(rules["clean"])]
    shapes += [(rng.choice(NATURALS), 7, rng.randint(1, 2)) for _ in range(rules["dirty"])]
    shapes = [shape for shape in [*shapes, ("W", 7, 7)] if rng.random() < 0.85]
    for rank in [*ranks, "W"]:
        size = rng.choice([3, 4, 5, 5, 6, 6, 7, 9])
        if rng.random() < 0.6:
            shapes.append((rank, size, size if rank == "W" else rng.choice([0, 0, 1, 2, 3])))
    melds = []
    for rank, size, wild in rng.sample(shapes, len(shapes)):
        meld = rank * (size - wild) + "".join(rng.choices("22*", k=wild))
        try:
            check_meld(rules, rank, meld)
        except IllegalMoveError:
            continue
        same = [other for other in [*melds, meld] if rank_of(other) == rank]
        if cards.has(meld) and sum(len(each) < 7 or not rules["closed"] for each in same) <= 1:
            melds.append(cards.give(meld))
    return " ".join(melds)


def random_start(rng):
    given = random_rules(rng)
    rules, players, sides = PRESET | given, given["players"], given["sides"]
    cards, ranks = Cards(players + 1), rng.sample(NATURALS, 2)
    usual = ranks[0] * 7 + ranks[1] * 3 + "222*b" + rng.choice(NATURALS)
    held = usual + "r" * rules["red_fine"]

    def some(kinds, *counts):
        return cards.give(rng.choices(kinds, k=rng.choice(counts)))

    def filled(dealt, least):
        return dealt + "".join(cards.any_natural(rng) for _ in range(least - len(dealt)))

    melds = [random_melds(rng, rules, cards, ranks) * (rng.random() < 0.8) for _ in range(sides)]
    feet = [
        filled(some(usual + "r" * 8, 2, 2, 3, 5), 2) if rng.random() < 0.35 else ""
        for _ in range(players)
    ]
    position = {
        "turn": rng.randrange(players),
        "totals": rng.choices([-500, 0, 3000, 40000], k=sides),
        "deal_number": rng.choice([1, 1, 2, 3, 4, 9]),
        "pile": some(held, 0, 1, 1, 1, 2, 3, 7, 8, 10),
        "stock": some(usual + "rrr", 0, 1, 2, 2, 3, 4, 6, 9, 14),
        "hands": [filled(some(held, 1, 1, 2, 2, 3, 4, 6, 11), 1) for _ in range(players)],
        "feet": feet,
        "melds": melds,
        "red_threes": [0 if rules["red_fine"] else len(some("r", 0, 1, 4)) for _ in range(sides)],
    }
    if rng.random() < 0.5:
        up = [seat for seat in range(players) if not feet[seat] and rng.random() < 0.7]
        position["played_foot"] = rng.sample(up, len(up))
    if rng.random() < 0.5:
        teams = [range(side, players, sides) for side in range(sides) if melds[side]]
        position["melded"] = [rng.choice(team) for team in teams]
    return {"rules": given, "position": position}


def random_laying(rng, table):
    """A meld or take that is often legal, and otherwise wrong by a card or two."""
    cards = rng.sample(table.hand, len(table.hand))[rng.choice([0, 0, 0, 1, 1, 2]) :]
    top = "" if table.began_with else table.pile[-1:]
    runs = {rank: rank * cards.count(rank) for rank in NATURALS} | {"W": ""}
    needed = rank_of(top) if top else None
    runs = {
        rank: run
        for rank, run in runs.items()
        if rank == needed or ((table.growing(rank) or len(run) >= 3) and rng.random() < 0.85)
    }
    if wilds(cards) >= 3 and rng.random() < 0.4:
        runs.setdefault("W", "")
    for card in cards:
        if card in WILDS and runs and rng.random() < 0.75:
            runs["W" if needed == "W" else rng.choice(list(runs))] += card
    groups = []
    for rank, run in runs.items():
        room = 7 - len(table.growing(rank))
        if table.rules["closed"] and len(run) > room and rng.random() < 0.85:
            groups += [(rank, run[:room]), (rank, run[room:] * (len(run + top) - room >= 3))]
        else:
            groups.append((rank, run))
    if rng.random() < 0.15:
        groups = slip(rng, groups)
    return written("meld" if table.began_with else "take", groups)


def random_move(rng, table):
    luck = rng.random()
    discard = "discard " + rng.choice(table.hand or "K")
    if luck < 0.04:
        return rng.choice([*GARBLED, "three", "show", "discard r", "draw", discard])
    if luck < 0.65 and " " in (laying := random_laying(rng, table)):
        return laying
    return discard if table.began_with else "draw"


def feats(before, move, after):
    """The rarer things that a legal move does."""
    verb, *groups = move.split()
    took, laid = verb == "take", verb in ("take", "meld")
    picked_up = before.foot and not after.feet[before.turn]
    twice = len({group[0] for group in groups}) < len(groups)
    return {
        "foot after a meld": picked_up and verb == "meld",
        "foot after a take": picked_up and took,
        "foot after a discard": picked_up and verb == "discard",
        "red threes in a foot": picked_up and after.red_threes != before.red_threes,
        "a foot ends the hand": picked_up and after.ending,
        "a discard's foot ends the hand": picked_up and after.ending and verb == "discard",
        "played by an empty draw": after.ending == "short stock"
        and after.played_foot != before.played_foot,
        "book finished and next begun": twice and not took,
        "take shared by two melds": twice and took,
        "wild taken": took and before.pile[-1] in WILDS,
        "part of the pile taken": took and after.pile,
        "red three taken": took and after.hand.count("r") > before.hand.count("r"),
        "opened by a take": took and not before.ours,
        "clean book spoilt": laid and books(after.ours)["clean"] < books(before.ours)["clean"],
        "out by a meld": after.ending == "out" and verb == "meld",
        "out by a take": after.ending == "out" and took,
        "out by a discard": after.ending == "out" and verb == "discard",
    }


@pytest.mark.parametrize("case", worked_cases("hand-and-foot"), ids=lambda case: case["name"])
def test_engine_and_referee_pass_the_worked_case(case):
    assert not differences(Table, case)


def test_the_engine_answers_as_the_referee_does_in_contrived_positions():
    seen = contrived_play(Table, random_start, random_move, feats, 1200)
    table = Table(**request())
    rare = set(feats(table, "draw", table))
    assert not (ENDINGS | REFUSALS | rare) - set(seen)


@pytest.mark.parametrize("seed", range(4))
def test_the_engine_answers_as_the_referee_does_through_a_whole_deal(seed):
    assert ENDINGS & set(fresh_play(Table, random_rules, random_move, feats, seed))


def test_a_fresh_deal_has_every_card_in_its_place():
    rng = Random(2)
    for seed in range(200):
        given = random_rules(rng)
        rules, dealt = PRESET | given, engine_outcome({"rules": given, "seed": seed})
        hands, feet, reds = dealt["hands"], dealt["feet"], "r" * sum(dealt["red_threes"])
        everything = "".join(hands + feet) + dealt["pile"] + dealt["stock"] + reds
        assert Counter(everything) == Counter(PACK * (rules["players"] + 1))
        assert [len(cards) for cards in hands + feet] == [rules["deal"]] * 2 * rules["players"]
        assert dealt["pile"] in list(NATURALS + "b")
        assert "r" not in (reds if rules["red_fine"] else "".join(hands))
        assert (dealt["turn"], dealt["deal_number"], dealt["played_foot"]) == (0, 1, [])


def request(rules=None, **position):
    return {
        "rules": {"preset": "hand-and-foot", "players": 2} | (rules or {}),
        "position": {"hands": ["K9", "78"], "pile": "9", "stock": "456"} | position,
    }


def melded(melds, **rules):
    return request(rules, melds=[melds, ""])


IMPOSSIBLE = {
    "an empty hand": request(hands=["K9", ""]),
    "an empty hand above a foot": request(hands=["", "78"], feet=["KK", ""]),
    "a foot of one card": request(feet=["", "K"]),
    "too few feet": request(feet=["KK"]),
    "no card in a foot": request(feet=["KX", ""]),
    "played from a foot that is down": request(feet=["KK", ""], played_foot=[0]),
    "played by no seat": request(played_foot=[2]),
    "deal 0": request(deal_number=0),
    "a deal that is no number": request(deal_number="2"),
    "a red three held": request(hands=["K9", "7r"]),
    "a red three in the pile": request(pile="r9"),
    "a red three laid out though fined": request({"red_fine": True}, red_threes=[0, 1]),
    "seven jokers in three packs": request(feet=["****", "***"]),
    "seven red threes in three packs": request(feet=["rr", ""], red_threes=[3, 2]),
    "thirteen queens in three packs": melded("QQQQQQQ QQQQQQ"),
    "a meld of two": melded("KK"),
    "a wild meld of two": melded("2*"),
    "a meld of two ranks": melded("KKKQ"),
    "black threes melded": melded("bbb"),
    "red threes melded": melded("rrr", red_fine=True),
    "two wilds on three naturals": melded("KKK22"),
    "as many wilds as naturals": melded("KKK222", more_wilds=True),
    "four wilds": melded("KKKKKKKK2222", closed=False),
    "a closed book of eight": melded("KKKKKKKK"),
    "a closed wild book of eight": melded("222222**"),
    "two unfinished melds of a rank": melded("KKK KKKK"),
    "two unfinished wild melds": melded("222 2**"),
    "two open melds of a rank": melded("KKKKKKK KKK", closed=False),
    "a wild meld without wild books": melded("222", wild_books=False),
    "five players": {"rules": {"preset": "hand-and-foot", "players": 5}},
    "four sides": {"rules": {"preset": "hand-and-foot", "players": 4, "sides": 4}},
}
ODD = {
    "red threes in a foot": request(feet=["rr", "rK"]),
    "a foot longer than any dealt": request(feet=["QJT" * 6, ""]),
    "a foot picked up and not played from": request(played_foot=[]),
    "a deal after the last": request({"deals": 1}, deal_number=300),
    "red threes held and thrown": request({"red_fine": True}, hands=["rr", "r"], pile="rr"),
    "red threes of a side with no meld": request(red_threes=[6, 0]),
    "wilds and threes in the pile": request(pile="2b*"),
    "no pile and no stock": request(pile="", stock=""),
    "totals beyond 16 bits": request(totals=[140000, -40000]),
    "books and a meld of one rank": melded("QQQ QQQQQ22 2*QQQQ2", more_wilds=True),
    "two wild books and a meld": melded("2222222 22222** ***"),
    "a wild written first": melded("*KK"),
    "a long open book": melded("QQQQQQQQQQQQ222", closed=False),
    "a long open wild book": melded("222222222222******", closed=False),
}
FOREIGN = {"draw": 2, "canastas": 1, "target": 4500, "play_on": True, "specials": 4, "splash": True}
WRONG_OPTIONS = [
    *[(option, value) for option, (low, high) in RANGES.items() for value in (low - 1, high + 1)],
    *[(option, "yes") for option in PRESET],
    *[(option, each[-1] + 1) for option, each in CHOICES.items()],
    *FOREIGN.items(),
]


@pytest.mark.parametrize("name", IMPOSSIBLE)
def test_an_impossible_position_is_an_error(name):
    assert set(protocol.answer(IMPOSSIBLE[name])) == {"error"}


@pytest.mark.parametrize("name", ODD)
def test_an_odd_position_is_played(name):
    asked = ODD[name] | {"moves": ["draw"]}
    assert engine_outcome(asked) == replayed(Table, asked)


@pytest.mark.parametrize(("option", "value"), WRONG_OPTIONS)
def test_a_wrong_option_is_an_error(option, value):
    assert set(protocol.answer(request({option: value}))) == {"error"}


@pytest.mark.parametrize("preset", ["badge", "classic", "modern"])
def test_other_presets_know_none_of_these_options(preset):
    shared = set() if preset == "modern" else {"deal", "must_discard"}
    for option, value in PRESET.items():
        answer = protocol.answer({"rules": {"preset": preset, option: value}})
        assert ("error" in answer) == (option not in shared), option
