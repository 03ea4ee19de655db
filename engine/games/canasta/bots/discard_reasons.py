"""The facts that speak for a discard, or against it. `them` names the next player."""

from engine.cards import BLACK_THREE, NATURALS, card_name, cards_in_words, is_wild
from engine.games.canasta.bots.counting import safe_cards
from engine.games.canasta.view import unseen_cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.canasta.view import View

_SMALL_PILE = 3
_FEW_UNSEEN = 3


def merit(view: "View", card: int, them: str) -> str:
    table, pile = view.table, cards_in_words(view.table.pile_size + 1)
    if view.hand_size == 1:
        return "Discard it to go out"
    if not table.stock_size and not view.rules.play_on:
        return "The hand ends: this card won't count against you"
    if card == BLACK_THREE:
        return f"A black 3 stops {them} taking the pile"
    if is_wild(card):
        if table.frozen:
            return f"{them} can never take a wild: it guards {pile}"
        return f"A wild freezes the pile: {them} needs a pair"
    if not table.pile_size and not view.rules.take_single:
        return "No one can take a pile of one card"
    return _merit_of_rank(view, card, them, card_name(card) + "s")


def _merit_of_rank(view: "View", card: int, them: str, rank: str) -> str:
    table, held, unseen = view.table, view.hand[card], unseen_cards(view)[card]
    following = view.rules.seat_after(view.seat)
    if card in safe_cards(view):
        return f"{them} can't hold two {rank}: the rest are seen"
    if not _feeds(view, card) and table.picked_up[following][card] < 2:
        if table.age(table.passed_at, following, card):
            return f"{them} has left {rank} on the pile before"
        if table.discarded[following][card]:
            return f"{them} has thrown {rank} too"
        if unseen <= _FEW_UNSEEN:
            return f"Few {rank} are left to pair it: {unseen} unseen"
    if held > 2:
        return f"You still keep a pair of {rank} to take the pile"
    if table.pile_size < _SMALL_PILE:
        return f"At worst it gives away {cards_in_words(table.pile_size + 1)}"
    if held == 1 and not view.melds.size[card]:
        return f"Your lone {card_name(card)} is no pair and fits no meld"
    if not table.melds_of(following).size[card]:
        return f"{them}'s side has no {rank} down"
    if table.frozen:
        return f"Their meld of {rank} can't take a frozen pile"
    return f"The {card_name(card)} is the card that you need least"


def fault(view: "View", card: int, better: int, them: str) -> str | None:
    """`better` is the card to throw instead, or NO_CARD if a meld is better."""
    table, rank = view.table, card_name(card) + "s"
    if card == BLACK_THREE:
        small = table.pile_size < _SMALL_PILE
        return f"Save the black 3 for a pile of more than {table.pile_size}" if small else None
    if is_wild(card):
        small = table.pile_size < _SMALL_PILE and not is_wild(better)
        return (
            f"A wild is too dear to guard {cards_in_words(table.pile_size + 1)}" if small else None
        )
    known = table.picked_up[view.rules.seat_after(view.seat)]
    if table.pile_size or view.rules.take_single:
        if _feeds(view, card) and not _feeds(view, better):
            return f"{them}'s side has {rank} down, and the pile is open"
        if known[card] >= 2 and (better not in NATURALS or known[better] < 2):
            return f"{them} picked up two {rank} with a pile"
    if better in NATURALS and view.hand[card] == 2 and view.hand[better] != 2:
        return keep_the_pair(view, card)
    return None


def keep_the_pair(view: "View", card: int) -> str:
    if view.table.frozen:
        return f"Keep the pair: the pile is frozen, {cards_in_words(view.table.pile_size)}"
    return f"Keep the {card_name(card)}s: a pair can take even a frozen pile"


def _feeds(view: "View", card: int) -> bool:
    """Whether the next player needs nothing in hand to take the pile with it."""
    theirs = view.table.melds_of(view.rules.seat_after(view.seat))
    return card in NATURALS and not view.table.frozen and theirs.size[card] > 0
