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
        if item == "My slips":
            shell.cursors["my slips"] = True
        if shell.wanted or item == "My slips":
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
    elif item in ("Principles", "Judgement"):
        ask_questions(shell, item == "Principles")
    return None


def ask_questions(shell: "Shell", are_drills: bool) -> None:
    """Ask drills, or puzzles of judgement, until B. Each step has the slot to itself."""
    while True:
        with shell.slot:
            if are_drills:
                from ui.coach import principles

                chosen = principles.run(shell)
            else:
                from ui.coach import judgement

                chosen = judgement.run(shell)
        if not chosen:
            return
        shell.use_game(shell.menu_game)
        with shell.slot:
            from ui.coach import question

            is_solved = question.run(shell, chosen[0])
        if is_solved:
            with shell.slot:
                from ui.extras.ticks import tick

                tick(shell, chosen[1], chosen[2])


def choose_game(shell: "Shell", heading: str) -> bool:
    """Ask for one of the games, which becomes `shell.menu_game`. Returns False for B."""
    with shell.slot:
        from ui.texts import game_name

        names = [game_name(game) for game, _ in GAMES]
    chosen = shell.page.choose(heading, names, number_of(shell.menu_game))
    if chosen is not None:
        shell.menu_game = GAMES[chosen][0]
    return chosen is not None
