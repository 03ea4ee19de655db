"""Plays whole games by the buttons on CPython, visiting every screen, and records the presses.

The presses can then be replayed on the capped VM or on the firmware. Each game is at its largest
table against experts, and the player's seat is played as the bot `careless` would play it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import patch

from badge.keys import RIGHT, SELECT, A, B
from badge.store.load_state import open_store
from badge.store.records import BLOCK, FILE_NAME, slot_block
from badge.store.state import Store
from badge.store.statistics import Statistics
from engine.game import Game
from engine.games import GAMES, number_of
from engine.notation import parse_move
from engine.saves.write import pack_game
from engine.seating import KIND_AT_LEVEL
from tools import SOURCE, CommandError
from tools.bench.recording import Recording
from tools.bench.worst_case import worst_settings
from tools.players import bot_named
from tools.simulator.folder import FolderDrive
from tools.simulator.pilot import follow, go_to, next_move
from ui.texts import game_name

# Each path is buttons to press and items to choose, and ends where it began.
_AT_THE_TABLE = (
    "DOWN, B, SELECT, B, START, Last moves, B, Score so far, B, Ask, B, "
    "Rules, A, B, Opening, DOWN, B, B, Controls, B, Settings, Copy, B, B, B"
)
_AT_THE_TITLE = (
    "Scores, A, A, Hand by hand, B, B, B, B, New game, House rules, B, People, B, B, "
    "Learn to play, A, A, START, Leave, "
    "Cup, RIGHT, RIGHT, RIGHT, B, Extras, Lessons, DOWN, A, B, B, Feats, A, A, B, "
    "Players, DOWN, A, UP, B, B, B"
)
# Past the notice, a second person sits down and has the badge passed, and then gets up again.
_PASSING_THE_BADGE = (
    "A, New game, People, A, B, Deal, A, START, Leave, Continue, A, A, START, Leave, "
    "New game, People, A, B, B"
)
# The first rival says hello, which none does at Instant speed.
_GREETING = "Settings, LEFT, B, Cup, A, START, Leave, Settings, RIGHT, B"
_IN_THE_CONTENTS = 20  # of a stored record
_WELL_UNDER_WAY = 60  # bytes of moves
_INSTANT = 3
# The tour plays on until it has met these, and cannot choose when it does.
_BY_CHANCE = {"ui.play.may_i_go_out"}
_SPARE_GAMES = 5


def all_screens() -> set[str]:
    """Return the name of each module of `ui` that has a function `run`."""
    paths = (path for path in SOURCE.glob("ui/**/*.py") if b"\ndef run(" in path.read_bytes())
    names = {".".join(path.relative_to(SOURCE).with_suffix("").parts) for path in paths}
    return names - {"ui.checkup"}


class Tour(Recording):
    """A recording of the games listed, a challenge after each, and a match of the cup."""

    def __init__(self, folder: Path, games: Sequence[str], seeds: Iterable[int] = ()) -> None:
        self._games = games
        self._visited: set[str] = set()
        self._showing = [""]  # the screens that are up, innermost last
        _write_first_file(folder, games[0])
        with ExitStack() as watching:
            for name in all_screens():
                watched = self._watched(name, import_module(name).run)
                watching.enter_context(patch(name + ".run", watched))
            super().__init__(folder, self._keys(), seeds)
        if missed := all_screens() - self._visited:
            raise CommandError("the tour misses " + ", ".join(sorted(missed)))

    def _watched(self, name: str, run: Callable[..., object]) -> Callable[..., object]:
        def watched(*arguments: object) -> object:
            self._visited.add(name)
            self._showing.append(name.rpartition(".")[2])
            try:
                return run(*arguments)
            finally:
                self._showing.pop()

        return watched

    def _keys(self) -> Iterator[int]:
        yield from follow(self.app, _PASSING_THE_BADGE)
        for played, game in enumerate([*self._games, *[GAMES[0][0]] * _SPARE_GAMES]):
            if played >= len(self._games) and self._visited >= _BY_CHANCE:
                break
            yield from self._deal(game)
            yield from self._to_its_end(_AT_THE_TABLE)
            yield from follow(self.app, _AT_THE_TITLE + ", Extras, Puzzles, A")
            yield from self._solve_a_puzzle()
            yield from self._study(game)
            yield from follow(self.app, f"Challenge, {game_name(game)}, A")
            yield from self._to_its_end("")
            yield from follow(self.app, "B, B")
            if not played:
                yield from follow(self.app, _GREETING + ", Cup, A")
                yield from self._to_its_end("", "student")
            self.checkpoint()

    def _deal(self, game: str) -> Iterator[int]:
        app, wanted = self.app, worst_settings(game).rules
        yield from follow(app, "New game")
        yield from go_to(app, "Rules")
        while app.settings.rules.preset != wanted.preset:
            yield RIGHT
        yield from go_to(app, "Table")
        while (app.settings.rules.players, app.settings.rules.sides) != max(wanted.tables):
            yield RIGHT
        yield from follow(app, "Deal")
        while not app.match:  # "Give it up?"
            yield A

    def _to_its_end(self, once_a_hand: str, bot: str = "careless") -> Iterator[int]:
        app, toured, reviewed = self.app, 0, 0
        while app.match:
            game = app.match.game
            is_due = toured < game.hand_number and len(game.journal) > _WELL_UNDER_WAY
            if app.match.narrator.turn and is_due:
                toured = game.hand_number
                yield from follow(app, once_a_hand)
            if self._showing[-1] == "score_sheet" and reviewed < game.hand_number:
                reviewed = game.hand_number
                yield from self._review()
            if self._showing[-1] == "comparison":
                yield from follow(app, "SELECT, RIGHT, RIGHT, LEFT, B")
            yield from next_move(app, bot_named(game.rules.game, bot))

    def _review(self) -> Iterator[int]:
        while "SELECT" not in self.screen():
            yield A
        yield SELECT
        while "A:go on" in self.screen() and self._showing[-1] == "record":
            yield A
        yield from self._try_again()

    def _try_again(self) -> Iterator[int]:
        """Try the costliest turn again, if there is one, and leave."""
        has_turns = "Costliest" in self.screen()
        yield A
        if has_turns:
            yield from self._answer()
            yield B

    def _answer(self) -> Iterator[int]:
        """Make the move that SELECT shows, and look at the verdict."""
        yield SELECT
        yield B if "Press B" in self.screen() else A
        while self._showing[-1] in ("retry", "verdict", "question"):
            yield A

    def _study(self, game: str) -> Iterator[int]:
        """From the menu of puzzles: a drill, a puzzle of judgement, and the player's own slips."""
        yield B
        for item in ("Principles", "Judgement"):
            yield from follow(self.app, f"{item}, {game_name(game)}, A")
            yield from self._answer()
            yield B
        yield from follow(self.app, "My slips")
        yield from self._try_again()

    def _solve_a_puzzle(self) -> Iterator[int]:
        match: Any = self.app.match
        answer = parse_move(match.task.split(" ", 2)[2])
        yield from next_move(self.app, lambda _: answer)
        while self.app.match:
            yield A


def _write_first_file(folder: Path, game: str) -> None:
    """Store the settings, another game's game in progress, and a damaged save for the notice."""
    (folder / FILE_NAME).unlink(missing_ok=True)
    with closing(FolderDrive(folder)) as drive:
        store, settings = Store(drive), worst_settings(game)
        open_store(store, lambda: None)
        settings.warnings, settings.speed = 1, _INSTANT
        settings.partner_level = KIND_AT_LEVEL[2]  # so that every bot is loaded
        store.settings = settings.pack()
        store.statistics = Statistics(b"").pack()  # as if old, with no rivals counted
        other = worst_settings(GAMES[number_of(game) - 1][0])
        store.game = pack_game(Game(other.rules, 0, other.seats()))
        store.save()
        store.save()
    data = bytearray((folder / FILE_NAME).read_bytes())
    data[slot_block(store.slot) * BLOCK + _IN_THE_CONTENTS] ^= 1
    (folder / FILE_NAME).write_bytes(data)
