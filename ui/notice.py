"""Says what is not being saved, or cannot be done, and what to do about it."""

from badge.store.troubles import SCATTERED
from ui.texts import section

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell


def run(shell: "Shell", trouble: str) -> None:
    """`trouble` is the heading of a section of ui/text/notices.txt."""
    is_new = trouble == shell.store.trouble and shell.hardware.freshly_copied()
    lines = section("notices", "just copied" if is_new else trouble)
    heading, text = lines[0], "\n".join(lines[1:]).strip()
    if trouble != SCATTERED:
        shell.page.ask(
            heading, text, "A:play anyway" if trouble == shell.store.trouble else "A:go on"
        )
    elif shell.page.ask(heading, text, "A:save anyway  B:don't"):
        from badge.store.log import Log

        shell.store.trouble = None
        if shell.store.last_result:
            Log(shell.store).repair()
