"""The 15 kinds of card. Suits decide nothing, so a hand is a count of each kind."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

BLACK_THREE = 0
FOUR = 1
SEVEN = 4
ACE = 11
TWO = 12
JOKER = 13
RED_THREE = 14
KINDS = 15
NO_CARD = 15
WILDS = TWO  # the rank of a meld of wilds alone
RANKS = 13

NATURALS = range(FOUR, TWO)
MELDABLE = range(TWO)  # the naturals and black threes
HOLDABLE = range(RED_THREE)  # in every game; some let a red three be held too

LETTERS = "b456789TJQKA2*r"
_NAMES = ("3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2", "joker", "3")
POINTS = bytes((5, 5, 5, 5, 5, 10, 10, 10, 10, 10, 10, 20, 20, 50, 0))
PER_PACK = bytes((2, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 2, 2))


def is_wild(card: int) -> bool:
    return TWO <= card <= JOKER


def card_name(card: int) -> str:
    """Return the card's rank as a player reads it, such as `10` or `joker`."""
    return _NAMES[card]


def rank_name(rank: int) -> str:
    """Return the plural that names a meld of this rank, such as `Ks` or `wilds`."""
    return "wilds" if rank == WILDS else card_name(rank) + "s"


def cards_in_words(count: int) -> str:
    """Return a number of cards as text, such as `1 card` or `3 cards`."""
    return "1 card" if count == 1 else f"{count} cards"


def points_of(counts: bytearray, values: "Sequence[int]" = POINTS) -> int:
    """Add up the card values of a hand, given as a count of each kind."""
    points = 0
    for card in HOLDABLE:
        points += counts[card] * values[card]
    return points
