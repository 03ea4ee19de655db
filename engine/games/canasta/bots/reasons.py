"""Why a move is right or wrong: a fact that the seat can see, in two lines of the screen."""

from engine.cards import card_name, cards_in_words
from engine.games.canasta.bots import discard_reasons
from engine.games.canasta.bots.outlook import cards_by_side, winner_if_out
from engine.games.canasta.melds import CANASTA
from engine.games.canasta.plans import way_out, way_to_take
from engine.games.canasta.referee import goes_out, must_take, opening_points, pile_fault
from engine.moves import DISCARD, DRAW, MELD, TAKE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.games.canasta.view import View
    from engine.moves import Move


def reason_for(view: "View", move: "Move", name_of: "Callable[[int], str]") -> str:
    if move.action == DISCARD:
        return discard_reasons.merit(view, move.card, name_of(view.rules.seat_after(view.seat)))
    if move.action == DRAW:
        return _why_draw(view)
    after, pile = view.after(move), view.table.pile_size
    if goes_out(view, move):
        if winner_if_out(after) == view.side:
            return "Going out now should win the game"
        return f"Go out, and catch them with {cards_in_words(_their_cards(view))}"
    if after.melds.canastas > view.melds.canastas:
        return ("The take" if move.action == TAKE else "This") + " makes a canasta"
    if move.action == TAKE:
        if must_take(view):
            return "No stock: you must take"
        if way_out(after):
            return "With the pile you can go out"
        return f"The pile brings {cards_in_words(pile)}" + (
            "" if view.melds.opened else ", and opens"
        )
    if not view.melds.opened:
        return f"This opens with {opening_points(view, move)} points"
    if view.table.stock_size < view.rules.players * view.rules.draw:
        return f"The stock is running out: bank {move.points()} points"
    rank = move.groups[0][0]
    short = CANASTA - after.melds.size[rank]
    if short > 0:
        return f"Then your {card_name(rank)}s need {short} more for a canasta"
    return f"This banks {move.points()} points on a canasta"


def reason_against(
    view: "View", move: "Move", better: "Move", name_of: "Callable[[int], str]"
) -> str:
    """What is wrong with the move, or failing that, what is right with the better one."""
    fault = None
    if move.action == DISCARD and not goes_out(view, better):
        following = name_of(view.rules.seat_after(view.seat))
        fault = discard_reasons.fault(view, move.card, better.card, following)
    elif move.action in (TAKE, MELD):
        fault = _laying_fault(view, move, better)
    return fault or reason_for(view, better, name_of)


def _why_draw(view: "View") -> str:
    take, table = way_to_take(view), view.table
    if not take:
        fault = pile_fault(view)
        if fault or view.hand[table.top] < 2:
            return fault or f"You hold no pair of {card_name(table.top)}s to take the pile"
        if view.minimum():
            return f"You can't take the pile and open with {view.minimum()}"
        return "Taking would leave you too few cards"
    if goes_out(view, take) and winner_if_out(view.after(take)) not in (None, view.side):
        return "Going out now would lose the game"
    if _wilds_in(take):
        return f"Taking spends a wild for {cards_in_words(table.pile_size)}"
    if take.size():
        return f"Keep your {card_name(table.top)}s for a pile of more than {table.pile_size}"
    return f"Let the pile grow: it has {cards_in_words(table.pile_size)}"


def _laying_fault(view: "View", move: "Move", better: "Move") -> str | None:
    after, table = view.after(move), view.table
    if view.melds.spoilt_by(move):
        return "A wild spoils a natural canasta"
    if goes_out(view, move):
        if winner_if_out(after) not in (None, view.side):
            return "Going out now would lose the game"
        return f"Play on: the stock still has {cards_in_words(table.stock_size)}"
    if move.action == TAKE or better.action != DISCARD:
        return None
    if _wilds_in(move) and after.melds.canastas == view.melds.canastas:
        return "Save the wild: it finishes no canasta"
    for rank, _, _, _ in move.groups:
        if after.hand[rank] < 2 <= view.hand[rank]:
            return discard_reasons.keep_the_pair(view, rank)
    return f"Melding shrinks your hand to {cards_in_words(after.hand_size)}"


def _their_cards(view: "View") -> int:
    cards = cards_by_side(view)
    return sum(cards) - cards[view.side]


def _wilds_in(move: "Move") -> int:
    return sum(twos + jokers for _, _, twos, jokers in move.groups)
