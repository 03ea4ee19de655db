"""Choosing a numbered deal, with the player's record of first tries."""

from badge.keys import START, A, B
from badge.store.challenges import UNFINISHED, Tries
from engine.games import number_of
from ui.page import STRESS, sideways, vertical
from ui.texts import game_name
from ui.tiles import centred, spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App
    from ui.table.match import Match

_ABOUT = ["Play one hand. Then the", "expert plays your cards."]
_LEAP = 10


def run(app: "App") -> "Match | str":
    tries = Tries(app.store, app.settings.sitters[0], number_of(app.browsed))
    heading, deal, tried, ahead = spread("Challenge", game_name(app.browsed)), 1, 0, 0
    for place in tries.places():
        last, lead, experts = tries.at(place)
        deal, tried, ahead = last % tries.deals + 1, tried + 1, ahead + (lead > experts)
    record = [spread("Deals tried", str(tried)), spread("Beat the expert in", str(ahead))]
    while True:
        leads = tries.leads(deal)
        lines = _ABOUT + ["", STRESS + centred(f"◀ Deal {deal} ▶"), ""] + _first_try(leads)
        app.page.show(heading, lines + [""] + record, "A:play ◀▶▲▼:deal B:back")
        key = app.controls.press()
        if key == B:
            return "extras"
        if key in (A, START):
            break
        deal = (deal - 1 + sideways(key) - _LEAP * vertical(key)) % tries.deals + 1
    app.page.show(heading, ["", "Dealing..."], "")
    app.hardware.display.refresh()
    if leads is None:
        tries.begin(deal)
    from ui.table.challenge import Challenge

    return Challenge(app, deal, leads is None)


def _first_try(leads: tuple[int, ...] | None) -> list[str]:
    if leads is None:
        return ["Your first try counts.", ""]
    if leads[0] == UNFINISHED:
        return ["Your first try was left", "unfinished."]
    return [spread("Your first try", f"{leads[0]:+}"), spread("The expert", f"{leads[1]:+}")]
