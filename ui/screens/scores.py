"""Lifetime statistics and the log of finished games."""

from badge.keys import A, B
from badge.log import Log
from badge.statistics import Statistics
from engine.game import PERSON, PLAYER_KINDS, Game
from engine.rules import TABLES
from engine.unpacking import Result
from ui.match import Match
from ui.page import ROWS, sideways, vertical
from ui.tiles import spread
from ui.words import TABLE_NAMES, capitalised

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App


def run(app: "App") -> Match | None:
    if not app.store.games:
        app.page.ask("Scores", "No game has been finished yet.", "A:back")
        return None
    while app.page.scroll("Scores", _summary(Statistics(app.store.statistics)), "A:games   B:back"):
        match = _browse(app)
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


def _browse(app: "App") -> Match | None:
    """Newest first, reading only the screenful that is shown."""
    log = Log(app.store)
    numbers = log.numbers()
    place, top = 0, None
    while True:
        if top != place - place % ROWS:
            top = place - place % ROWS
            shown = range(top, min(top + ROWS, len(numbers)))
            lines = [_line(log, numbers[-1 - row]) for row in shown]
            app.page.show("Games", lines, "A:look  ◀▶:page  B:back", place % ROWS)
        key = app.controls.press()
        if key == B:
            return None
        result = log.result(numbers[-1 - place]) if key == A else None
        if result:
            match = _details(app, numbers[-1 - place], result)
            if match:
                return match
            top = None
        moved = max(0, min(len(numbers) - 1, place + vertical(key) + ROWS * sideways(key)))
        app.page.move_bar(place % ROWS, moved % ROWS)
        place = moved


def _line(log: Log, number: int) -> str:
    result = log.result(number)
    if result is None:
        return f"#{number} is damaged"
    outcome = "Lost" if result.winner else "Won"
    return spread(f"#{number} {outcome}", f"{result.totals[0]}:{max(result.totals[1:])}")


def _details(app: "App", number: int, result: Result) -> Match | None:
    rules = result.rules
    table = TABLE_NAMES[TABLES.index((rules.players, rules.sides))]
    items = [
        "Hand by hand",
        "Play these deals again",
    ]
    facts = [
        "",
        capitalised(rules.preset) + ("+, " if rules.house_rules() else ", ") + table,
        spread("Opponents", capitalised(PLAYER_KINDS[result.level])),
        spread("Minutes", str(result.seconds // 60)),
        spread("Seed", str(result.seed)),
    ]
    while True:
        chosen = app.page.choose(f"Game {number}", items, note=facts)
        if chosen is None:
            return None
        if chosen == 0:
            app.visit("score_history", result.seats, rules.sides, result.history)
        elif app.may_replace_game():
            return Match(app, Game(rules, result.seed, bytes((PERSON,)) + result.seats[1:]))
