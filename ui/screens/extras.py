"""The menu of challenges, puzzles, lessons, feats and players."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App

_MENU = (
    ("Challenge", "challenge"),
    ("Puzzles", ".puzzles"),
    ("Lessons", ".lessons"),
    ("Feats", "feat_list"),
    ("Players", "players"),
)


def run(app: "App") -> str | None:
    note = ("", "None of these touches", "your game in progress.")
    chosen = app.page.choose("Extras", [item for item, _ in _MENU], app.extra, note)
    app.extra = chosen or 0
    return None if chosen is None else _MENU[chosen][1]
