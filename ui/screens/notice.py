"""Says what is not being saved, and what to do about it."""

from badge.troubles import SCATTERED
from ui.texts import section

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


def run(app: "App", trouble: str) -> None:
    lines = section("notices", "just copied" if app.hardware.freshly_copied() else trouble)
    heading, text = lines[0], "\n".join(lines[1:]).strip()
    if trouble != SCATTERED:
        app.page.ask(heading, text, "A:play anyway")
    elif app.page.ask(heading, text, "A:save anyway  B:don't"):
        from badge.log import Log

        app.store.trouble = None
        if app.store.last_result:
            Log(app.store).mend()
