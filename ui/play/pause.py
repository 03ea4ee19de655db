"""The pause menu."""

from engine.seating import PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.table.narrator import Narrator

_RESUME, _ASK, _LEAVE = "Resume", "Ask: may I go out?", "Leave the table"


def run(narrator: "Narrator", is_own_turn: bool) -> bool:
    """Return whether the player leaves for the title."""
    shell, heading = narrator.shell, f"Paused: hand {narrator.game.hand_number}"
    items = [_RESUME, "Last moves", "Score so far", "Rules", "Controls", "Settings", _LEAVE]
    if is_own_turn and _bot_partner(narrator) is not None:
        items.insert(3, _ASK)
    chosen: int | None = 0
    while True:
        chosen = shell.page.choose(heading, items, chosen or 0)
        if chosen is None or items[chosen] in (_RESUME, _LEAVE):
            return chosen is not None and items[chosen] == _LEAVE
        with shell.slot:
            _open(narrator, items[chosen])


def _open(narrator: "Narrator", item: str) -> None:
    shell, game = narrator.shell, narrator.game
    if item == "Last moves":
        from ui.play import last_moves

        last_moves.run(narrator)
    elif item == "Score so far":
        from ui.play import score_history

        score_history.run(shell, game, game.rules)
    elif item == _ASK:
        from ui.play import ask_partner

        ask_partner.run(narrator, _bot_partner(narrator) or 0)
    elif item == "Settings":
        from ui.menus import settings

        settings.run(shell)
    else:
        from ui.play import rules_pages

        rules_pages.run(shell, game.rules if item == "Rules" else None)


def _bot_partner(narrator: "Narrator") -> int | None:
    """Return the viewer's next partner to play who is a bot."""
    for seat in narrator.game.rules.partners_of(narrator.viewer):
        if narrator.game.seats[seat] != PERSON:
            return seat
    return None
