"""Naming, choosing and resetting the four players."""

from badge.store.players import NUMBERS, Player, Roster
from ui.form import save_settings
from ui.page import wrap
from ui.tiles import spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell

_PLAY_AS, _RENAME, _RESET = range(3)
_NOTE = ("", "★ is who is playing.", "Each has their own scores.")


def run(shell: "Shell") -> None:
    chosen: int | None = shell.settings.player() - 1
    while True:
        roster = Roster(shell.store)
        lines = [_line(shell, roster.players[number]) for number in NUMBERS]
        chosen = shell.page.choose("Players", lines, chosen or 0, _NOTE)
        if chosen is None:
            return
        player = roster.players[chosen + 1]
        actions = ("Play as " + player.label(), "Rename", "Reset the record")
        action = shell.page.choose(player.label(), actions) if _is_in_use(player) else _RENAME
        if action == _PLAY_AS:
            _seat(shell, player.number)
        elif action == _RENAME:
            _rename(shell, roster, player)
        elif action == _RESET:
            _reset(shell, roster, player)


def _is_in_use(player: Player) -> bool:
    return bool(player.name) or player.number == 1


def _line(shell: "Shell", player: Player) -> str:
    mark = "★ " if player.number == shell.settings.player() else "  "
    label = player.label() if _is_in_use(player) else "(add a player)"
    return spread(mark + label, str(player.at(shell.menu_game).rating or ""))


def _seat(shell: "Shell", number: int) -> None:
    """Give a player the first seat. Whoever had it gets this player's, so that nobody has two."""
    seat_players = shell.settings.seat_players
    for seat in range(1, len(seat_players)):
        if seat_players[seat] == number:
            seat_players[seat] = seat_players[0]
    seat_players[0] = number
    save_settings(shell)


def _rename(shell: "Shell", roster: Roster, player: Player) -> None:
    taken = [other.name for other in roster.players.values() if other is not player]
    with shell.slot:
        from ui.menus import naming

        name = naming.run(shell, player.name, taken)
    if name:
        player.name = name
        roster.save()


def _reset(shell: "Shell", roster: Roster, player: Player) -> None:
    text = (
        f"Erase {player.label()}'s statistics, rating, feats, trophies, puzzles and challenges "
        "at every game? "
        "This is for good. The list of games stays."
    )
    if shell.page.choose("Reset", ("Keep it all", "Erase"), 0, [""] + wrap(text)):
        from ui.coach.own_faults import forget_faults

        roster.reset(player.number)
        forget_faults(shell.store, player.number)
