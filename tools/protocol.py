"""`canasta engine`: one JSON request a line in, one JSON answer a line out."""

import argparse
import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, BinaryIO

from engine.bots.grades import FINE, GRADES, grade_of
from engine.deal import BaseDeal
from engine.game import deal_hand, hand_scores
from engine.games import load_coach, load_reasons, presets, rules_type
from engine.loader import load
from engine.moves import OVER, IllegalMoveError, Move
from engine.notation import format_move, parse_move
from engine.options import BaseRules
from engine.rng import SEEDS
from engine.view import BaseView
from tools.players import Bot, bot_named, check_bot

if TYPE_CHECKING:
    from engine.interface import Positions

LONGEST_REQUEST = 2**20
_FIELDS = ("rules", "position", "moves", "bots", "seed", "judge")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "docs/protocol.md describes the requests."


def run(_arguments: argparse.Namespace) -> None:
    for line in _lines(sys.stdin.buffer):
        print(json.dumps(answer_line(line)), flush=True)


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Yield each line, cut to just over the limit so that none can fill the memory."""
    while line := stream.readline(LONGEST_REQUEST + 2):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST_REQUEST)
        yield line.removesuffix(b"\n").removesuffix(b"\r")


def answer_line(line: bytes) -> dict[str, Any]:
    """Return the answer to one line of input, which should be a JSON request."""
    if len(line) > LONGEST_REQUEST:
        return {"error": "the request is over 1 MB"}
    try:
        request = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        return {"error": f"the request is not JSON: {error}"}
    return answer(request)


def answer(request: object) -> dict[str, Any]:
    """Play a parsed request and return its answer, which for a bad request is an error."""
    try:
        rules, deal, moves, bots = _read_request(request)
    except ValueError as error:
        return {"error": str(error)}
    table = deal.table
    accepted, refusal, played = 0, None, []
    judged: list[dict[str, object]] = []
    is_judging = isinstance(request, dict) and request.get("judge")
    try:
        for text in moves:
            move = parse_move(text if isinstance(text, str) else "")
            if is_judging and not deal.refusal(move):
                judged.append({"move": text} | _verdict(rules.game, deal.view(), move))
            deal.play(move)
            accepted += 1
    except IllegalMoveError as error:
        refusal = str(error)
    while not refusal and table.phase != OVER and (bot := bots[table.turn]):
        move = bot(deal.view())
        deal.play(move)
        played.append(format_move(move))
    return {
        "accepted": accepted,
        "refusal": refusal,
        "played": played,
        "scores": hand_scores(deal) if table.phase == OVER else None,
        "position": _positions(rules).as_data(deal),
    } | ({"judged": judged} if is_judging else {})


def _verdict(game: str, view: BaseView, move: Move) -> dict[str, object]:
    lost, better = load_coach(game).price(view, move)
    verdict = {"lost": lost, "grade": GRADES[grade_of(lost)], "better": None, "why": None}
    if grade_of(lost) != FINE:
        why = load_reasons(game).reason_against(view, move, better)
        verdict |= {"better": format_move(better), "why": why}
    return verdict


def _read_request(request: object) -> tuple[BaseRules, BaseDeal, list[object], list[Bot | None]]:
    if not isinstance(request, dict):
        raise ValueError("the request must be an object")
    for name in request:
        if name not in _FIELDS:
            raise ValueError(f"unknown request field {name}")
    given = {name: value for name, value in request.items() if value is not None}
    rules = _read_rules(given.get("rules", {}))
    moves, seed = given.get("moves", []), given.get("seed", 0)
    names = given.get("bots", [None] * rules.players)
    if not isinstance(moves, list):
        raise ValueError("moves must be a list")
    if type(given.get("judge", False)) is not bool:
        raise ValueError("judge must be true or false")
    if type(seed) is not int:
        raise ValueError("seed must be a whole number")
    if not isinstance(names, list) or len(names) != rules.players:
        raise ValueError(f"bots must list a name or null for each of {rules.players} seats")
    for name in names:
        if name is not None:
            check_bot(rules, str(name))
    bots = [None if name is None else bot_named(rules.game, str(name)) for name in names]
    if "position" in given:
        return rules, _positions(rules).read_position(rules, given["position"]), moves, bots
    return rules, deal_hand(rules, [0] * rules.sides, 1, 0, seed % SEEDS), moves, bots


def _positions(rules: BaseRules) -> "Positions":
    positions: Positions = load(f"engine.games.{rules.game}.position")
    return positions


def _read_rules(data: object) -> BaseRules:
    if not isinstance(data, dict):
        raise ValueError("rules must be an object")
    options = dict(data)
    preset = options.pop("preset", presets()[0])
    rules = rules_type(preset)(preset, options.pop("players", 4), options.pop("sides", None))
    for name, value in options.items():
        rules.change(name, value)
    return rules
