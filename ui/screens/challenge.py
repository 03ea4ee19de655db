"""Choosing a numbered deal, with the player's record of first tries."""

from badge.challenges import DEALS, UNFINISHED, Tries
from badge.keys import START, A, B
from ui.page import STRESS, sideways, vertical
from ui.tiles import centred, spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.app import App
    from ui.table.match import Match

_ABOUT = ["Play one hand. Then the", "expert plays your cards."]
_LEAP = 10


def run(app: "App") -> "Match | str":
    tries = Tries(app.store, app.settings.sitters[0])
    places = tries.places()
    deal = tries.at(places[-1])[0] % DEALS + 1 if places else 1
    ahead = sum(tries.at(place)[1] > tries.at(place)[2] for place in places)
    record = [spread("Deals tried", str(len(places))), spread("Beat the expert in", str(ahead))]
    while True:
        leads = tries.leads(deal)
        lines = _ABOUT + ["", STRESS + centred(f"◀ Deal {deal} ▶"), ""] + _first_try(leads)
        app.page.show("Challenge", lines + [""] + record, "A:play ◀▶▲▼:deal B:back")
        key = app.controls.press()
        if key == B:
            return "extras"
        if key in (A, START):
            break
        deal = (deal - 1 + sideways(key) - _LEAP * vertical(key)) % DEALS + 1
    app.page.show("Challenge", ["", "Dealing..."], "")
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
