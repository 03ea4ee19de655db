"""The menu of challenges, puzzles, lessons, feats and players."""

from engine.games import GAMES
from ui.texts import section

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App

_MENU = (
    ("Challenge", "challenge"),
    ("Puzzles", ".puzzles"),
    ("Lessons", "lessons"),
    ("Feats", "feat_list"),
    ("Players", "players"),
)


def run(app: "App") -> str | None:
    note = ("", "None of these touches", "your game in progress.")
    chosen = app.page.choose("Extras", [item for item, _ in _MENU], app.extra, note)
    app.extra = chosen or 0
    if chosen is None:
        return None
    item, screen = _MENU[chosen]
    if screen == ".puzzles":
        app.use_game(next(game for game, _ in GAMES if section("notes", "puzzles", game)))
    elif screen in ("challenge", "feat_list") and not app.visit("which_game", item):
        return "extras"
    return screen
