"""Finds a person's three costliest decisions of the hand, and offers to go over them."""

from badge.keys import B
from engine import journal
from engine.games import load_coach
from engine.judging import FINE, GRADES, grade_of
from engine.phases import DRAWING
from ui.tiles import COLUMNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.app import App
    from ui.table.narrator import Narrator

    Fault = tuple[int, int, int]  # the points lost, negated; the move's place; the seat's turn

_SHOWN = 3


def run(app: "App", narrator: "Narrator") -> None:
    """The game itself is wound back and forth: the heap has no room for a second."""
    game, people = narrator.game, narrator.people
    whose = app.page.choose("Review", list(map(narrator.name, people))) if people[1:] else 0
    if whose is None:
        return
    moves = bytes(game.journal)
    try:
        faults = _faults(app, game, moves, people[whose])
        if faults is not None:
            app.drop_bots()
            _offer(app, narrator, moves, people[whose], sorted(faults))
    finally:
        app.drop_bots()
        if game.journal != moves:
            app.page.show("Review", [], "")
            app.hardware.display.refresh()
            game.replay(moves)


def _faults(app: "App", game: "Game", moves: bytes, seat: int) -> "list[Fault] | None":
    """None if the player leaves."""
    app.page.show("Review", ["", "Looking at your moves..."], "B:leave")
    app.hardware.display.refresh()
    coach, faults, turn = load_coach(game.rules.game), [], 0
    game.replay(moves, 0)
    for place, (mover, move, _) in enumerate(journal.read(moves)):
        if mover == seat:
            app.page.rows[3].show("♦" * (COLUMNS * len(game.journal) // len(moves)))
            if app.controls.press_within(0) == B:
                return None
            turn += game.deal.table.phase == DRAWING
            lost, _ = coach.price(game.deal.view(), move)
            if grade_of(lost) != FINE:
                faults.append((-lost, place, turn))
        game.play(move)
    return faults


def _offer(
    app: "App", narrator: "Narrator", moves: bytes, seat: int, faults: "list[Fault]"
) -> None:
    lost = -sum(fault[0] for fault in faults)
    app.visit("reviewed", narrator, seat, lost)
    if not faults:
        text = "You played it well: the coach would fault none of your moves."
        app.page.ask("Review", text, "A:back")
        return
    items = [f"Turn {turn}: {GRADES[grade_of(-cost)]}" for cost, _, turn in faults[:_SHOWN]]
    note = ["", f"Your slips cost about {min(lost, 9990) // 10 * 10}", "points. Try one again?"]
    chosen = app.page.choose("Costliest decisions", items, 0, note)
    while chosen is not None:
        app.visit("retry", narrator.game, moves, faults[chosen][1], items[chosen])
        chosen = app.page.choose("Costliest decisions", items, (chosen + 1) % len(items), note)
