"""Records docs/demo.gif from real play by the buttons: `python -m tools.demo`."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from PIL import Image

from badge.keys import RIGHT
from badge.store.state import Store
from engine.game import Game
from tools import SOURCE
from tools.players import bot_named
from tools.simulator import pilot
from tools.simulator.folder import FolderDrive
from tools.simulator.machine import Machine, SwitchedOff
from tools.simulator.screen import HEIGHT, WIDTH
from ui.app import App

_SEED = 31
_OTHER_GAMES = ("hand-and-foot", "modern")
_MOVES_SHOWN = 70  # in bytes of the journal
_SCALE = 3
_SHORTEST_FRAME_MS = 20  # browsers slow down anything shorter
_TITLE_MS = 1200


class _Camera(Machine):
    is_recording = True

    def __init__(self, store: Store, keys: Iterator[int]) -> None:
        super().__init__(store, keys, _SEED)
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def rest(self, most_ms: int) -> None:
        if not most_ms:
            return
        frame, began = self.display.image(), self.ticks()
        super().rest(most_ms)
        if not self.is_recording:
            return
        self.frames.append(
            frame.resize((WIDTH * _SCALE, HEIGHT * _SCALE), Image.Resampling.NEAREST)
        )
        self.durations.append(max(_SHORTEST_FRAME_MS, self.ticks() - began))


def main() -> None:
    def play_until(is_enough: Callable[[Game], object]) -> Iterator[int]:
        while app.match and not is_enough(app.match.game):
            yield from pilot.next_move(app, bot_named(app.game_in_use, "expert"))

    def three_games() -> Iterator[int]:
        app.settings.speed = 2
        del camera.frames[:], camera.durations[:]  # of the first start, before the title
        yield from pilot.follow(app, "Cup, A")
        yield from play_until(lambda game: len(game.journal) > _MOVES_SHOWN // 3)
        camera.is_recording = False
        yield from play_until(lambda game: game.history)
        camera.is_recording = True
        yield from play_until(lambda _: False)
        for preset in _OTHER_GAMES:
            yield from pilot.follow(app, "START, Leave, " * bool(app.match) + "New game")
            yield from pilot.go_to(app, "Rules")
            while app.settings.rules.preset != preset:
                yield RIGHT
            yield from pilot.follow(app, "UP, A")
            yield from play_until(lambda game: len(game.journal) > _MOVES_SHOWN)

    with tempfile.TemporaryDirectory() as folder, closing(FolderDrive(Path(folder))) as drive:
        camera = _Camera(Store(drive), three_games())
        app = App(camera)
        with suppress(SwitchedOff):
            app.run()
    if camera.errors:
        raise camera.errors[0]
    first, *rest = camera.frames
    durations = [_TITLE_MS, *camera.durations[1:]]
    first.save(
        SOURCE / "docs/demo.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
