"""What the coach notes of a person's move as it is made. It shares the slot with the turn."""

from badge.keys import A
from engine.games import load_principles
from engine.moves import DRAWING
from ui.table.motion import INSTANT
from ui.table.seats import MOST_PRINCIPLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from ui.interface import Turn
    from ui.table.seats import PersonSeat


def move_from(turn: "Turn", person: "PersonSeat") -> "tuple[int, Move]":
    """Get the turn's move, and count the principles that it breaks.

    Before a draw, keep a copy of the deal for the pricing, if there will be pauses to price in.
    A large table, or a blunder warning, leaves the copy no heap.
    """
    game, controls = person.narrator.game, person.narrator.controls
    controls.attend()
    view, principles = game.deal.view(), load_principles(game.rules.game)
    controls.attend()
    if view.phase == DRAWING:
        person.unpriced, person.priced_to = None, len(game.journal)
        has_room = not controls.settings.warnings and game.rules.players <= turn.most_seats_priced
        if has_room and controls.settings.speed != INSTANT:
            from engine.copying import copy_of

            controls.hardware.collect()  # or the copy would be strewn over the slot
            person.unpriced = copy_of(game.deal)
            controls.attend()
    key, move = turn.get_move()
    for number in principles.broken(view, move) if key == A else ():
        at = view.seat * MOST_PRINCIPLES + number
        person.slips[at] = min(255, person.slips[at] + 1)
    return key, move
