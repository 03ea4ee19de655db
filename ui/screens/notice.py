"""Says what is not being saved, or cannot be done, and what to do about it."""

from badge.store.troubles import SCATTERED
from ui.texts import section

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


def run(app: "App", trouble: str) -> None:
    is_new = trouble == app.store.trouble and app.hardware.freshly_copied()
    lines = section("notices", "just copied" if is_new else trouble)
    heading, text = lines[0], "\n".join(lines[1:]).strip()
    if trouble != SCATTERED:
        app.page.ask(heading, text, "A:play anyway" if trouble == app.store.trouble else "A:go on")
    elif app.page.ask(heading, text, "A:save anyway  B:don't"):
        from badge.store.log import Log

        app.store.trouble = None
        if app.store.last_result:
            Log(app.store).mend()
