"""Opens the stored file, with a warning on the screen if it has to be made first."""

from badge.opening import open_store
from ui.stored_settings import unpack_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App

_SPARE_NAMES = 300
_WARNING_MS = 1000  # before the first erase, for a hand that is on the switch


def run(app: "App") -> None:
    def warn() -> None:
        lines = ["", "Making room for your games", "and scores.", "", "This takes a few seconds."]
        app.page.show("Don't switch off", lines, "")
        app.hardware.display.refresh()
        shown = app.hardware.ticks()
        while (left := _WARNING_MS - app.controls.since(shown)) > 0:
            app.hardware.rest(left)

    if __file__.endswith(".py"):
        _grow_table_of_names()
    open_store(app.store, warn)
    unpack_settings(app.settings, app.store.settings)
    app.use_game(app.settings.rules.game)


def _grow_table_of_names() -> None:
    """A --source bundle has so many names that the firmware's table of them must grow.

    That takes 8 KB in one piece, which the heap has now, but not in the middle of a game.
    """
    for number in range(_SPARE_NAMES):
        hasattr(run, str(number))
