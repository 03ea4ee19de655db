"""Records presses as they are played on CPython, so that another machine can be given the same."""

import io
from binascii import crc32
from collections.abc import Iterable, Iterator
from contextlib import closing, redirect_stdout, suppress
from itertools import count
from pathlib import Path

from badge.store.log import Log
from badge.store.records import FILE_NAME
from badge.store.state import Store
from tools import CommandError, stored
from tools.simulator.folder import FolderDrive
from tools.simulator.machine import Machine, SwitchedOff
from tools.simulator.reading import text_on
from tools.vm.replay import CHECKPOINT
from ui.app import App

_MOST_KEYS = 100_000  # more means that the player has lost its way


class _ChecksumDrive(FolderDrive):
    store: Store
    saved = 0

    def sync(self) -> None:
        self.saved = crc32(self.store.game + self.store.last_result, self.saved)


class _SeededMachine(Machine):
    seeds: Iterator[int]

    def random_seed(self) -> int:
        return next(self.seeds)


class Recording:
    """Plays the keys from the stored file in `folder`. `seeds` are those of the games dealt."""

    def __init__(self, folder: Path, keys: Iterator[int], seeds: Iterable[int] = ()) -> None:
        self.folder = folder
        self.keys = bytearray()  # with a CHECKPOINT wherever `checkpoint` was called
        self.saves: list[int] = []  # at each of those, a checksum of everything saved
        self.first_file = (folder / FILE_NAME).read_bytes()
        with closing(_ChecksumDrive(folder)) as self._drive:
            self._drive.store = Store(self._drive)
            self._machine = machine = _SeededMachine(self._drive.store, self._recorded(keys))
            machine.seeds = iter(seeds or count(1))
            self.app = App(machine)
            with suppress(SwitchedOff), redirect_stdout(io.StringIO()):
                self.app.run()
        self._last_file = (folder / FILE_NAME).read_bytes()
        if machine.errors:
            raise machine.errors[0]

    def screen(self) -> str:
        return text_on(self._machine.display.root_group)

    def checkpoint(self) -> None:
        self.keys.append(CHECKPOINT)
        self.saves.append(self._drive.saved)

    def games_matching(self, other: bytes) -> int:
        """Count the games that another stored file has logged with the same seed and scores."""
        logs = [Log(stored.opened(data)) for data in (self._last_file, other)]
        ours, theirs = (
            [(game.seed, game.history) for game in map(log.result, log.numbers()) if game]
            for log in logs
        )
        return sum(one == other for one, other in zip(ours, theirs, strict=False))

    def _recorded(self, keys: Iterator[int]) -> Iterator[int]:
        for key in keys:
            if self._machine.errors:
                return
            if len(self.keys) > _MOST_KEYS:
                raise CommandError("the presses go on for ever, at:\n" + self.screen())
            self.keys.append(key)
            yield key
