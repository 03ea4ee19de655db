"""The timed walk: how soon each kind of press is answered on the firmware, late in a hand."""

import re
from collections.abc import Callable, Iterator

from badge.keys import DOWN, LEFT, RIGHT, SELECT, UP, A, B
from engine.game import Game
from engine.games import load_bot
from tools.bench.emulated_badge import READY, EmulatedBadge, seeds, steps_for
from tools.bench.recording import Recording
from tools.bench.worst_case import write_stored_file
from tools.simulator.pilot import follow, next_move
from ui.settings import Settings
from ui.texts import game_name

_PAUSE_MENU = (
    "START, Last moves, B, Score so far, B, Rules, A, B, B, Controls, B, Settings, Sound, A, B, B"
)
_MENUS = (
    "START, Leave, New game, House rules, DOWN, B, People, B, B, Scores, A, DOWN, A, B, B, B, "
    "Extras, Challenge, A, B, Lessons, B, Feats, A, B, Players, A, B, B, B, Learn to play, B"
)
_FIGURES = {
    "cursor": "cursor_to_last_pixel_ms",
    "form": "cursor_with_new_note_to_last_pixel_ms",
    "screen": "change_of_screen_ms",
    "undo": "undo_to_last_pixel_ms",
    "continue": "continue_to_last_pixel_ms",
}
_IMPATIENT = ("--settle", "100")
_HELLO = "shot {}/mark.png; send data HELLO; receive data CANASTA"


class _Walk(Recording):
    """A recording whose presses are each labelled with the kind of answer that they get."""

    def __init__(self, badge: EmulatedBadge, keys: "Callable[[_Walk], Iterator[int]]") -> None:
        self.kinds: list[str] = []
        super().__init__(badge.folder, keys(self), seeds())

    def label(self, kind: str, keys: Iterator[int] | tuple[int, ...]) -> Iterator[int]:
        for key in keys:
            self.kinds.append(kind or self._kind_in_a_menu(key))
            yield key

    def _kind_in_a_menu(self, key: int) -> str:
        is_form = "◀▶:change" in self.screen()
        if key != DOWN:
            return "other" if is_form and key == A else "screen"
        page = self.screen().splitlines()[0]
        return "other" if is_form and "/" in page else "form" if is_form else "cursor"


def _through_table_and_menus(walk: _Walk) -> Iterator[int]:
    app = walk.app
    yield from walk.label("continue", (A,))
    yield from walk.label("other", (B,) * ("B:back" in walk.screen()))
    yield from walk.label("cursor", (RIGHT,) * 6 + (LEFT,) * 2)
    yield from walk.label("screen", (DOWN, B))
    yield from walk.label("other", next_move(app, load_bot(app.game_in_use, "normal")))
    yield from walk.label("undo", (B,) * ("B:undo" in walk.screen()))
    yield from walk.label("other", (UP, B, SELECT, A))
    yield from walk.label("", follow(app, f"{_PAUSE_MENU}, {_MENUS}"))


def _through_a_challenge(walk: _Walk) -> Iterator[int]:
    app = walk.app
    yield from follow(app, "Settings, Speed, A, A, B")
    yield from follow(app, f"Extras, Challenge, {game_name(app.game_in_use)}, A")
    while "A:score" not in walk.screen():
        yield from next_move(app, load_bot(app.game_in_use, "normal"))


def _times(log: str, mark: str) -> list[float]:
    """Return a time from the report of each press; infinity for a press that drew nothing."""
    reports = re.findall(r"\] press .*", log)
    return [float((re.findall(mark + r" ([\d.]+) ms", line) or ["inf"])[0]) for line in reports]


def presses(badge: EmulatedBadge, code: bytes, settings: Settings, game: Game) -> dict[str, float]:
    """Return the slowest press of each kind, on a walk through the table and the menus."""
    write_stored_file(badge.folder, settings, game)
    walk = _Walk(badge, _through_table_and_menus)
    log = badge.run(code, walk.first_file, "\n".join([READY, "idle 300", *steps_for(walk.keys)]))
    worst: dict[str, float] = {}
    for kind, took in zip(walk.kinds, _times(log, "after"), strict=True):
        worst[kind] = max(took, worst.get(kind, 0))
    figures = {name: worst[kind] for kind, name in _FIGURES.items() if kind in worst}
    firsts = (took for took in _times(log, "first at") if took < float("inf"))

    at_once = "; ".join(f"press DOWN; wait {wait}" for wait in range(1, 9))
    title = badge.run(code, walk.first_file, f"{READY}; {at_once}", *_IMPATIENT)
    pauses = "; ".join(f"wait {n * 70}; press START; idle 300; press B" for n in range(1, 9))
    to_the_bots = "idle 300; press A; idle 900; press B; idle 400; press A; idle 900; press A"
    bots = badge.run(code, walk.first_file, f"{READY}; {to_the_bots}; {pauses}", *_IMPATIENT)
    return figures | {
        "press_to_first_answer_ms": max(firsts),
        "press_as_the_title_appears_ms": max(_times(title, "first at")),
        "press_while_bots_play_ms": max(_times(bots, "first at")[4:]),
    }


def long_waits(
    badge: EmulatedBadge, code: bytes, settings: Settings, game: Game
) -> dict[str, float]:
    """Return how soon HELLO and B are answered during a challenge's replay, and a review."""
    write_stored_file(badge.folder, settings, game)
    walk = _Walk(badge, _through_a_challenge)
    hellos = "; ".join(f"wait {n * 170}; {_HELLO.format(badge.folder)}" for n in range(1, 4))
    leave = f"{hellos}; close data; press B; idle 900"
    script = ["plug", READY, *steps_for(walk.keys), f"idle 900; press A; {leave}"]
    script += [f"press SELECT; {leave}"]
    log = badge.run(code, walk.first_file, "\n".join(script), *_IMPATIENT)
    asked = map(float, re.findall(r"\[ *([\d.]+)\] shot", log))
    answered = map(float, re.findall(r"\[ *([\d.]+)\] data> CANASTA", log))
    *_, leaving_the_replay, _, leaving_the_review = _times(log, "first at")
    return {
        "hello_during_a_long_wait_ms": round(
            1000 * max(end - start for start, end in zip(asked, answered, strict=True))
        ),
        "b_during_a_long_wait_ms": max(leaving_the_replay, leaving_the_review),
    }
