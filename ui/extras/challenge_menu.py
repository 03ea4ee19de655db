"""Choosing a numbered deal, with the player's record of first tries."""

from badge.keys import START, A, B
from badge.store.challenges import UNFINISHED, Tries
from ui.page import STRESS, sideways, vertical
from ui.texts import game_name
from ui.tiles import centred, spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell

_ABOUT = ["Play one hand. Then the", "expert plays your cards."]
_LEAP = 10


def run(shell: "Shell") -> tuple[int, bool]:
    """Return the deal chosen, or 0 for B, and whether this is the first try at it."""
    tries = Tries(shell.store, shell.settings.player(), shell.menu_game)
    heading, deal, tried, ahead = spread("Challenge", game_name(shell.menu_game)), 1, 0, 0
    for place in tries.places():
        last, lead, experts = tries.at(place)
        deal, tried = last % tries.deals + 1, tried + 1
        ahead += lead > experts != UNFINISHED
    record = [spread("Deals tried", str(tried)), spread("Beat the expert in", str(ahead))]
    while True:
        leads = tries.leads(deal)
        lines = _ABOUT + ["", STRESS + centred(f"◀ Deal {deal} ▶"), ""] + _first_try(leads)
        shell.page.show(heading, lines + [""] + record, "A:play ◀▶▲▼:deal B:back")
        key = shell.controls.press()
        if key == B:
            return 0, False
        if key in (A, START):
            break
        deal = (deal - 1 + sideways(key) - _LEAP * vertical(key)) % tries.deals + 1
    shell.page.show(heading, ["", "Dealing..."], "")
    shell.controls.draw()
    if leads is None:
        tries.note(deal, UNFINISHED, 0)  # now, so that leaving is no way to a second first try
    return deal, leads is None


def _first_try(leads: tuple[int, ...] | None) -> list[str]:
    if leads is None:
        return ["Your first try counts.", ""]
    if leads[0] == UNFINISHED:
        return ["Your first try was left", "unfinished."]
    experts = "play to see" if leads[1] == UNFINISHED else f"{leads[1]:+}"
    return [spread("Your first try", f"{leads[0]:+}"), spread("The expert", experts)]
