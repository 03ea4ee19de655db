"""The pause menu."""

from engine.game import PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App
    from ui.match import Match

_RESUME, _ASK, _LEAVE = "Resume", "Ask: may I go out?", "Leave the table"


def run(app: "App", match: "Match") -> bool:
    """True if the player leaves for the title."""
    game = match.game
    screens = {
        "Last moves": ("last_moves", match),
        "Score so far": ("score_history", game.seats, game.rules.sides, game.history),
        "Rules": ("reader", game.rules),
        "Controls": ("reader", None),
        "Settings": ("preferences",),
        _ASK: ("ask_partner", match, _bot_partner(match)),
    }
    items = [_RESUME, "Last moves", "Score so far", "Rules", "Controls", "Settings", _LEAVE]
    if match.turn and _bot_partner(match) is not None:
        items.insert(3, _ASK)
    chosen: int | None = 0
    while True:
        chosen = app.page.choose(f"Paused: hand {game.hand_number}", items, chosen or 0)
        if chosen is None or items[chosen] in (_RESUME, _LEAVE):
            return chosen is not None and items[chosen] == _LEAVE
        screen, *arguments = screens[items[chosen]]
        app.visit(str(screen), *arguments)


def _bot_partner(match: "Match") -> int | None:
    """The viewer's next partner to play who is a bot."""
    rules = match.game.rules
    for step in range(rules.sides, rules.players, rules.sides):
        seat = (match.viewer + step) % rules.players
        if match.game.seats[seat] != PERSON:
            return seat
    return None
