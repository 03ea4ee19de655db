"""Holds the engine, through the protocol alone, to a second referee of any game."""

import json
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random

from tests.second_referee import NATURALS, IllegalMoveError
from tools import protocol

PACK = NATURALS * 4 + "2222**bbrr"
GARBLED = ["", "meld", "take", "discard", "draw K", "meld K:", "meld 2:222", "meld b:bbb"]


def worked_cases(game):
    return json.loads((Path(__file__).parent / "data" / f"{game}-cases.json").read_text())


class Cards:
    """Hands out what is asked for, but never more of a kind than the packs hold."""

    def __init__(self, packs):
        self.left = Counter(PACK * packs)

    def give(self, cards):
        given = ""
        for card in cards:
            if self.left[card]:
                self.left[card] -= 1
                given += card
        return given

    def has(self, cards):
        return Counter(cards) <= self.left

    def any_natural(self, rng):
        return self.give(rng.choice([card for card in NATURALS if self.left[card]]))


def tidy(position):
    """A position without the orders that the protocol leaves free."""
    position = dict(position)
    for field in position.keys() & {"hands", "feet", "talons", "threes"}:
        position[field] = ["".join(sorted(cards)) for cards in position[field]]
    for field in position.keys() & {"melded", "played_foot"}:
        position[field] = sorted(position[field])
    if "melds" in position:
        position["melds"] = [
            sorted("".join(sorted(meld)) for meld in melds.split()) for melds in position["melds"]
        ]
    return position


def outcome(answer):
    return {"accepted": answer["accepted"], "scores": answer["scores"], **tidy(answer["position"])}


def referee_outcome(table, accepted):
    return outcome({"accepted": accepted, "scores": table.scores(), "position": table.position()})


def engine_outcome(request):
    answer = protocol.answer(request)
    assert "error" not in answer, (answer, json.dumps(request))
    if answer["accepted"] < len(request.get("moves", [])):
        assert 1 <= len(answer["refusal"]) <= 26, (answer["refusal"], json.dumps(request))
    else:
        assert answer["refusal"] is None, json.dumps(request)
    return outcome(answer)


def replayed(referee, request):
    table, accepted = referee(request["rules"], request["position"]), 0
    for move in request.get("moves", []):
        try:
            table = table.after(move)
        except IllegalMoveError:
            break
        accepted += 1
    return referee_outcome(table, accepted)


def differences(referee, case):
    """Who departs from a worked case: nobody, the engine, the referee or both."""
    request = case["request"]
    wanted = outcome({"position": {}} | case)
    got = {"engine": engine_outcome(request), "referee": replayed(referee, request)}
    wrong = {who: said for who, said in got.items() if not wanted.items() <= said.items()}
    # A case gives only some fields, and a refused move must leave all of them alone.
    before = engine_outcome(request | {"moves": request["moves"][: case["accepted"]]})
    return wrong or ({} if got["engine"] == got["referee"] == before else got)


def compare(table, start, choose, feats, tries):
    """Tries moves on both, from `start`. Counts the refusals, feats and endings that came up."""
    seen, moves = Counter(), []

    def check(*refused):
        request = start | {"moves": [*moves, *refused]}
        got, wanted = engine_outcome(request), referee_outcome(table, len(moves))
        assert got == wanted, json.dumps(request)

    check()
    for _ in range(tries):
        move = choose(table)
        try:
            after = table.after(move)
        except IllegalMoveError as error:
            seen[str(error)] += 1
            check(move, "draw")
            if table.ending:
                break
        else:
            seen.update(name for name, did in feats(table, move, after).items() if did)
            turn_passed = after.turn != table.turn and not after.ending
            table, moves = after, [*moves, move]
            check()
            # Replaying a whole deal for each move is slow, so long ones go on from a position.
            if turn_passed and len(moves) > 12:
                start, moves = {"rules": start["rules"], "position": table.position()}, []
    if table.ending:
        seen[table.ending] += 1
    return seen


def contrived_play(referee, random_start, random_move, feats, count):
    rng, seen = Random(1), Counter()
    for _ in range(count):
        start = random_start(rng)
        seen += compare(referee(**start), start, partial(random_move, rng), feats, 14)
    return seen


def fresh_play(referee, random_rules, random_move, feats, seed):
    rng = Random(seed)
    start = {"rules": random_rules(rng), "seed": seed}
    table = referee(start["rules"], protocol.answer(start)["position"])
    return compare(table, start, partial(random_move, rng), feats, 5000)


def written(verb, groups):
    return " ".join([verb] + [f"{rank}:{cards}" for rank, cards in groups if cards])


def slip(rng, groups):
    """The same groups, wrong by a card, a name or their order."""
    groups = list(groups) or [("K", "")]
    index = rng.randrange(len(groups))
    rank, cards = groups[index]
    groups[index : index + 1] = rng.choice(
        [
            [(rank, cards[1:])],
            [(rank, cards[:-1])],
            [(rank, cards + rng.choice(NATURALS + "22**br"))],
            [(rng.choice(NATURALS + "WWW"), cards)],
            [(rank, cards[:3]), (rank, cards[3:])],
        ]
    )
    if rng.random() < 0.3:
        rng.shuffle(groups)
    return groups
