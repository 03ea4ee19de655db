"""A one-line reason for a move. Each is a fact about the position, as the player can see it."""

from engine.bots.counting import CERTAIN, feeding_chances, unseen_cards
from engine.cards import BLACK_THREE, NATURALS, card_name, is_wild
from engine.melds import CANASTA
from engine.moves import DISCARD, DRAW, TAKE
from engine.plans import way_to_take
from engine.referee import goes_out, must_take, opening_points

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move
    from engine.view import View
    from ui.app import App


def run(_app: "App", view: "View", move: "Move") -> str:
    return reason_for(view, move)


def reason_for(view: "View", move: "Move") -> str:
    if move.action == DISCARD:
        return _discard_reason(view, move.card)
    if move.action == DRAW:
        take = way_to_take(view)
        if not take:
            return "Draw: you can't take"
        return "Draw: a take shows cards" if take.size() else "Draw: leave the pile there"
    if goes_out(view, move):
        return "This lets you go out"
    melds = view.after(move).melds
    if melds.canastas > view.melds.canastas:
        return "This makes a canasta"
    if move.action == TAKE:
        if must_take(view):
            return "No stock: you must take"
        size = view.table.pile_size
        return f"Take: it brings {size} card" + ("s" if size > 1 else "")
    if not view.melds.opened:
        return f"Opens with {opening_points(view, move)} points"
    short = CANASTA - melds.size[move.groups[0][0]]
    return f"Then {short} more for a canasta" if short > 0 else f"Banks {move.points()} points"


def _discard_reason(view: "View", card: int) -> str:
    if view.hand_size == 1:
        return "Discard it to go out"
    if card == BLACK_THREE:
        return "A black 3 stops the pile"
    if is_wild(card):
        return "A wild stops the pile" if view.table.frozen else "A wild freezes the pile"
    chances = feeding_chances(view, unseen_cards(view))
    name = card_name(card)
    next_seat = (view.seat + 1) % view.rules.players
    if view.table.pile_size == 0 and not view.rules.take_single:
        return "Safe: a pile of one card"
    if chances[card] == CERTAIN:
        return f"A risk: {view.table.pile_size + 1} in the pile"
    if chances[card] == min(chances[rank] for rank in NATURALS if view.hand[rank]):
        return f"The {name} is your safest rank"
    if view.table.discarded[next_seat][card]:
        return f"Next player threw {name}s too"
    held = view.hand[card]
    if held == 1:
        return f"Your {name} has no partner"
    return f"You keep {held - 1} more of rank {name}" if held > 2 else "It keeps your other ranks"
