"""Names for seats and cards, and moves in the player's words."""

from engine.cards import (
    ACE,
    BLACK_THREE,
    JOKER,
    RED_THREE,
    WILDS,
    card_name,
    cards_in_words,
    rank_name,
)
from engine.moves import DISCARD, DRAW, SHOW, TAKE, THREE
from engine.seating import PERSON, PLAYER_KINDS
from ui.sprites import EMBLEMS
from ui.tiles import COLUMNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.game import Game
    from engine.moves import Group, Move
    from engine.saves.read import Result
    from engine.seating import Seating

    Seated = Game | Result


# By `character`: the bot of each kind, who takes seat 1; then those of the later seats.
_BOT_NAMES = b"- Dot Otto Vera Hazel Wally Nico Suki Leo Fern Bruno Mitzi Pip"
YOU = "You"
_NUMBERS = b"two three four five six seven eight nine ten eleven twelve"
_SIDE_LETTERS = 5


def character(seat: int, kind: int) -> int:
    """Return the number of the face, and of the name, of whoever has this seat."""
    return kind if seat == 1 or kind == PERSON else len(PLAYER_KINDS) + seat - 2


def bot_name(seat: int, kind: int) -> str:
    return _BOT_NAMES.split()[character(seat, kind)].decode()  # strings are slow to make


def seat_name(game: "Seated", seat: int) -> str:
    if game.seats[seat] != PERSON:
        return bot_name(seat, game.seats[seat])
    if sum(kind == PERSON for kind in game.seats) == 1:
        return YOU
    name = game.names and game.names.split(b",")[seat]
    return name.decode() if name else f"Player {seat + 1}"


def short_name(game: "Seated", seat: int) -> str:
    return seat_name(game, seat).replace("Player ", "P")[:_SIDE_LETTERS]


def side_names(game: "Seated", seating: "Seating") -> list[str]:
    """Return a label for each side. Three sides leave room only for their emblems."""
    if seating.sides > 2:
        return list(EMBLEMS)
    shared = seating.rival_kind(game.seats) == PERSON
    names = (short_name(game, 0), short_name(game, 1)) if shared else ("Us", "Them")
    return [emblem + name for emblem, name in zip(EMBLEMS, names)]


def a_card(card: int) -> str:
    if card in (BLACK_THREE, RED_THREE):
        return "a red 3" if card else "a black 3"
    if card == ACE:
        return "an ace"
    name = card_name(card)
    return ("an " if name == "8" else "a ") + name


def doing(name: str, verb: str) -> str:
    return f"{name} {verb}" if name == YOU else f"{name} {verb}s"


def describe(name: str, move: "Move", taken: int) -> str:
    """Return one line that tells a move. `taken` is the size of the pile that it took."""
    if move.action == DRAW:
        return doing(name, "draw")
    if move.action == TAKE:
        return doing(name, "take") + " " + cards_in_words(taken)
    if move.action == DISCARD:
        card = "black 3" if move.card == BLACK_THREE else a_card(move.card)
        return doing(name, "discard") + " " + card
    if move.action == THREE:
        return doing(name, "lay") + " out a 3"
    if move.action == SHOW:
        return doing(name, "show") + " the hand"
    return describe_melds(name, move.groups)


def describe_melds(name: str, groups: "Sequence[Group]") -> str:
    line, size = doing(name, "meld") + " ", sum(sum(group[1:]) for group in groups)
    melded = _melded(groups)
    return line + (melded if len(line + melded) <= COLUMNS else cards_in_words(size))


def _melded(groups: "Sequence[Group]") -> str:
    if len(groups) > 1:
        return ", ".join(rank_name(group[0]) for group in groups)
    rank, naturals, twos, jokers = groups[0]
    wilds = f"{twos + jokers} wilds" if twos + jokers > 1 else "a wild"
    if not naturals:
        return wilds if rank == WILDS else f"{wilds} on {rank_name(rank)}"
    count = _NUMBERS.split()[naturals - 2].decode() if naturals <= 12 else naturals
    cards = a_card(rank) if naturals == 1 else f"{count} {rank_name(rank)}"
    return f"{cards}, {wilds}" if twos + jokers else cards


def short_card(card: int) -> str:
    return "★" if card == JOKER else "♥3" if card == RED_THREE else card_name(card)
