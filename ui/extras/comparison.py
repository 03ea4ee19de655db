"""Compares the player's hand of a challenge with the expert's."""

from badge.keys import SELECT, A
from badge.store.challenges import MEDALS, UNFINISHED, Tries, medal_for
from badge.store.players import Roster
from engine.moves import DISCARD, MELD, TAKE, THREE, Move
from engine.notation import format_move
from engine.saves import journal
from ui.extras.feats import OUTPLAYED, announce, earn
from ui.page import STRESS
from ui.rivals.portrait import GOLD_MEDAL, Layer
from ui.tiles import spread
from ui.words import YOU, describe, doing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.game import Game
    from engine.moves import Group
    from ui.interface import Shell

_PARTS = 3  # of a turn


def run(shell: "Shell", game: "Game", deal: int, experts: int, experts_moves: bytearray) -> bool:
    """Return whether the player asks to see the expert's hand.

    `experts` is the expert's lead. It is stored with the first try, if that still lacks it.
    """
    tries, roster = Tries(shell.store, game.player_at(0), game.rules.game), Roster(shell.store)
    first, player, lead = tries.leads(deal), roster.players[game.player_at(0)], game.lead()
    if first and first[1] == UNFINISHED:
        new = earn(player, game.rules.game, (first[0] > experts) << OUTPLAYED)
        if new:
            roster.save()
        tries.note(deal, first[0], experts)
        announce(shell, player.label(), new)
    medal = medal_for(lead, experts)
    verdict = STRESS + "You beat the expert!" if lead > experts else "The expert did better"
    lines = [
        "Hand score, less Otto's:",
        spread(" you", f"{lead:+}"),
        spread(" the expert", f"{experts:+}"),
        "You are level" if lead == experts else verdict,
        STRESS + MEDALS[medal] + " medal" if medal < len(MEDALS) else "No medal this time",
        "",
    ]
    lines += first_difference(game.journal, experts_moves)
    with Layer(shell) as layer:
        shell.page.show(f"Deal {deal}", lines, "A:go on  SELECT:its play")
        if medal < len(MEDALS):
            layer.show_awards(GOLD_MEDAL + medal, 138, 48)
        return shell.controls.wait_for((A, SELECT)) == SELECT


def first_difference(yours: bytearray, experts: bytearray) -> list[str]:
    for place, (one, other) in enumerate(zip(_parts(yours), _parts(experts))):
        if format_move(one) != format_move(other):
            told = [_told(YOU, one), _told("Expert", other)]
            return [f"First difference, turn {place // _PARTS + 1}:"] + told
    return ["You played just as it did."]


def _parts(moves: bytearray) -> "Iterator[Move]":
    """Yield each turn as its draw or take, all its melds as one move, and its discard."""
    laid: dict[int, Group] | None = None
    for seat, move, _ in journal.read(moves):
        if seat or move.action == THREE:
            continue
        if laid is None:
            laid = {}
            yield Move(move.action)
        for rank, naturals, twos, jokers in move.groups:
            before = laid.get(rank, (rank, 0, 0, 0))
            laid[rank] = rank, before[1] + naturals, before[2] + twos, before[3] + jokers
        if move.action == DISCARD:
            yield Move(MELD, sorted(laid.values()))
            yield move
            laid = None
    if laid is not None:
        yield Move(MELD, sorted(laid.values()))


def _told(name: str, move: Move) -> str:
    if move.action == TAKE:
        return doing(name, "take") + " the pile"
    if move.action == MELD and not move.groups:
        return doing(name, "meld") + " nothing"
    return describe(name, move, 0)
