"""The outermost loop, and the loading of screens only for as long as they are up."""

import sys

from badge.modules import drop_modules_since
from badge.troubles import BROKEN
from engine.packing import pack_game
from ui import screens
from ui.controls import Controls
from ui.match import Match
from ui.page import Page
from ui.settings import Settings
from ui.table_scene import TableScene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.game import Game
    from ui.hardware import Hardware


class App:
    def __init__(self, hardware: "Hardware") -> None:
        self.hardware = hardware
        self.store = hardware.store
        self.scene = TableScene()  # its bitmaps come first, while the heap is in one piece
        self.settings = Settings()
        self.controls = Controls(hardware, self.settings)
        self.page = Page(self.controls)
        self.match: Match | None = None
        self.announced = False  # whether the console has heard that the title is up
        self.known_trouble: str | None = None

    def run(self) -> None:
        kept = list(sys.modules)
        try:
            self.visit("start_up")
        except Exception as error:
            self.store.trouble = BROKEN  # what could not be read must not be written over
            self._apologise(error)
        self.controls.wake()
        while True:
            try:
                self._play_a_game(kept)
            except Exception as error:
                self.match = None
                drop_modules_since(kept)
                self._apologise(error)
            self.match = None

    def _play_a_game(self, kept: list[str]) -> None:
        match = self.match = self.visit("title")
        finished = match.play()
        drop_modules_since(kept)  # the bots
        if finished:
            self.visit("game_over", match.game)

    def visit(self, screen: str, *arguments: object) -> "Any":
        """Call `run` in a module of `ui/screens`, and drop the module afterwards."""
        kept = list(sys.modules)
        try:
            return self._load(screen).run(self, *arguments)
        finally:
            drop_modules_since(kept)

    def _load(self, screen: str) -> "Any":
        name = screens.__name__ + "." + screen
        try:
            return __import__(name, None, None, ("run",))
        except MemoryError:
            self.make_room()
            return __import__(name, None, None, ("run",))

    def make_room(self) -> None:
        """Let go of what can be had again: an export in progress, and the bots."""
        self.hardware.hang_up()
        drop_modules_since([name for name in sys.modules if ".bots." not in name])
        self.hardware.collect()

    def save_settings(self) -> bool:
        """True if a notice took over the screen."""
        packed = self.settings.pack()
        if packed == (self.store.settings or Settings().pack()):
            return False
        self.hardware.display.refresh()
        self.store.settings = packed
        self.store.save()
        return self.mention_trouble()

    def save_game(self, game: "Game") -> None:
        game.seconds += self.controls.take_seconds()
        self.store.game = pack_game(game)
        self.hardware.display.refresh()
        self.store.save()

    def may_replace_game(self) -> bool:
        return not self.store.game or self.page.ask(
            "A game is in progress", "Give it up and start this one?"
        )

    def mention_trouble(self) -> bool:
        """Say once what is not being saved. True if that took over the screen."""
        trouble, known = self.store.trouble, self.known_trouble
        self.known_trouble = trouble
        if trouble and trouble != known:
            self.visit("notice", trouble)
            return True
        return False

    def _apologise(self, error: Exception) -> None:
        self.hardware.collect()
        self.hardware.tone(0)
        self.hardware.report(error)
        self.page.ask(
            "Something went wrong",
            "Sorry! Your scores are safe, and Continue goes back to the last save.\n\n"
            "The details are on the serial console.",
            "A:back to the title",
        )
