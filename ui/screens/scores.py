"""Lifetime statistics."""

from badge.statistics import Statistics
from engine.loader import load
from engine.seating import PERSON, PLAYER_KINDS
from ui.tiles import spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App
    from ui.table.match import Match

_BUTTONS = "A:games   B:back"


def run(app: "App") -> "Match | None":
    if not app.store.games:
        app.page.ask("Scores", "No game has been finished yet.", "A:back")
        return None
    summary = _summary(Statistics(app.store.statistics))
    app.page.show("Scores", summary, _BUTTONS)
    app.hardware.display.refresh()
    load("ui.screens.log")  # while the player reads
    while app.page.scroll("Scores", summary, _BUTTONS):
        match: Match | None = app.visit("log")
        if match:
            return match
    return None


def _summary(statistics: Statistics) -> list[str]:
    played, won = statistics.played, statistics.won
    lines = [spread("Games won", f"{sum(won)} of {sum(played)}")]
    for level in range(PERSON + 1, len(PLAYER_KINDS)):
        lines.append(spread(" against " + PLAYER_KINDS[level], f"{won[level]}/{played[level]}"))
    minutes = statistics.seconds // 60
    return lines + [
        spread("Streak, and best", f"{statistics.streak}, {statistics.best_streak}"),
        spread("Best total", str(statistics.best_total)),
        spread("Best hand", str(statistics.best_hand)),
        spread("Biggest win", str(statistics.best_margin)),
        spread("Hands", str(statistics.hands)),
        spread("Time played", f"{minutes // 60} h {minutes % 60} min"),
    ]
