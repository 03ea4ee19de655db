"""The arena's arguments, its worker processes and its report."""

import argparse
import json
import math
import multiprocessing
import os
import signal
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import track

from engine.games import presets, rules_for
from engine.options import BaseRules
from tools import CommandError
from tools.arena.calibration import as_table, by_grade, judge_seed
from tools.arena.match import Outcome, play_seed, win_interval
from tools.arguments import seed, whole_number
from tools.players import NAMES, check_bot

Played = TypeVar("Played")

_WORDS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bot", choices=NAMES, help="plays one side")
    parser.add_argument("rival", choices=NAMES, help="plays the other sides")
    parser.add_argument("--preset", choices=presets())
    parser.add_argument("--players", type=int, choices=(2, 3, 4, 6), default=4)
    parser.add_argument("--sides", type=int, choices=(2, 3), help="for six players")
    parser.add_argument(
        "--rule", action="append", default=[], metavar="OPTION=VALUE", help="a house rule"
    )
    parser.add_argument("--games", type=whole_number(1), default=200, help="(default 200)")
    parser.add_argument("--seed", type=seed, default=0, help="the first deal's (default 0)")
    parser.add_argument("--jobs", type=whole_number(1), help="processes (default: all cores)")
    parser.add_argument(
        "--judge", action="store_true", help="test the coach's grades of the first bot's moves"
    )
    parser.add_argument("--json", action="store_true")


def run(arguments: argparse.Namespace) -> None:
    rules = _rules(arguments)
    if arguments.judge:
        grades = by_grade(_play(judge_seed, arguments, rules, arguments.games))
        if arguments.json:
            print(json.dumps(grades))
        else:
            Console().print(as_table(grades))
        return
    outcomes = _play(play_seed, arguments, rules, math.ceil(arguments.games / rules.sides))
    report = _report(arguments, rules, outcomes)
    print(json.dumps(report) if arguments.json else _in_words(report))


def _play(
    one_seed: Callable[[BaseRules, str, str, int], Played],
    arguments: argparse.Namespace,
    rules: BaseRules,
    count: int,
) -> list[Played]:
    play = partial(one_seed, rules, arguments.bot, arguments.rival)
    jobs = min(arguments.jobs or os.cpu_count() or 1, count)
    console = Console(stderr=True)
    with multiprocessing.Pool(jobs, _leave_signals_to_the_parent) as pool:
        results = pool.imap(play, range(arguments.seed, arguments.seed + count))
        quiet = not console.is_terminal
        return list(track(results, "Playing", count, console=console, disable=quiet))


def _leave_signals_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _rules(arguments: argparse.Namespace) -> BaseRules:
    try:
        rules = rules_for(arguments.preset, arguments.players, arguments.sides)
        for rule in arguments.rule:
            option, _, text = rule.partition("=")
            is_number = text.isdecimal() and type(dict(rules.values()).get(option)) is not bool
            rules.change(option, int(text) if is_number else _WORDS.get(text.lower()))
        for name in (arguments.bot, arguments.rival):
            check_bot(rules, name)
    except ValueError as error:
        raise CommandError(str(error)) from None
    return rules


def _report(
    arguments: argparse.Namespace, rules: BaseRules, outcomes: list[Outcome]
) -> dict[str, Any]:
    games = len(outcomes) * rules.sides
    wins = sum(outcome.wins for outcome in outcomes)
    hands = sum(outcome.hands for outcome in outcomes)
    return {
        "bot": arguments.bot,
        "rival": arguments.rival,
        "rules": {name: getattr(rules, name) for name in ("preset", "players", "sides")}
        | dict(rules.values()),
        "seed": arguments.seed,
        "games": games,
        "wins": wins,
        "win_rate": wins / games,
        "interval": win_interval(outcomes, rules.sides),
        "hands": hands,
        "points_per_hand": sum(outcome.points for outcome in outcomes) / hands,
        "rival_points_per_hand": sum(outcome.rival_points for outcome in outcomes) / hands,
    }


def _in_words(report: dict[str, Any]) -> str:
    rules, (low, high) = report["rules"], report["interval"]
    return (
        f"{report['bot']} against {report['rival']}: "
        f"{rules['preset']} rules, {rules['players']} players on {rules['sides']} sides\n"
        f"won {report['wins']} of {report['games']} games: {report['win_rate']:.1%} "
        f"(95% interval {low:.1%} to {high:.1%}; even is {1 / rules['sides']:.1%})\n"
        f"points per hand: {report['points_per_hand']:.0f} to {report['rival_points_per_hand']:.0f}"
    )
