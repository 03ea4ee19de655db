"""Reads and writes cards and moves as text, in the notation of docs/protocol.md."""

from engine.cards import JOKER, KINDS, LETTERS, TWO, WILDS, is_wild
from engine.moves import DISCARD, MELD, TAKE, UNREADABLE, IllegalMoveError, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.moves import Group

_VERBS = ("draw", "take", "meld", "discard", "three", "show")
_WILD_RANK = "W"


def parse_cards(text: str) -> list[int]:
    """Return the card for each letter. Raise ValueError for a letter that is not a card."""
    cards = [LETTERS.find(letter) for letter in text]
    if -1 in cards:
        raise ValueError(f"'{text[cards.index(-1)]}' is not a card")
    return cards


def format_counts(counts: bytearray) -> str:
    """Return a hand, given as a count of each kind, as one letter for each card."""
    return "".join(LETTERS[card] * counts[card] for card in range(KINDS))


def parse_move(text: str) -> Move:
    """Return the move that the text names. Raise IllegalMoveError if it names none."""
    words = text.split()
    if not words or words[0] not in _VERBS:
        raise IllegalMoveError(UNREADABLE)
    action, rest = _VERBS.index(words[0]), words[1:]
    try:
        if action in (TAKE, MELD):
            return Move(action, [_parse_group(word) for word in rest])
        if action == DISCARD and len(rest) == 1 and len(rest[0]) == 1:
            return Move(DISCARD, card=parse_cards(rest[0])[0])
    except ValueError:
        raise IllegalMoveError(UNREADABLE) from None
    if action != DISCARD and not rest:
        return Move(action)
    raise IllegalMoveError(UNREADABLE)


def format_move(move: Move) -> str:
    words = [_VERBS[move.action]]
    if move.action == DISCARD:
        words.append(LETTERS[move.card])
    for group in move.groups:
        rank = _WILD_RANK if group[0] == WILDS else LETTERS[group[0]]
        words.append(rank + ":" + format_cards(group))
    return " ".join(words)


def group_of(rank: int, cards: list[int]) -> "Group | None":
    """Return the cards as a group of `rank`, or None if one is neither wild nor of that rank."""
    naturals = cards.count(rank) if rank not in (TWO, JOKER) else 0
    twos, jokers = cards.count(TWO), cards.count(JOKER)
    return (rank, naturals, twos, jokers) if naturals + twos + jokers == len(cards) else None


def _parse_group(word: str) -> "Group":
    if word[1:2] != ":":
        raise ValueError(word)
    rank = WILDS
    if word[0] != _WILD_RANK:
        rank = parse_cards(word[0])[0]
        rank = JOKER if is_wild(rank) else rank  # no game melds this rank, so it is refused
    group = group_of(rank, parse_cards(word[2:]))
    if group is None:
        raise IllegalMoveError("Ranks don't mix in a meld")
    return group


def format_cards(group: "Group") -> str:
    """Return a group as one letter for each card."""
    rank, naturals, twos, jokers = group
    return LETTERS[rank] * naturals + LETTERS[TWO] * twos + LETTERS[JOKER] * jokers
