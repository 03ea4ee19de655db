"""What `canasta bench --firmware` measures on the real firmware, under an emulator."""

import re

from badge.store.records import FILE_NAME
from engine.games import GAMES
from tools.bench import walk
from tools.bench.emulated_badge import READY, REFUSED, EmulatedBadge, seeds, steps_for
from tools.bench.heap import SPARE_KB
from tools.bench.tour import Tour
from tools.bench.worst_case import big_hand_game, late_game, worst_settings, write_stored_file

_CHECKUP = b"from badge.device import Device\nfrom ui.checkup import run\nrun(Device())\n"
_PRESSES_IN_AN_EXPORT = 30
_PLAY = "idle 300; monkey 150 A A A B UP"
_WATCH_HEAP = (
    b"import gc; device.collect = lambda: (gc.collect(), print('free', gc.mem_free()));"
    b"App(device).run()"
)


def measure(badge: EmulatedBadge) -> dict[str, float]:
    """Return the figures of Canasta's fullest table, with a 50-card hand and a full log."""
    settings = worst_settings()
    game = big_hand_game(settings)
    write_stored_file(badge.folder, settings, game)
    stored = (badge.folder / FILE_NAME).read_bytes()
    whole = walk.presses(badge, badge.code, settings, game)
    return (
        _start_and_idle(badge, stored)
        | walk.presses(badge, badge.code_sparing(SPARE_KB), settings, game)
        | {"whole_heap_" + name: ms for name, ms in whole.items()}
        | _export(badge, stored)
        | _least_free(badge, stored)
        | _checkup(badge, stored)
    )


def late_hand(badge: EmulatedBadge, game: str) -> dict[str, float]:
    """Return the times of presses and of long waits, from late in a hand at the largest table."""
    settings, code = worst_settings(game), badge.code_sparing(SPARE_KB)
    late = late_game(settings)
    return walk.presses(badge, code, settings, late) | walk.long_waits(badge, code, settings, late)


def endurance(badge: EmulatedBadge, games: int) -> dict[str, float]:
    """Play a tour of so many games, changing game each time, with the spare heap taken away."""
    names = [name for name, _ in reversed(GAMES)]
    tour = Tour(badge.folder, [names[at % len(names)] for at in range(games)], seeds())
    script = "\n".join([READY, *steps_for(tour.keys), "idle 900"])
    state = badge.folder / "state"
    options = "--seconds", str(1800 * len(tour.saves)), "--state", str(state)
    log = badge.run(badge.code_sparing(SPARE_KB), tour.first_file, script, *options)
    return {
        "minutes": round(float(re.findall(r"\[ *([\d.]+)\]", log)[-1]) / 60, 1),
        "presses": len(steps_for(tour.keys)),
        "games": tour.app.store.games,
        "games_played_as_on_cpython": tour.games_matching(badge.stored_in(state)),
        "allocations_refused": log.partition("canasta ready")[2].count(REFUSED),
    }


def _start_and_idle(badge: EmulatedBadge, stored: bytes) -> dict[str, float]:
    mark = f"shot {badge.folder}/mark.png"
    script = f"expect code.py output; {mark}; {READY}; {mark}; wait "
    short, long = (badge.run(badge.code, stored, script + ms) for ms in ("3000", "13000"))
    began, ready = map(float, re.findall(r"\[ *([\d.]+)\] shot", short))
    before, after = (int(re.findall(r"(\d+) instructions", log)[-1]) for log in (short, long))
    return {
        "start_to_title_ms": round((ready - began) * 1000),
        "idle_awake_percent": round((after - before) / (10 * 60e6) * 100, 1),
    }


def _export(badge: EmulatedBadge, stored: bytes) -> dict[str, float]:
    """Time an export over USB at the title: alone, and then with the cursor moving."""
    ask = f"plug; {READY}; idle 300; send data LOG; receive data BEGIN; "
    log = badge.run(badge.code, stored, ask + "receive data END*")
    began, ended = map(float, re.findall(r"\[ *([\d.]+)\] data> (?:BEGIN|END)", log))
    waits = (f"wait {number}" for number in range(1, _PRESSES_IN_AN_EXPORT))
    script = "".join(f"hold DOWN 30; {wait}; " for wait in waits) + "receive data END*"
    log = badge.run(badge.code, stored, ask + script, "--settle", "100")
    during = re.findall(r"after ([\d.]+) ms", log.partition("data> END")[0])
    return {
        "export_over_usb_ms": round((ended - began) * 1000),
        "cursor_during_export_ms": max(map(float, during)),
    }


def _least_free(badge: EmulatedBadge, stored: bytes) -> dict[str, float]:
    """Return the least free heap at any wait for a press, in random play."""
    watched = badge.code.replace(b"App(device).run()", _WATCH_HEAP)
    log = badge.run(watched, stored, f"{READY}; {_PLAY}")
    return {"least_free_bytes": min(map(int, re.findall(r"free (\d+)", log)))}


def _checkup(badge: EmulatedBadge, stored: bytes) -> dict[str, float]:
    log = badge.run(_CHECKUP, stored, "expect checkup done")
    return {name: int(value) for name, value in re.findall(r"(?m)^(\w+) (\d+)\s*$", log)}
