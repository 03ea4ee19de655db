"""Opens the stored file, with a warning on the screen if it has to be made first."""

from badge.store.load_state import open_store
from ui.stored_settings import unpack_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App

_WARNING_MS = 1000  # before the first erase, for a hand that is on the switch


def run(app: "App") -> None:
    def warn() -> None:
        lines = ["", "Making room for your games", "and scores.", "", "This takes a few seconds."]
        app.page.show("Don't switch off", lines, "")
        app.hardware.display.refresh()
        shown = app.hardware.ticks()
        while (left := _WARNING_MS - app.controls.since(shown)) > 0:
            app.hardware.rest(left)

    open_store(app.store, warn)
    unpack_settings(app.settings, app.store.settings)
