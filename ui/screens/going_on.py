"""Back to the table at the last save, after the heap ran out there. It shows nothing."""

from ui.table.match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


def run(app: "App") -> Match | None:
    app.visit("resuming")
    return Match(app, app.scene, app.resumed) if app.resumed else None
