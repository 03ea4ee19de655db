"""Keeps the last reviewed hand that had a fault, for its player to try again."""

import struct

from badge.store.annexes import drop_annex, read_annex, save_annex
from badge.store.state import FAULTS
from engine.saves.fields import field_head, unpack_fields
from engine.saves.write import pack_up_to_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from badge.store.state import Store
    from engine.game import Game
    from ui.interface import Shell

    Fault = tuple[int, int, int]  # the points lost, the move's place in the hand, the turn

_FAULT, _FAULT_BYTES = "<HHH", 6
_MOST_BYTES = 1200  # a used heap may have no gap for a longer annex
_NONE = "After a hand, press SELECT on the score sheet for a review. Its slips then wait here."


def run(shell: "Shell") -> "tuple[Game, list[Fault]] | None":
    """Return the hand and its mistakes; or None if there are none, or if the player leaves."""
    shell.scene.clear()
    shell.hardware.collect()
    faults, saved = _faults_of(shell.store, shell.settings.player())
    if not faults:
        shell.page.ask("My slips", _NONE, "A:back")
        return None
    from ui.menus.resume import replay_saved_game

    game = replay_saved_game(shell, "My slips", saved)
    return (game, faults) if game else None


def keep_faults(store: "Store", player: int, game: "Game", faults: "list[Fault]") -> None:
    """Store the hand that has just ended, in place of the last one."""
    head = bytes((len(faults),))
    head += b"".join([struct.pack(_FAULT, min(lost, 0xFFFF), *rest) for lost, *rest in faults])
    head += pack_up_to_moves(game)
    size = len(head) + len(game.journal)
    if size <= _MOST_BYTES:
        save_annex(store, FAULTS, [field_head(player, size), head, game.journal])


def _faults_of(store: "Store", player: int) -> "tuple[list[Fault], bytes]":
    """Return a player's faults, and their hand as a saved game. Both are empty if there is none."""
    whole: Any = memoryview(read_annex(store, FAULTS) or b"")  # a copy may find no gap
    kept = unpack_fields(whole).get(player, b"\0")
    end = 1 + kept[0] * _FAULT_BYTES
    faults = [struct.unpack_from(_FAULT, kept, at) for at in range(1, end, _FAULT_BYTES)]
    return faults, kept[end:]


def forget_faults(store: "Store", player: int) -> None:
    if _faults_of(store, player)[0]:
        drop_annex(store, FAULTS)
