"""The end of a challenge: the expert plays the same cards, and the two hands are compared."""

from engine.phases import OVER
from engine.seating import EXPERT, NORMAL
from ui import progress
from ui.page import STRESS
from ui.table.seats import think
from ui.tiles import spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.interface import Shell


def run(shell: "Shell", game: "Game", deal: int) -> None:
    """The game itself is wound back and forth, because the heap has no room for a second."""
    heading, moves, lead = f"Deal {deal}", game.journal, game.lead()
    progress.begin(shell, heading, "The expert plays your\ncards...")
    experts = _experts_lead(shell, game)
    experts_moves, game.journal = game.journal, moves
    shell.slot.free()
    shell.controls.draw_and_collect()
    progress.rewind(shell, game)
    if experts is None:
        return
    from ui.extras.first_difference import first_difference

    _record(shell, game, deal, experts)
    verdict = STRESS + "You beat the expert!" if lead > experts else "The expert did better"
    lines = [
        "Hand score, less Otto's:",
        spread(" you", f"{lead:+}"),
        spread(" the expert", f"{experts:+}"),
        "You are level" if lead == experts else verdict,
        "",
    ]
    shell.page.show(heading, lines + first_difference(moves, experts_moves), "A:go on")
    shell.controls.wait_for()


def _experts_lead(shell: "Shell", game: "Game") -> int | None:
    """Have the expert play the hand from the first seat. Returns None if the player leaves."""
    progress.rewind(shell, game, 0)
    game.start_journal()
    table, stock = game.deal.table, game.deal.table.stock_size
    while table.phase != OVER:
        if not progress.advance(shell, stock - table.stock_size, stock):
            return None
        shell.hardware.collect()
        game.play(think(shell, NORMAL if table.turn else EXPERT, game.deal.view()))
    return game.lead()


def _record(shell: "Shell", game: "Game", deal: int, experts: int) -> None:
    """Store the expert's lead beside the player's first try, if that still lacks it."""
    from badge.store.challenges import UNFINISHED, Tries
    from badge.store.players import Roster
    from ui.extras.feats import OUTPLAYED, announce, earn

    tries, roster = Tries(shell.store, game.player_at(0), game.rules.game), Roster(shell.store)
    leads, player = tries.leads(deal), roster.players[game.player_at(0)]
    if leads and leads[1] == UNFINISHED:
        new = earn(player, game.rules.game, (leads[0] > experts) << OUTPLAYED)
        if new:
            roster.save()
        tries.note(deal, leads[0], experts)
        announce(shell, player.label(), new)
