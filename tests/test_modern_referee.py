"""Modern American: the engine against a referee written apart from it, at the edges of play."""

from collections import Counter
from random import Random

import pytest

from tests.refereeing import (
    GARBLED,
    PACK,
    Cards,
    compare,
    contrived_play,
    differences,
    engine_outcome,
    fresh_play,
    replayed,
    slip,
    worked_cases,
    written,
)
from tests.second_referee import NATURALS, WILDS, IllegalMoveError, points, wilds
from tests.second_referee_modern import (
    LEAGUE,
    PRESET,
    Table,
    bonus,
    canastas,
    check_meld,
    rank_of,
    special_hands,
    threes_in,
)
from tools import protocol

SWITCHES = ["rule_of_five", "wild_opening", "splash", "dead_for_both", "finish_first"]
SWITCHES += ["take_talon"]
TOTALS = [-40000, 0, 0, 0, 2995, 3000, 4995, 5000]
ENDINGS = {"out", "empty stock", "last three"}
REFUSALS = {
    "class 1 goes first",
    "class 2 goes first",
    "closed",
    "empty pile",
    "minimum",
    "no clean meld",
    "no meld",
    "no pair",
    "no three",
    "not held",
    "not special",
    "nothing to discard",
    "one natural",
    "out of order",
    "over",
    "past seven",
    "pure aces",
    "rule of five",
    "short wild meld",
    "stranded: finish first",
    "stranded: last card",
    "stranded: wild after melding",
    "three discarded",
    "three held",
    "three wilds",
    "too short",
    "unreadable",
    "wild before a natural",
    "wild in sevens",
    "wild on top",
}
# One hand for each row. Ranks other than sevens and aces stand for any.
SPECIAL = [
    "bAKQJT9876542*",
    "KKQQJJTT998877",
    "77AAKKQQJJTT22",
    "77AAKKQQJJTT**",
    "KKKKQQQQJJJ777",
    "77AAKKQQJJ22**",
    "KKKKQQQAAAJJTT",
    "KKKK222QQQ**JJ",
    "KKKKKQQQQJJJ77",
    "22222****KKKQQ",
    "KKKQQQJJJAAA22",
    "KKKKQQQQJJJJ**",
    "KKKKKQQQQQ2222",
    "KKKKKQQQQQ****",
    "KKKKKQQQQQ22**",
    "KKKKKQQQQ222**",
    "KKKKKQQQQ22222",
]


def random_rules(rng):
    rules = {"preset": rng.choice(["modern", "modern-league"]), "players": rng.choice([2, 4])}
    rules |= {"draw": 2} if rng.random() < 0.3 else {}
    rules |= {option: rng.random() < 0.5 for option in SWITCHES if rng.random() < 0.7}
    return rules | ({"specials": rng.choice([0, 4, 11])} if rng.random() < 0.7 else {})


def random_melds(rng, cards, ranks):
    """Some canastas, and short melds that the hand can add to."""
    shapes = dict.fromkeys(rng.sample(NATURALS + "W", rng.choice([0, 1, 2, 2, 2])), 7)
    shapes |= {rank: rng.randint(3, 7) for rank in [*ranks, "W"] if rng.random() < 0.35}
    melds = []
    for rank, size in shapes.items():
        wild = size if rank == "W" else rng.choice([0, 0, 0, 1, 2])
        wild_cards = rng.choice(["22222222", "2222****", "22222222****"])
        meld = rank * (size - wild) + "".join(rng.sample(wild_cards, wild))
        try:
            check_meld(rank, meld)
        except IllegalMoveError:
            continue
        if cards.has(meld):
            melds.append(cards.give(meld))
    return " ".join(melds)


def random_start(rng):
    rules = random_rules(rng)
    players, cards = rules["players"], Cards(2)
    turn, ranks = rng.randrange(players), rng.sample(NATURALS + "AA7", 3)
    usual = "".join(ranks) * 3 + "22*" + rng.choice(NATURALS)
    hands, melds = [""] * players, ["", ""]

    def some(kinds, *counts):
        return cards.give(rng.choices(kinds, k=rng.choice(counts)))

    if rng.random() < 0.55:
        melds[turn % 2] = random_melds(rng, cards, ranks)
    else:  # within reach of an opening, a splash or going out at once
        lengths = rng.choices([0, 2, 3, 3, 4, 7, 7], k=3)
        hands[turn] = cards.give("".join(map(str.__mul__, ranks, lengths)))
        hands[turn] += some("22*", 0, 0, 1, 2, 3, 4, 7) + some("rb", 0, 0, 0, 1)
    if rng.random() < 0.6:
        melds[1 - turn % 2] = random_melds(rng, cards, ranks)
    pile = some(usual, 0, 0, 1, 1, 1, 2, 4)
    talons = [some(usual + "rb", 0, 0, 0, 3, 4) if melds[s % 2] else "" for s in range(players)]
    for seat in range(players):
        hands[seat] += "" if hands[seat] else some(usual + "rb", 0, 1, 1, 2, 2, 3, 4, 7)
        hands[seat] += "" if hands[seat] or talons[seat] else cards.any_natural(rng)
    stock = some(usual + "rrbb", 0, 1, 2, 3, 4)
    stock += "".join(cards.any_natural(rng) for _ in range(rng.choice([0, 0, 6, 7, 8, 9])))
    position = {
        "turn": turn,
        "totals": rng.choices(TOTALS, k=2),
        "hands": hands,
        "talons": talons,
        "melds": melds,
        "threes": [some("rb", 0, 1, 3, 7) for _ in melds],
        "pile": pile,
        "stock": stock,
    }
    return {"rules": rules, "position": position}


def nearly_special(rng):
    """A start whose draw completes a special hand, or one that is a card or a pair away."""
    hand = rng.choice(SPECIAL)
    plain = NATURALS if rng.random() < 0.2 else "KQJT98654"
    hand = hand.translate(str.maketrans(plain, "".join(rng.sample(plain, len(plain)))))
    if rng.random() < 0.4:
        hand = hand.replace(rng.choice(hand), rng.choice(PACK), rng.choice([1, 2, 2, 5]))
    cards = Cards(2)
    hand = cards.give(rng.sample(hand, 14) + rng.choices(PACK, k=rng.random() < 0.05))
    rules = random_rules(rng) | {"specials": rng.choice([0, 4, 4, 11, 11, 11])}
    position = {
        "melds": [random_melds(rng, cards, "") * (rng.random() < odds) for odds in (0.1, 0.7)],
        "hands": [hand[1:]] + [cards.any_natural(rng) for _ in range(rules["players"] - 1)],
        "threes": [cards.give("rb"), cards.give("rr")],
        "pile": "",
        "stock": hand[0] + cards.any_natural(rng) * (rng.random() < 0.9),
    }
    return {"rules": rules, "position": position}


def random_laying(rng, table):
    """A meld or take that is often legal, and otherwise wrong by a card or two."""
    cards = rng.sample(table.hand, len(table.hand))[rng.choice([0, 0, 1, 1, 1, 2]) :]
    top = "" if table.began_with else table.pile[-1:]
    groups = {}
    for rank in NATURALS:
        there, run = len(table.ours.get(rank, "")), rank * cards.count(rank)
        odds = 0.9 if there or len(run) >= 3 else 0.3 if len(run) == 2 else 0.02
        if rank == top or rng.random() < odds:
            groups[rank] = run if rng.random() < 0.2 else run[: 7 - there - (rank == top)]
    spare = [card for card in cards if card in WILDS]
    if ("W" in table.ours or len(spare) >= 3) and rng.random() < 0.6:
        room = 7 - len(table.ours.get("W", ""))
        groups["W"], spare = "".join(spare[:room]), spare[room:]
    for card in spare:
        short = [rank for rank in groups if len(groups[rank] + table.ours.get(rank, "")) == 2]
        if groups and rng.random() < 0.6:
            groups[rng.choice(short or list(groups))] += card
    laid = slip(rng, groups.items()) if rng.random() < 0.12 else groups.items()
    return written("meld" if table.began_with else "take", laid)


def random_move(rng, table):
    luck = rng.random()
    discard = "discard " + rng.choice(table.hand or "K")
    if luck < 0.05:
        return rng.choice([*GARBLED, "three", "three", "show", "show", "draw", discard])
    if luck < 0.25 and threes_in(table.hand):
        return "three"
    if luck < 0.65 and " " in (laying := random_laying(rng, table)):
        return laying
    return discard if table.began_with else "draw"


def feats(before, move, after):
    """The rarer things that a legal move does."""
    verb, *groups = move.split()
    opened = not before.ours and after.melds[before.side]
    threw, talon = verb == "discard", after.talons[before.turn]
    out = after.ending == "out"
    scored = [meld for melds in after.melds for meld in melds.values()] if after.ending else []
    wild_bonuses = {bonus(meld) for meld in scored if rank_of(meld) == "W"}
    return {
        "three laid before the draw": verb == "three" and not before.began_with,
        "three laid after the draw": verb == "three" and before.began_with,
        "three ends the hand": verb == "three" and after.ending,
        "opened by a take": opened and verb == "take",
        "opened on wilds alone": opened and set(opened) == {"W"},
        "opened with mixed aces": opened and wilds(opened.get("A", "")),
        "splash": opened and points("".join(opened.values())) < before.minimum(),
        "wild added later": before.ours and any(g[0] != "W" and wilds(g[2:]) for g in groups),
        "melded beside their canasta": not threw
        and any(len(before.theirs.get(g[0], "")) == 7 and g[0] != "W" for g in groups),
        "talon of three": threw and len(talon) == 3,
        "talon of four": threw and len(talon) == 4,
        "too late for a talon": threw and before.opened_now and not talon and not out,
        "last card before a talon": threw and talon and not after.hands[before.turn],
        "threes in a talon": threw and not out and threes_in(before.talons[after.turn]),
        "the next seat ends the hand": threw and after.ending and not out,
        "a talon waits at the end": after.ending and any(after.talons),
        "wild discarded": threw and move[-1] in WILDS and not out,
        "out on a wild": out and move[-1] in WILDS,
        "out in the turn of the opening": out and before.opened_now,
        "out with a short risky meld": out and min(map(bonus, after.ours.values())) < 0,
        "threes with one canasta": after.ending
        and after.threes[0]
        and canastas(after.melds[0]) == 1,
        **{
            f"wilds score {each}": each in wild_bonuses for each in (-2500, -2000, 2000, 2500, 3000)
        },
    }


def special_play(seed, count):
    def draw_and_show(table):
        return "show" if table.began_with else "draw"

    def rows(before, move, after):
        return special_hands(after.hand, after.rules["specials"]) if move == "show" else {}

    rng, seen = Random(seed), Counter()
    for _ in range(count):
        start = nearly_special(rng)
        seen += compare(Table(**start), start, draw_and_show, rows, 2)
    return seen


@pytest.mark.parametrize("case", worked_cases("modern"), ids=lambda case: case["name"])
def test_engine_and_referee_pass_the_worked_case(case):
    assert not differences(Table, case)


def test_the_engine_answers_as_the_referee_does_in_contrived_positions():
    seen = contrived_play(Table, random_start, random_move, feats, 1400)
    table = Table(**request())
    rare = set(feats(table, "draw", table))
    assert not (ENDINGS | REFUSALS | rare) - set(seen)


def test_the_engine_knows_the_special_hands_that_the_referee_does():
    assert set(special_play(1, 800)) >= {*LEAGUE, "not special", "shown after opening"}


@pytest.mark.parametrize("seed", range(6))
def test_the_engine_answers_as_the_referee_does_through_a_whole_deal(seed):
    assert ENDINGS & set(fresh_play(Table, random_rules, random_move, feats, seed))


def test_a_fresh_deal_has_every_card_in_its_place():
    rng = Random(2)
    for seed in range(200):
        rules = random_rules(rng)
        dealt = engine_outcome({"rules": rules, "seed": seed})
        hands = dealt["hands"]
        assert Counter("".join(hands + dealt["threes"]) + dealt["stock"]) == Counter(PACK * 2)
        assert [len(hand) for hand in hands] == [13] * rules["players"]
        # Only the first seat has begun a turn, so only its threes can have gone.
        assert len(threes_in(hands[0])) <= bool((PRESET | rules)["specials"])
        assert (dealt["turn"], dealt["pile"], dealt["threes"][1]) == (0, "", "")


def request(rules=None, **position):
    return {
        "rules": {"preset": "modern", "players": 2} | (rules or {}),
        "position": {"hands": ["K9", "78"], "pile": "9", "stock": "456"} | position,
    }


def melded(melds, **position):
    return request(melds=[melds, ""], **position)


IMPOSSIBLE = {
    "a red three in the pile": request(pile="r9"),
    "a black three in the pile": request(pile="9b"),
    "black threes melded": melded("bbb"),
    "a three in a meld": melded("KKKr"),
    "a meld of two": melded("KK"),
    "a wild meld of two": melded("2*"),
    "a meld of eight": melded("QQQQQQQQ"),
    "a wild meld of eight": melded("222222**"),
    "one natural": melded("K22"),
    "three wilds": melded("KKKK222"),
    "a wild among sevens": melded("7772"),
    "a meld of two ranks": melded("KKKQ"),
    "two melds of a rank": melded("KKK KKK"),
    "two wild melds": melded("2222222 ***"),
    "a talon of five": melded("KKK", talons=["QQJJT", ""]),
    "a talon of a side with no meld": melded("KKK", talons=["", "QQJ"]),
    "too few talons": melded("KKK", talons=["QQJ"]),
    "neither cards nor talon": request(hands=["K9", ""]),
    "neither cards nor talon on turn": melded("KKK", hands=["", "78"]),
    "a king laid out": request(threes=["K", ""]),
    "threes for three sides": request(threes=["", "", ""]),
    "five red threes": request(threes=["rr", "rr"], stock="4r"),
    "five jokers": melded("KK*", talons=["****", ""]),
    "three players": {"rules": {"preset": "modern", "players": 3}},
    "six players": {"rules": {"preset": "modern", "players": 6}},
    "four sides": {"rules": {"preset": "modern", "players": 4, "sides": 4}},
}
ODD = {
    "every three in one hand": request(hands=["K9", "rrrrbbbb"]),
    "only threes and no stock": melded("KKK", hands=["rb", "78"], stock=""),
    "a talon and no cards": request(hands=["K9", ""], melds=["", "QQQ"], talons=["", "rb2"]),
    "a talon of one": melded("KKK", talons=["Q", ""]),
    "a short wild meld beside mixed ones": melded("*KK AA22 222"),
    "a meld of a closed rank": request(melds=["QQQQQ22", "QQ*"]),
    "two wild melds, one a side": request(melds=["2222222", "2***"]),
    "threes of a side with no meld": request(threes=["rbrbrbrb", ""]),
    "wilds in the pile": request(pile="2*"),
    "fields of the other games": request(red_threes=[9, 9], melded=[7]),
    "totals past the target": request({"target": 1000}, totals=[90000, -90000]),
    "the highest target": request({"target": 20000}),
}
FOREIGN = {"deal": 13, "draw": 3, "canastas": 2, "must_discard": True, "closed": True, "take": 7}
WRONG_OPTIONS = [
    ("target", 999),
    ("target", 20001),
    *[("specials", value) for value in (-1, 1, 5, 12)],
    *[(option, "yes") for option in PRESET],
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


@pytest.mark.parametrize("preset", ["badge", "classic", "hand-and-foot"])
def test_other_presets_know_none_of_these_options(preset):
    shared = {"target"} if preset == "hand-and-foot" else {"target", "draw"}
    for option, value in PRESET.items():
        answer = protocol.answer({"rules": {"preset": preset, option: value}})
        assert ("error" in answer) == (option not in shared), option


@pytest.mark.parametrize("preset", ["badge", "classic"])
@pytest.mark.parametrize("move", ["three", "show", "meld W:22*"])
def test_the_classic_games_refuse_the_new_moves(preset, move):
    asked = request({"preset": preset}, hands=["22*bK9", "78"], melds=["QQQ", ""])
    assert engine_outcome(asked | {"moves": ["draw", move]})["accepted"] == 1
