"""The pause menu."""

from engine.seating import PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App
    from ui.table.narrator import Narrator

_RESUME, _ASK, _LEAVE = "Resume", "Ask: may I go out?", "Leave the table"


def run(app: "App", narrator: "Narrator", is_own_turn: bool) -> bool:
    """True if the player leaves for the title."""
    game = narrator.game
    screens = {
        "Last moves": ("last_moves", narrator),
        "Score so far": ("score_history", game, game.rules),
        "Rules": ("reader", game.rules),
        "Controls": ("reader", None),
        "Settings": ("preferences",),
    }
    items = [_RESUME, "Last moves", "Score so far", "Rules", "Controls", "Settings", _LEAVE]
    if is_own_turn and _bot_partner(narrator) is not None:
        items.insert(3, _ASK)
    chosen: int | None = 0
    while True:
        chosen = app.page.choose(f"Paused: hand {game.hand_number}", items, chosen or 0)
        if chosen is None or items[chosen] in (_RESUME, _LEAVE):
            return chosen is not None and items[chosen] == _LEAVE
        if items[chosen] == _ASK:
            app.visit("ask_partner", narrator, _bot_partner(narrator))
        else:
            screen, *arguments = screens[items[chosen]]
            app.visit(str(screen), *arguments)


def _bot_partner(narrator: "Narrator") -> int | None:
    """The viewer's next partner to play who is a bot."""
    for seat in narrator.game.rules.partners_of(narrator.viewer):
        if narrator.game.seats[seat] != PERSON:
            return seat
    return None
