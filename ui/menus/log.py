"""The log of finished games."""

from badge.keys import A, B
from badge.store.log import Log
from engine.game import AIDED, HINTED, REPLAYED
from engine.seating import PERSON, level_of
from ui.page import ROWS, sideways, vertical
from ui.texts import rules_name, table_name
from ui.tiles import spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.saves.read import Result
    from ui.interface import NewGame, Shell


def run(shell: "Shell") -> "NewGame | None":
    """List the games, newest first. Returns a new game if the player replays one's deals."""
    log = Log(shell.store)
    numbers = log.numbers()
    place, top = 0, None
    while True:
        if top != place - place % ROWS:
            shell.controls.acknowledge()
            top = place - place % ROWS
            shown = range(top, min(top + ROWS, len(numbers)))
            lines = [_line(log, numbers[-1 - row]) for row in shown]
            shell.page.show("Games", lines, "A:look  ◀▶:page  B:back", place % ROWS)
        key = shell.controls.press()
        if key == B:
            return None
        result = log.result(numbers[-1 - place]) if key == A else None
        if result:
            if wanted := _details(shell, numbers[-1 - place], result):
                return wanted
            top = None
        moved = max(0, min(len(numbers) - 1, place + vertical(key) + ROWS * sideways(key)))
        shell.page.move_bar(place % ROWS, moved % ROWS)
        place = moved


def _line(log: Log, number: int) -> str:
    result = log.result(number)
    if result is None:
        return f"#{number} is damaged"
    outcome = "Quit" if result.abandoned else "Lost" if result.winner else "Won"
    outcome += "*" if result.marks & AIDED else ""
    return spread(f"#{number} {outcome}", f"{result.totals[0]}:{max(result.totals[1:])}")


def _details(shell: "Shell", number: int, result: "Result") -> "NewGame | None":
    rules = result.rules()
    items = ["Hand by hand", "Play these deals again"]
    facts = [
        "",
        rules_name(rules),
        table_name(rules),
        spread("Opponents", f"Level {level_of(result.level)}" if result.level else "People"),
        spread("Minutes", str(result.seconds // 60)),
        spread("Seed", str(result.seed)),
    ]
    if result.marks & AIDED:
        cause = "* A replayed deal" if result.marks & REPLAYED else "* A bot stood in"
        facts.append("* With hints" if result.marks & HINTED else cause)
    if result.rating:
        facts.append(spread("Rating after", str(result.rating)))
    while True:
        chosen = shell.page.choose(f"Game {number}", items, 0, facts)
        if chosen is None:
            return None
        if chosen:
            return rules, bytes((PERSON,)) + result.seats[1:], result.seed, 0
        with shell.slot:
            from ui.play import score_history

            score_history.run(shell, result, rules)
