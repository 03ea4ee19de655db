"""The shell: the outermost loop, and the one game that is in the heap."""

from badge.store.troubles import BROKEN
from engine import bots  # noqa: F401 (as `screens` below)
from engine.loader import (
    IS_SOURCE,
    Borrowing,
    change_game,
    drop,
    drop_other_games,
    forget_constructors,
    forget_failed_imports,
    load,
    load_for_good,
    spared,
)
from engine.saves.write import pack_up_to_moves
from ui import screens  # noqa: F401 (or each visit would import the folder too, and collect twice)
from ui.controls import Controls
from ui.page import Page
from ui.settings import Settings
from ui.table import row  # noqa: F401 (its bitmaps are made while the heap is in one piece)
from ui.table.match import Match
from ui.table.scene import TableScene
from ui.table.seats import patiently

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.game import Game
    from ui.hardware import Hardware

# The title loads these while the player reads, and the screens behind it open sooner.
_FOR_THE_MENUS = (
    "ui.texts",
    "ui.form",
    "engine.saves.read",
    "badge.store.players",
    "engine.bots.rating",
)
_TURN_AND_MENUS = 14_000  # bytes, for those and for the code of a turn


class App:
    def __init__(self, hardware: "Hardware") -> None:
        self.hardware = hardware
        self.store = hardware.store
        self.scene = TableScene()  # its bitmaps come first, while the heap is in one piece
        self.settings = Settings()
        self.controls = Controls(hardware, self.settings)
        self.page = Page(self.controls)
        self.game_in_use = ""
        self.resumed: Game | None = None  # the saved game, made ready while the title is up
        self.to_deal: Any = None  # the next game's rules, seed and seats, and any game given up
        self.match: Match | None = None
        self.is_tight = False  # whether the bots and the turn's code must take turns in the heap
        self.announced = False  # whether the console has heard that the title is up
        self.known_trouble: str | None = None
        self.browsed = ""  # the game whose challenges or scores were last looked at
        self.extra = 0  # where the cursor was in the menu of extras
        self.lesson = 0  # and in that of lessons
        self.puzzle = 0  # the list of puzzles opens at the next unsolved one after this
        self._after_match: Any = None  # the screen to go back to
        self._failed_at: object = None  # the last save when the heap last ran out
        forget_constructors(App, Controls, Page, TableScene)

    def run(self) -> None:
        try:
            self.visit("start_up")
        except Exception as error:
            self.store.trouble = BROKEN  # what could not be read must not be written over
            self._apologise(error)
        self.controls.wake()
        if IS_SOURCE:  # source is compiled best while the heap is in one piece
            self.use_game(self.settings.rules.game)
        while True:
            try:
                self._play_a_game()
            except Exception as error:
                can_go_on = isinstance(error, MemoryError) and self._prepare_to_go_on()
                self.match = None
                if not can_go_on:
                    self._apologise(error)
            self.match = None
            self.drop_turn()
            forget_failed_imports()
            self.hardware.collect()  # so that the title is not strewn among a game's garbage

    def _prepare_to_go_on(self) -> bool:
        """From the last save, once for each. Leaving the table frees all that its stack held."""
        saved = self.match and self.store.game_pieces()[0] and self.match.last_saved
        if not saved or saved == self._failed_at:
            return False
        print("canasta: out of heap; going on from the last save")
        self._failed_at, self._after_match, self.is_tight = saved, "going_on", True
        return True

    def _play_a_game(self) -> None:
        """A menu's screen returns a match, the name of the next screen, or None for the title."""
        following, chosen, self._after_match = self._after_match, 0, None
        with Borrowing():
            spared[:] = _FOR_THE_MENUS
            try:
                while not isinstance(following, Match):
                    if following:
                        following = self._open(following)
                    else:
                        chosen, following = self.visit("title", chosen)
            finally:
                spared.clear()
        self.match, self.resumed = following, None
        drop_other_games(self.game_in_use)
        with Borrowing():  # the bots
            self._after_match = following.play()

    def _open(self, screen: str) -> "Any":
        """A name that begins with a dot is of a screen of the game in use."""
        if self.is_tight and screen != "continuing":
            self.resumed = None
        return self.visit_game(screen[1:]) if screen[0] == "." else self.visit(screen)

    def use_game(self, game: str) -> None:
        """Nothing is written, and the program is not reloaded."""
        if game != self.game_in_use:
            self.game_in_use, self.resumed = "", None
            self.scene.furnish(None)
            folder = "ui.games." + game
            modules = f"engine.games.{game}.deal", folder + ".row"
            patiently(self, lambda: change_game(game, modules))
            self.scene.furnish(load(folder + ".row"))
            self.is_tight = self.hardware.is_crowded(_TURN_AND_MENUS)
            if IS_SOURCE or not self.is_tight:
                load_for_good(folder + ".turn")
            self.game_in_use = self.browsed = game

    def visit(self, screen: str, *arguments: object) -> "Any":
        """Call `run` in a module of `ui/screens`, and drop the module afterwards."""
        return self._visit("ui.screens." + screen, arguments)

    def visit_game(self, screen: str, *arguments: object) -> "Any":
        """Likewise in the folder of the game in use."""
        return self._visit(f"ui.games.{self.game_in_use}.{screen}", arguments)

    def _visit(self, name: str, arguments: tuple[object, ...]) -> "Any":
        self.drop_turn()
        with Borrowing():
            screen = patiently(self, lambda: load(name))
            self.is_tight = self.is_tight or self.hardware.is_crowded()
            self.drop_turn()
            return screen.run(self, *arguments)

    def make_room(self) -> None:
        """Let go of what can be had again: an export, the bots, and the turn's and menus' code."""
        self.hardware.hang_up()
        self.is_tight = True
        forget_failed_imports()
        drop(lambda name: name in spared)
        self.drop_bots()
        self.drop_turn()
        self.hardware.collect()

    def drop_bots(self) -> None:
        drop(lambda name: ".bots." in name)

    def drop_turn(self) -> None:
        """Only where the heap has no room for it beside the bots, and not while it is in use.

        As source it is too long to compile again in a crowded heap.
        """
        if self.is_tight and not (IS_SOURCE or (self.match and self.match.narrator.turn)):
            drop(lambda name: name.endswith(".turn"))

    def save_game(self, game: "Game") -> None:
        game.seconds += self.controls.take_seconds()
        self.store.hold_game(pack_up_to_moves(game), game.journal)
        self.hardware.display.refresh()
        self.store.save()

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
