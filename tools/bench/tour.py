"""Records whole games at the worst table on CPython, and replays their presses on the capped VM.

The player's seat is played by the buttons as `careless` would play it. Every screen is visited.
"""

import contextlib
import io
import re
import shutil
from binascii import crc32
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from badge.keys import SELECT, A, B
from badge.store.load_state import open_store
from badge.store.records import BLOCK, FILE_NAME, slot_block
from badge.store.state import Store
from engine.game import Game
from engine.games import GAMES, number_of, rules_for, rules_type
from engine.notation import parse_move
from engine.saves.write import pack_game
from engine.seating import EXPERT, KIND_AT_LEVEL
from tools import SOURCE, CommandError
from tools.players import bot_named
from tools.simulator import pilot
from tools.simulator.folder import FolderDrive
from tools.simulator.machine import Machine, SwitchedOff
from tools.vm import host
from tools.vm.replay import CHECKPOINT
from ui.app import App
from ui.settings import Settings

HEAP_KB = 139  # leaves as much free as the badge has
SPARED_KB = 15  # with so much less, the expert may have to give way, but nothing may fail

# Each starts on the table or the title, and comes back to it.
_PAUSE_TOUR = (
    "DOWN B SELECT B START DOWN A B DOWN A B DOWN A B DOWN A A B DOWN DOWN DOWN DOWN DOWN A "
    "DOWN B B DOWN A B DOWN A UP A B B B"
)
_TITLE_TOUR = (
    "DOWN DOWN DOWN A A A A B B B B DOWN DOWN A B DOWN DOWN A UP A B UP A B B DOWN A A A A B"
)
_TO_THE_PUZZLES = "UP UP A DOWN A"
# On from there: a lesson begun, the feats, a new name, and the choice of a challenge's game.
_EXTRAS_TOUR = "B DOWN A DOWN A B B DOWN A A A B DOWN A A DOWN A UP A B DOWN A"
# Past the notice, a second person sits down and has the badge passed; then a game alone begins.
_FIRST_START = (
    "A DOWN A UP UP A A B DOWN DOWN A A START UP A A A START UP A DOWN A UP UP A A B DOWN DOWN A A"
)
_IN_THE_CONTENTS = 20
_MOST_KEYS = 20_000  # a game; more means that the tour has lost its way
_WELL_UNDER_WAY = 60  # bytes of moves
# The tour plays on until it has met these.
_BY_CHANCE = {"ui.screens.may_i_go_out", "ui.screens.warning"}
_BY_MISHAP = {"ui.screens.going_on"}
_SPARE_GAMES = 5


@dataclass(frozen=True)
class Checkpoint:
    """Back at the title after a game."""

    saves: int  # a checksum of everything saved
    free: int
    largest_block: int


def worst_settings(game: str = GAMES[0][0]) -> Settings:
    settings, preset = Settings(), dict(GAMES)[game][0]
    settings.rules = rules_for(preset, *max(rules_type(preset).tables))
    settings.rival_level = EXPERT
    return settings


class _ChecksumDrive(FolderDrive):
    store: Store
    saved = 0

    def sync(self) -> None:
        self.saved = crc32(self.store.game + self.store.last_result, self.saved)


class _CountingMachine(Machine):
    games = 0

    def random_seed(self) -> int:
        self.games += 1
        return self.games


class _WatchedApp(App):
    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self.visited: set[str] = set()
        self.showing = [""]  # the screens that are up, innermost last

    def _visit(self, name: str, arguments: tuple[object, ...]) -> Any:
        self.visited.add(name)
        self.showing.append(name.rpartition(".")[2])
        try:
            return super()._visit(name, arguments)
        finally:
            self.showing.pop()


def screens_of(game: str) -> set[str]:
    paths = [*SOURCE.glob("ui/screens/*.py"), *SOURCE.glob(f"ui/games/{game}/*.py")]
    screens = (path for path in paths if b"\ndef run(" in path.read_bytes())
    return {".".join(path.relative_to(SOURCE).with_suffix("").parts) for path in screens}


class Tour:
    def __init__(self, folder: Path, games: int, game: str = GAMES[0][0]) -> None:
        """Play on CPython, leaving the presses in `folder`, which is laid out for the VM."""
        self.folder, self._game = folder, game
        self.saves: list[int] = []
        self.names = 0  # that the VM kept, in the last replay
        self._keys = bytearray()
        (folder / FILE_NAME).unlink(missing_ok=True)
        with contextlib.closing(FolderDrive(folder)) as drive:
            store = Store(drive)
            open_store(store, lambda: None)
            settings = worst_settings(game)
            settings.warnings, settings.partner_level = 1, KIND_AT_LEVEL[2]  # so every bot loads
            store.settings = settings.pack()
            other = worst_settings(GAMES[number_of(game) - 1][0])  # it will wait behind Continue
            store.game = pack_game(Game(other.rules, 0, other.seats()))
            store.save()
            store.save()
        # The second save is damaged, so that the tour begins with a notice.
        data = bytearray((folder / FILE_NAME).read_bytes())
        data[slot_block(store.slot) * BLOCK + _IN_THE_CONTENTS] ^= 1
        (folder / FILE_NAME).write_bytes(data)
        shutil.copy(folder / FILE_NAME, folder / "fresh.sav")
        with contextlib.closing(_ChecksumDrive(folder)) as self._drive:
            self._drive.store = Store(self._drive)
            machine = self._machine = _CountingMachine(self._drive.store, self._recorded(games))
            self._app = _WatchedApp(machine)
            with contextlib.suppress(SwitchedOff), contextlib.redirect_stdout(io.StringIO()):
                self._app.run()
        if machine.errors:
            raise machine.errors[0]
        if missed := screens_of(game) - self._app.visited - _BY_MISHAP:
            raise CommandError("the tour misses " + ", ".join(sorted(missed)))
        (folder / "keys.bin").write_bytes(self._keys)

    def replay(self, heap_kb: int = HEAP_KB) -> list[Checkpoint]:
        shutil.copy(self.folder / "fresh.sav", self.folder / FILE_NAME)
        capped = [host.find_micropython(), "-X", f"heapsize={heap_kb}k"]
        printed = host.output(capped, self.folder, "replay")
        if "out of heap" in printed:
            raise CommandError("a MemoryError sent the game back to its last save")
        _, *lines, last = printed.splitlines()
        self.names = int(re.findall(r"n_qstr=(\d+)", last)[0])
        return [Checkpoint(*map(int, line.split())) for line in lines]

    def _recorded(self, games: int) -> Iterator[int]:
        for played in range(games + _SPARE_GAMES):
            if played >= games and self._app.visited >= _BY_CHANCE:
                break
            for key in self._one_game():
                if self._machine.errors or len(self._keys) > _MOST_KEYS * (played + 1):
                    raise SwitchedOff
                self._keys.append(key)
                yield key
            self._keys.append(CHECKPOINT)
            self.saves.append(self._drive.saved)

    def _one_game(self) -> Iterator[int]:
        yield from pilot.presses("DOWN A A" if self.saves else _FIRST_START)
        yield from self._to_its_end(_PAUSE_TOUR)
        yield from pilot.presses(_TITLE_TOUR + " " + _TO_THE_PUZZLES)
        yield from self._solve_a_puzzle()
        yield from pilot.presses(_EXTRAS_TOUR + " DOWN" * number_of(self._game) + " A A")
        yield from self._to_its_end("")
        yield from pilot.presses("B B")

    def _to_its_end(self, once_a_hand: str) -> Iterator[int]:
        app, toured, reviewed = self._app, 0, 0
        while app.match:
            game = app.match.game
            if (
                app.match.narrator.turn
                and toured < game.hand_number
                and len(game.journal) > _WELL_UNDER_WAY
            ):
                toured = game.hand_number
                yield from pilot.presses(once_a_hand)
            if app.showing[-1] == "score_sheet" and reviewed < game.hand_number:
                reviewed = game.hand_number
                yield from self._review()
            yield from pilot.next_move(app, bot_named(game.rules.game, "careless"))

    def _review(self) -> Iterator[int]:
        yield from pilot.presses("SELECT A")
        if self._app.showing[-1] == "retry":
            yield SELECT
            while self._app.showing[-1] == "retry":
                yield A
        while self._app.showing[-1] != "score_sheet":
            yield B if self._app.showing[-1] == "review" else A

    def _solve_a_puzzle(self) -> Iterator[int]:
        yield A
        match: Any = self._app.match
        answer = parse_move(match.task.split(" ", 2)[2])
        yield from pilot.next_move(self._app, lambda _: answer)
        while self._app.match:
            yield A
