"""A player's lifetime statistics, at each game."""

from badge.keys import A, B
from badge.store.players import Roster
from badge.store.statistics import Statistics
from engine.games import GAMES, number_of
from engine.loader import load
from ui.page import sideways
from ui.tallies import trend
from ui.texts import game_name
from ui.tiles import spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.store.players import Player
    from ui.app import App

_BUTTONS = "A:games  ◀▶:rules  B:back"
_LEVELS = ((1, " at levels 1-2"), (2, " at levels 3-5"), (3, " at levels 6-8"))


def run(app: "App") -> str | None:
    player = Roster(app.store).players[app.settings.sitters[0]]
    if not (app.store.games or any(player.at(game).reviews for game, _ in GAMES)):
        app.page.ask("Scores", "No game has been finished yet.", "A:back")
        return None
    is_loaded = app.is_tight  # then the log waits until it is asked for
    while True:
        heading = spread(f"◀{game_name(app.browsed)}▶", player.name)
        app.page.show(heading, _summary(player.at(app.browsed)), _BUTTONS)
        if not is_loaded:
            app.hardware.display.refresh()
            is_loaded = bool(load("ui.screens.log"))  # while the player reads
        key = app.controls.press()
        following: str | None = app.visit("log") if key == A and app.store.games else None
        if following or key == B:
            return following
        app.browsed = GAMES[(number_of(app.browsed) + sideways(key)) % len(GAMES)][0]


def _summary(player: "Player") -> list[str]:
    statistics = Statistics(player.statistics)
    played, won, minutes = statistics.played, statistics.won, statistics.seconds // 60
    lines = [spread("Games won", f"{sum(won)} of {sum(played)}")]
    lines += [spread(label, f"{won[kind]}/{played[kind]}") for kind, label in _LEVELS]
    return lines + [
        spread("Rating", str(player.rating or "-")),
        spread("Streak", f"{statistics.streak} (best {statistics.best_streak})"),
        spread("Best game/hand", f"{statistics.best_total}/{statistics.best_hand}"),
        spread("Biggest win", str(statistics.best_margin)),
        spread(f"{statistics.hands} hands in", f"{minutes // 60} h {minutes % 60} min"),
        spread("Slips/review", trend(player)),
    ]
