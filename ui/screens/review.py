"""Offers a person's three costliest decisions of the hand."""

from engine.bots.grades import GRADES, grade_of
from engine.phases import OVER
from engine.replay import replay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App
    from ui.screens.faults import Found
    from ui.table.narrator import Narrator


def run(app: "App", narrator: "Narrator") -> None:
    """The game itself is wound back and forth: the heap has no room for a second."""
    game, people = narrator.game, narrator.people
    whose = app.page.choose("Review", list(map(narrator.name, people))) if people[1:] else 0
    if whose is None:
        return
    found = app.visit("faults", game, people[whose])
    if found:
        _offer(app, narrator, people[whose], found)
    if game.deal.table.phase != OVER:
        app.page.show("Review", ["", "Back to the score..."], "")
        app.controls.tidy()
        replay(game)


def _offer(app: "App", narrator: "Narrator", seat: int, found: "Found") -> None:
    lost, faults = found
    app.visit("reviewed", narrator, seat, lost)
    if not faults:
        text = "You played it well: the coach would fault none of your moves."
        app.page.ask("Review", text, "A:back")
        return
    items = [f"Turn {fault[2]}: {GRADES[grade_of(-fault[0])]}" for fault in faults]
    note = ["", f"Your slips cost about {min(lost, 9990) // 10 * 10}", "points. Try one again?"]
    chosen = app.page.choose("Costliest decisions", items, 0, note)
    while chosen is not None:
        cost, place, _, better = faults[chosen]
        again = app.visit("retry", narrator.game, place, better)
        if again:
            still = app.visit("price", narrator.game, again)
            app.visit("verdict", narrator.game, place, items[chosen], -cost, better, still)
        chosen = app.page.choose("Costliest decisions", items, (chosen + 1) % len(items), note)
