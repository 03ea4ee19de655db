"""Names for seats and cards, and moves in the player's words."""

from engine.cards import ACE, BLACK_THREE, JOKER, card_name
from engine.moves import DISCARD, DRAW, TAKE
from engine.seating import PERSON
from ui.tiles import COLUMNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Move

# By seat: an owl, a fox, a bear, a cat and a frog. Seat 0 is always a person's.
BOT_NAMES = ("", "Otto", "Fern", "Bruno", "Mitzi", "Pip")
YOU = "You"
_NUMBERS = "two three four five six seven eight nine ten eleven twelve"


def seat_name(seats: bytes, seat: int) -> str:
    if seats[seat] != PERSON:
        return BOT_NAMES[seat]
    return YOU if sum(kind == PERSON for kind in seats) == 1 else f"Player {seat + 1}"


def a_card(card: int) -> str:
    if card == BLACK_THREE:
        return "a black 3"
    if card == ACE:
        return "an ace"
    name = card_name(card)
    return ("an " if name == "8" else "a ") + name


def doing(name: str, verb: str) -> str:
    return f"{name} {verb}" if name == YOU else f"{name} {verb}s"


def describe(name: str, move: "Move", taken: int) -> str:
    """One line for a move. `taken` is the size of the pile that it took."""
    if move.action == DRAW:
        return doing(name, "draw")
    if move.action == TAKE:
        return doing(name, "take") + f" {taken} card" + ("s" if taken > 1 else "")
    if move.action == DISCARD:
        card = "black 3" if move.card == BLACK_THREE else a_card(move.card)
        return doing(name, "discard") + " " + card
    line = doing(name, "meld") + " " + _melded(move)
    return line if len(line) <= COLUMNS else doing(name, "meld") + f" {move.size()} cards"


def _melded(move: "Move") -> str:
    if len(move.groups) > 1:
        return ", ".join(card_name(group[0]) + "s" for group in move.groups)
    rank, naturals, twos, jokers = move.groups[0]
    wilds = f"{twos + jokers} wilds" if twos + jokers > 1 else "a wild"
    if not naturals:
        return f"{wilds} on {card_name(rank)}s"
    cards = (
        a_card(rank) if naturals == 1 else f"{_NUMBERS.split()[naturals - 2]} {card_name(rank)}s"
    )
    return f"{cards}, {wilds}" if twos + jokers else cards


def short_card(card: int) -> str:
    return "★" if card == JOKER else card_name(card)
