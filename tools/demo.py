"""Records docs/demo.gif from real play by the buttons: `python -m tools.demo`."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from PIL import Image

from badge.store.state import Store
from tools import SOURCE
from tools.players import bot_named
from tools.simulator import pilot
from tools.simulator.folder import FolderDrive
from tools.simulator.machine import Machine, SwitchedOff
from tools.simulator.screen import HEIGHT, WIDTH
from ui.app import App

_SEED = 31
_MOVES = (30, 120, 999)  # how many bytes of each game's journal to show
_TO_THE_NEXT_GAME = "START UP A DOWN A DOWN RIGHT RIGHT UP"
_SCALE = 3
_SHORTEST_FRAME_MS = 20  # browsers slow down anything shorter
_TITLE_MS = 1200


class _Camera(Machine):
    def __init__(self, store: Store, keys: Iterator[int]) -> None:
        super().__init__(store, keys, _SEED)
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def rest(self, most_ms: int) -> None:
        if not most_ms:
            return
        frame, began = self.display.image(), self.ticks()
        super().rest(most_ms)
        self.frames.append(
            frame.resize((WIDTH * _SCALE, HEIGHT * _SCALE), Image.Resampling.NEAREST)
        )
        self.durations.append(max(_SHORTEST_FRAME_MS, self.ticks() - began))


def main() -> None:
    def three_games() -> Iterator[int]:
        app.settings.speed = 2
        del camera.frames[:], camera.durations[:]  # of the first start, before the title
        yield from pilot.presses("A")
        for moves in _MOVES:
            yield from pilot.presses("A")
            while app.match and len(app.match.game.journal) < moves and not app.match.game.history:
                yield from pilot.next_move(app, bot_named(app.game_in_use, "expert"))
            if moves != _MOVES[-1]:
                yield from pilot.presses(_TO_THE_NEXT_GAME)
        yield from pilot.presses("A B B B B")  # a look at the score sheet

    with tempfile.TemporaryDirectory() as folder, closing(FolderDrive(Path(folder))) as drive:
        camera = _Camera(Store(drive), three_games())
        app = App(camera)
        with suppress(SwitchedOff):
            app.run()
    first, *rest = camera.frames
    durations = [_TITLE_MS, *camera.durations[1:]]
    first.save(
        SOURCE / "docs/demo.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
