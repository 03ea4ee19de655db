"""The menu of challenges, puzzles, lessons, principles, feats and players."""

from engine.games import GAMES, number_of
from engine.loader import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell
    from ui.table.match import Match

_ITEMS = (
    "Challenge",
    "Puzzles",
    "Lessons",
    "Principles",
    "Judgement",
    "My slips",
    "Feats",
    "Players",
)
_BY_GAME = ("Challenge", "Feats", "Principles", "Judgement")
_NOTE = ("", "None touches a saved game.")


def run(shell: "Shell", item: str = "") -> "Match | None":
    """Open `item` first, if one is given. Returns a challenge to play, or None for B."""
    while True:
        with shell.slot:
            if match := _open(shell, item):
                return match
        if shell.wanted:
            return None
        chosen = shell.page.choose("Extras", _ITEMS, shell.cursors.get("extras", 0), _NOTE)
        shell.cursors["extras"] = chosen or 0
        if chosen is None:
            return None
        item = _ITEMS[chosen]
        if item in _BY_GAME and not choose_game(shell, item):
            item = ""


def _open(shell: "Shell", item: str) -> "Match | None":
    if item == "Challenge":
        from ui.extras import challenge

        return challenge.run(shell)
    if item == "Puzzles":
        from ui.texts import section

        shell.use_game(next(game for game, _ in GAMES if section("notes", "puzzles", game)))
        load(f"ui.games.{shell.game_in_use}.puzzles").run(shell)
    elif item == "Lessons":
        from ui.extras import lessons

        lessons.run(shell)
    elif item == "Feats":
        from ui.extras import feats

        feats.run(shell)
    elif item == "Players":
        from ui.menus import players

        players.run(shell)
    elif item == "Principles":
        from ui.coach import principles

        principles.run(shell)
    elif item == "Judgement":
        from ui.coach import judgement

        judgement.run(shell)
    elif item == "My slips":
        _offer_own_faults(shell)
    return None


def _offer_own_faults(shell: "Shell") -> None:
    with shell.slot:
        from ui.coach import own_faults

        kept = own_faults.run(shell)
    if kept:
        from ui.coach import review

        review.offer(shell, *kept, ["From your last review."])


def choose_game(shell: "Shell", heading: str) -> bool:
    """Ask for one of the games, which becomes `shell.menu_game`. Returns False for B."""
    with shell.slot:
        from ui.texts import game_name

        names = [game_name(game) for game, _ in GAMES]
    chosen = shell.page.choose(heading, names, number_of(shell.menu_game))
    if chosen is not None:
        shell.menu_game = GAMES[chosen][0]
    return chosen is not None
