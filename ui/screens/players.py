"""Naming, choosing and resetting the four players."""

from badge.store.players import NUMBERS, Player, Roster
from ui.form import save_settings
from ui.page import wrap
from ui.tiles import spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App

_PLAY_AS, _RENAME, _RESET = range(3)
_NOTE = ("", "★ is who is playing.", "Each has their own scores.")


def run(app: "App") -> str:
    chosen: int | None = app.settings.sitters[0] - 1
    while True:
        roster = Roster(app.store)
        lines = [_line(app, roster.players[number]) for number in NUMBERS]
        chosen = app.page.choose("Players", lines, chosen or 0, _NOTE)
        if chosen is None:
            return "extras"
        player = roster.players[chosen + 1]
        actions = ("Play as " + player.label(), "Rename", "Reset the record")
        action = app.page.choose(player.label(), actions) if _is_in_use(player) else _RENAME
        if action == _PLAY_AS:
            _seat(app, player.number)
        elif action == _RENAME:
            _rename(app, roster, player)
        elif action == _RESET:
            _reset(app, roster, player)


def _is_in_use(player: Player) -> bool:
    return bool(player.name) or player.number == 1


def _line(app: "App", player: Player) -> str:
    mark = "★ " if player.number == app.settings.sitters[0] else "  "
    label = player.label() if _is_in_use(player) else "(add a player)"
    return spread(mark + label, str(player.at(app.browsed).rating or ""))


def _seat(app: "App", number: int) -> None:
    """Whoever had the first seat gets this player's, so that nobody has two."""
    sitters = app.settings.sitters
    for seat in range(1, len(sitters)):
        if sitters[seat] == number:
            sitters[seat] = sitters[0]
    sitters[0] = number
    save_settings(app)


def _rename(app: "App", roster: Roster, player: Player) -> None:
    taken = [other.name for other in roster.players.values() if other is not player]
    name = app.visit("naming", player.name, taken)
    if name:
        player.name = name
        roster.save()


def _reset(app: "App", roster: Roster, player: Player) -> None:
    from badge.store.challenges import Tries

    text = (
        f"Erase {player.label()}'s statistics, rating, feats, puzzles and challenges "
        "at every game? "
        "This can't be undone. The list of games stays."
    )
    if app.page.choose("Reset", ("Keep it all", "Erase"), 0, [""] + wrap(text)):
        fresh = roster.players[player.number] = Player(player.number)
        fresh.name = player.name
        roster.save()
        Tries(app.store, player.number).forget()
