"""Choosing a challenge: one hand of a numbered deal, at the same table on every badge."""

from badge.keys import START, A, B
from badge.store.challenges import MEDALS, UNFINISHED, Tries, medal_for
from engine.game import REPLAYED, Game
from engine.games import GAMES, rules_for, rules_type
from engine.seating import NORMAL, PERSON
from ui.page import STRESS, sideways, vertical
from ui.table.match import Match
from ui.texts import game_name
from ui.tiles import centred, spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.interface import Shell

_ABOUT = ["Play one hand. Then the", "expert plays your cards."]
_LEAP = 10
# Friends compare their results, so none of these may ever change.
_SEATS, _FIRST_SEED = bytes((PERSON, NORMAL)), 900_000_000


def run(shell: "Shell") -> Match | None:
    """Show the player's record of first tries. Returns the challenge chosen, or None for B."""
    tries = Tries(shell.store, shell.settings.player(), shell.menu_game)
    heading, deal, tried, ahead = spread("Challenge", game_name(shell.menu_game)), 1, 0, 0
    medals = [0] * (len(MEDALS) + 1)
    for place in tries.places():
        last, lead, experts = tries.at(place)
        deal, tried = last % tries.deals + 1, tried + 1
        ahead += lead > experts != UNFINISHED
        medals[medal_for(lead, experts)] += 1
    record = [spread("Beat the expert in", f"{ahead} of {tried}")]
    record.append(spread("Medals G/S/B", "/".join([str(count) for count in medals[:-1]])))
    while True:
        leads = tries.leads(deal)
        lines = _ABOUT + ["", STRESS + centred(f"◀ Deal {deal} ▶"), ""] + _first_try(leads)
        shell.page.show(heading, lines + [""] + record, "A:play ◀▶▲▼:deal B:back")
        key = shell.controls.press()
        if key == B:
            return None
        if key in (A, START):
            break
        deal = (deal - 1 + sideways(key) - _LEAP * vertical(key)) % tries.deals + 1
    shell.page.show(heading, ["", "Dealing..."], "")
    shell.controls.draw()
    if leads is None:
        tries.note(deal, UNFINISHED, 0)  # now, so that leaving is no way to a second first try
    shell.use_game(shell.menu_game)
    rules = rules_for(rules_type(dict(GAMES)[shell.menu_game][0]).challenge, len(_SEATS))
    game = Game(rules, _FIRST_SEED + deal, _SEATS)
    game.players = bytes((shell.settings.player(), 0))
    game.marks = 0 if leads is None else REPLAYED
    return Match(shell, game, deal)


def _first_try(leads: tuple[int, ...] | None) -> list[str]:
    if leads is None:
        return ["Your first try counts.", ""]
    if leads[0] == UNFINISHED:
        return ["Your first try was left", "unfinished."]
    experts = "play to see" if leads[1] == UNFINISHED else f"{leads[1]:+}"
    medal = medal_for(*leads)
    label = "You: " + MEDALS[medal].lower() + " medal" if medal < len(MEDALS) else "Your first try"
    return [spread(label, f"{leads[0]:+}"), spread("The expert", experts)]
