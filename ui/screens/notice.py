"""Says what is not being saved, and what to do about it."""

from ui.page import section

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


def run(app: "App", trouble: str) -> None:
    lines = list(section("notices", "just copied" if app.hardware.freshly_copied() else trouble))
    app.page.ask(lines[0], "\n".join(lines[1:]).strip(), "A:play anyway")
