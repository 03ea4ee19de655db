"""Opens the stored file, with a warning on the screen if it has to be made first."""

from badge.opening import open_store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


def run(app: "App") -> None:
    def warn() -> None:
        lines = ["", "Making room for your games", "and scores.", "", "This happens only once."]
        app.page.show("Don't switch off", lines, "")
        app.hardware.display.refresh()

    open_store(app.store, warn)
    app.settings.unpack(app.store.settings)
