"""The arguments and the report of `canasta bench`."""

import argparse
import json
import tempfile
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from engine.games import GAMES
from tools import CommandError
from tools.arguments import whole_number
from tools.bench import firmware, heap, instructions
from tools.bench.emulated_badge import EmulatedBadge
from tools.bench.tour import Tour
from tools.vm import host

_CAVEAT = "Emulated and estimated, not taken on a physical badge."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--json", action="store_true")
    add("--games", type=whole_number(2), default=4, help="games in the capped VM (default 4)")
    add("--hands", type=whole_number(1), default=3, help="timed hands at each table (default 3)")
    add("--firmware", type=Path, metavar="ELF", help="also measure drawing, on this firmware")
    add("--tour", type=whole_number(1), metavar="N", help="also play N games on that firmware")
    add("--emulator", metavar="COMMAND", help="runs --firmware (default: the project's own)")


def run(arguments: argparse.Namespace) -> None:
    if arguments.emulator and not arguments.firmware:
        raise CommandError("--emulator needs --firmware")
    if arguments.tour and (arguments.emulator or not arguments.firmware):
        raise CommandError("--tour needs --firmware, and the project's own emulator")
    if arguments.firmware and not arguments.firmware.is_file():
        raise CommandError(f"there is no firmware file {arguments.firmware}")
    with tempfile.TemporaryDirectory() as scratch:
        report = _measure(arguments, Path(scratch))
    if arguments.json:
        print(json.dumps({"note": _CAVEAT, **report}, indent=2))
        return
    print(_CAVEAT)
    for section, figures in report.items():
        print(f"\n{section.replace('_', ' ')}")
        for name, value in figures.items():
            print(f"  {name.replace('_', ' '):40} {value}")


def _measure(arguments: argparse.Namespace, folder: Path) -> dict[str, Mapping[str, object]]:
    host.lay_out(folder)
    sections: dict[str, Callable[[], Mapping[str, object]]] = {
        "heap": lambda: (
            heap.sizes(folder) | {"smallest_kb": heap.smallest_heap_kb(Tour(folder, [GAMES[0][0]]))}
        )
    }
    for game, _ in GAMES:
        sections |= _of_one_game(arguments, folder, game)
    if arguments.firmware:
        badge = EmulatedBadge(arguments.emulator, arguments.firmware, folder)
        sections["firmware"] = partial(firmware.measure, badge)
        if not arguments.emulator:  # these read the logs and the flash of the project's own
            for game, _ in GAMES:
                sections[f"{game}_late_hand"] = partial(firmware.late_hand, badge, game)
        if arguments.tour:
            sections["firmware_endurance"] = partial(firmware.endurance, badge, arguments.tour)
    report: dict[str, Mapping[str, object]] = {}
    for name, measure in sections.items():
        try:
            report[name] = measure()
        except host.MissingToolError as missing:
            report[name] = {"skipped": str(missing)}
    if all("skipped" in figures for figures in report.values()):
        raise CommandError(f"nothing could be measured: {report['heap']['skipped']}")
    return report


def _of_one_game(
    arguments: argparse.Namespace, folder: Path, game: str
) -> dict[str, Callable[[], Mapping[str, object]]]:
    """Return what to measure of one game. Canasta's sections have no prefix to their names."""
    sections: dict[str, Callable[[], Mapping[str, object]]] = {
        "heap_by_part": lambda: heap.by_part(folder, game),
        "endurance": lambda: heap.endurance(Tour(folder, [game] * arguments.games)),
        "normal": lambda: instructions.turn_times(folder, "normal", arguments.hands, game),
        "expert": lambda: instructions.turn_times(folder, "expert", arguments.hands, game),
    }
    prefix = "" if game == GAMES[0][0] else game + "_"
    return {prefix + name: measure for name, measure in sections.items()}
