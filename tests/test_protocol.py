"""`canasta engine`."""

import json
import subprocess
import sys

import pytest

from tools.protocol import LONGEST_REQUEST, answer, answer_line

TWO = {"players": 2}
POSITION = {"hands": ["KKQQ259", "4478A"], "pile": "Q6K", "stock": "9T4"}


def at(**changes):
    return {"rules": TWO, "position": POSITION | changes}


def test_the_documented_example():
    position = POSITION | {"totals": [1620, 300], "melds": ["", "JJJ 8882"], "red_threes": [0, 1]}
    request = {
        "rules": {"preset": "classic", "players": 2, "draw": 1},
        "position": position,
        "moves": ["take K:KK Q:QQ2"],
        "bots": [None, "expert"],
    }
    assert answer(request) == {
        "accepted": 0,
        "refusal": "Need 90 to open, have 70",
        "played": [],
        "scores": None,
        "position": position
        | {"turn": 0, "hands": ["59QQKK2", "4478A"], "melds": ["", "8882 JJJ"], "melded": [1]},
    }


@pytest.mark.parametrize(
    "request_",
    [
        [],
        {"colour": 1},
        {"rules": []},
        {"rules": {"preset": "samba"}},
        {"rules": {"preset": []}},
        {"rules": {"players": 5}},
        {"rules": {"players": 4.0}},
        {"rules": {"players": 4, "sides": 3}},
        {"rules": {"jokers": 2}},
        {"rules": {"packs": 3}},
        {"rules": {"deal": 16}},
        {"rules": {"draw": True}},
        {"rules": {"play_on": 1}},
        {"moves": "draw"},
        {"seed": "7"},
        {"bots": ["normal"]},
        {"bots": [None, None, None, "genius"]},
        {"position": 3},
        {"rules": TWO, "position": {"hands": ["K", "Q"], "pile": ""}},
        at(turn=2),
        at(colour=1),
        at(hands=["K"]),
        at(hands=["K", ""]),
        at(hands=["Kr", "Q"]),
        at(hands=["Kx", "Q"]),
        at(hands=["KKKKKKKK", "Q"]),
        at(pile="Kr"),
        at(totals=[0, 1.5]),
        at(red_threes=[3, 2]),
        at(red_threes=[-1, 0]),
        at(melds=["JJ", ""]),
        at(melds=["J22", ""]),
        at(melds=["222", ""]),
        at(melds=["bbb", ""]),
        at(melds=["JJT", ""]),
        at(melds=["JJJ JJJ", ""]),
        at(melded=[0]),
    ],
    ids=json.dumps,
)
def test_a_bad_request_gets_an_error(request_):
    assert list(answer(request_)) == ["error"]


@pytest.mark.parametrize(
    "move",
    ["", "fold", "draw 2", "meld", "meld K", "meld K:", "meld x:KKK", "discard", "discard 55", 7],
)
def test_a_move_that_cannot_be_read_is_a_refusal(move):
    reply = answer(at() | {"moves": ["draw", move, "discard 5"]})
    assert (reply["accepted"], bool(reply["refusal"])) == (1, True)


def test_bots_play_to_a_persons_seat_or_the_end_and_their_moves_replay():
    assert answer({"bots": ["easy", "normal", None, "easy"]})["position"]["turn"] == 2
    request = {"seed": -3, "bots": ["easy", "normal", "expert", "normal"]}
    reply = answer(request)
    assert reply == answer(request)
    replayed = answer({"seed": -3, "moves": reply["played"]})
    assert (replayed["position"], replayed["scores"]) == (reply["position"], reply["scores"])
    assert len(reply["scores"]) == 2


@pytest.mark.parametrize("bot", ["normal", "expert"])
def test_bots_do_not_know_buried_cards_that_they_never_saw(bot):
    def first_move(pile):
        request = at(hands=["KK889456", "4478A"], melds=["AAA", "JJJ"], pile=pile)
        return answer(request | {"bots": [bot, None]})["played"][0]

    assert first_move("AAAK") == first_move("bbTK") == first_move("8K8K")


def test_deep_nesting_and_bad_text_are_errors():
    assert "error" in answer_line(b"[" * 100_000)
    assert "error" in answer_line(b"\xff{}")
    assert "error" not in answer_line(b"\xef\xbb\xbf{}")


def test_each_line_is_answered_at_once_whatever_came_before():
    command = [sys.executable, "-m", "canasta", "engine"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as engine:
        replies = []
        for line in (b"nonsense", b"", b"{}" + b" " * 3 * LONGEST_REQUEST, b"{}\r"):
            engine.stdin.write(line + b"\n")
            engine.stdin.flush()
            replies.append(json.loads(engine.stdout.readline()))
    assert ["error" in reply for reply in replies] == [True, True, True, False]
    assert engine.returncode == 0
