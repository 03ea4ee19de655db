"""The shell: the outermost loop, and what every screen shares."""

from badge.slot import Slot, TemporaryImports, forget_constructors, forget_failed_imports
from badge.store.troubles import BROKEN
from engine.loader import load
from ui.controls import Controls
from ui.page import Page
from ui.settings import Settings
from ui.table import row  # noqa: F401 (its bitmaps are made while the heap is in one piece)
from ui.table.match import Match
from ui.table.scene import TableScene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.hardware import Hardware
    from ui.interface import NewGame

# These stay loaded, so that a game, a bot or a screen waits for fewer imports.
_SHARED = ("engine.deal", "engine.bots", "ui.games")


class App:
    """The whole program, on the machine that it is given. Screens see it as a `Shell`."""

    def __init__(self, hardware: "Hardware") -> None:
        self.hardware = hardware
        self.store = hardware.store
        self.scene = TableScene()  # its bitmaps come first, while the heap is in one piece
        with TemporaryImports():  # of the default game's rules
            self.settings = Settings()
        self.controls = Controls(hardware, self.settings)
        self.page = Page(self.controls)
        self.slot = Slot(self.controls.acknowledge)
        self.match: Match | None = None
        self.wanted: NewGame | None = None
        self.game_in_use = self.menu_game = ""
        self.has_started = False
        self.known_trouble: str | None = None
        self.cursors: dict[str, int] = {}
        self._extra = ""  # the item of Extras that was last played, to go back to
        forget_constructors(App, Controls, Page, TableScene)
        for name in _SHARED:
            load(name)

    def run(self) -> None:
        """Go from the menus to a game and back, for ever. An error is told, and starts afresh."""
        self.open_store()
        while True:
            try:
                self._play_a_game()
                continue
            except Exception as error:
                self._apologise(error)
            if not self.store.is_blocked():  # the error may have struck halfway through a change
                self.open_store()

    def open_store(self) -> None:
        """Read the stored state and the settings, in place of whatever is in memory."""
        try:
            with self.slot:
                from ui import start_up

                start_up.run(self)
        except Exception as error:
            self.store.trouble = BROKEN  # what could not be read must not be written over
            self._apologise(error)
        self.controls.wake()

    def _play_a_game(self) -> None:
        self.use_game(self.game_in_use or self.menu_game or self.settings.rules.game)
        with self.slot:
            from ui.menus import main_menu

            match = main_menu.run(self, self._extra)
        self._extra = "Challenge" * bool(match.challenge) if match else "My slips"
        if match:
            match.play()
        else:
            with self.slot:  # the coach has no room beside the menus
                from ui.coach import review

                review.offer_kept(self)

    def use_game(self, game: str) -> None:
        """Load this game's rules and table in place of the last one's."""
        if game != self.game_in_use:
            self.game_in_use, engine, folder = "", "engine.games." + game, "ui.games." + game
            self.scene.set_game(None)
            self.slot.load_game((engine, engine + ".deal", engine + ".bots", folder + ".row"))
            self.scene.set_game(load(folder + ".row"))
            self.game_in_use = self.menu_game = game

    def show_notice(self, name: str) -> None:
        """Show a section of ui/text/notices.txt until the player dismisses it."""
        with self.slot:
            from ui import notice

            notice.run(self, name)

    def mention_trouble(self) -> bool:
        """Say once what is not being saved. Returns whether that took over the screen."""
        trouble, known = self.store.trouble, self.known_trouble
        self.known_trouble = trouble
        if trouble and trouble != known:
            self.show_notice(trouble)
            return True
        return False

    def _apologise(self, error: Exception) -> None:
        self._extra, self.wanted = "", None
        forget_failed_imports()
        self.hardware.collect()
        self.hardware.tone(0)
        self.hardware.report(error)
        self.page.ask(
            "Out of memory" if isinstance(error, MemoryError) else "Something went wrong",
            "Sorry! Your scores are safe, and Continue goes back to the last save.\n\n"
            "The details are on the serial console.",
            "A:back to the title",
        )
