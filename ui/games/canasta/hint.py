"""A one-line reason for a move. Each is a fact about the position, as the player can see it."""

from engine.cards import BLACK_THREE, NATURALS, card_name, is_wild
from engine.games.canasta.bots.counting import CERTAIN, feeding_chances, unseen_cards
from engine.games.canasta.melds import CANASTA
from engine.games.canasta.plans import way_to_take
from engine.games.canasta.referee import goes_out, must_take, opening_points
from engine.moves import DISCARD, DRAW, TAKE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.view import View
    from engine.moves import Move
    from ui.app import App

_SMALL_PILE = 5


def run(_app: "App", view: "View", move: "Move") -> str:
    return reason_for(view, move)


def reason_for(view: "View", move: "Move") -> str:
    if move.action == DISCARD:
        return _discard_reason(view, move.card)
    if move.action == DRAW:
        return _draw_reason(view, way_to_take(view))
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


def _draw_reason(view: "View", take: "Move | None") -> str:
    if not take:
        return "Draw: you can't take it"
    if view.melds.opened and any(twos or jokers for _, _, twos, jokers in take.groups):
        return "Draw: taking costs a wild"
    if take.size():
        return f"Draw, and keep your {card_name(view.table.top)}s"
    return (
        "Draw: the pile is small"
        if view.table.pile_size < _SMALL_PILE
        else "Draw: let the pile grow"
    )


def _discard_reason(view: "View", card: int) -> str:
    table, name = view.table, card_name(card)
    if view.hand_size == 1:
        return "Discard it to go out"
    if card == BLACK_THREE:
        return "A black 3 stops the pile"
    if is_wild(card):
        return "A wild stops the pile" if table.frozen else "A wild freezes the pile"
    if not table.pile_size and not view.rules.take_single:
        return "No one can take one card"
    chances = feeding_chances(view, unseen_cards(view))
    if chances[card] == CERTAIN:
        return (
            "Gives up only a small pile"
            if table.pile_size + 1 < _SMALL_PILE
            else "Risky: they may take it"
        )
    if chances[card] == min(chances[rank] for rank in NATURALS if view.hand[rank]):
        return f"No rank is safer than {name}s"
    following = view.rules.seat_after(view.seat)
    if table.discarded[following][card]:
        return f"Next player threw {name}s too"
    held = view.hand[card]
    their_meld = table.melds_of(following).size[card]
    if held == 2:
        return f"Next side has no {name}s down" if not their_meld else f"You still keep one {name}"
    return f"It is your only {name}" if held == 1 else f"You still keep two {name}s"
