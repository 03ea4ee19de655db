"""A hand in progress as plain data, as docs/protocol.md writes it. Not shipped to the badge."""

from typing import TypeVar

from engine.cards import BLACK_THREE, KINDS, LETTERS, MELDABLE, NATURALS, PER_PACK, RED_THREE, TWO
from engine.games.canasta.arranging import arranged
from engine.games.canasta.deal import Deal
from engine.games.canasta.melds import Melds, shape_fault
from engine.games.canasta.rules import Rules
from engine.moves import DISCARD, TAKE, Move
from engine.notation import format_cards, format_counts, group_of, parse_cards

Item = TypeVar("Item")

_FIELDS = ("turn", "totals", "hands", "melds", "red_threes", "melded", "pile", "stock")


class Position:
    """A deal, with the order of its pile: the engine itself needs only the top card."""

    def __init__(self, deal: Deal, pile: str) -> None:
        self.deal = deal
        self.pile = pile

    def play(self, move: Move) -> None:
        self.deal.play(move)
        if move.action == TAKE:
            self.pile = ""
        elif move.action == DISCARD:
            self.pile += LETTERS[move.card]

    def as_data(self) -> dict[str, object]:
        table = self.deal.table
        stock = self.deal.stock[: table.stock_size]
        return {
            "turn": table.turn,
            "totals": table.totals,
            "hands": [format_counts(hand) for hand in self.deal.hands],
            "melds": [format_melds(melds) for melds in table.melds],
            "red_threes": [melds.red_threes for melds in table.melds],
            "melded": [seat for seat, melded in enumerate(table.melded) if melded],
            "pile": self.pile,
            "stock": "".join(LETTERS[card] for card in reversed(stock)),
        }


def format_melds(melds: Melds) -> str:
    return " ".join(
        format_cards((rank, size - wilds, wilds - jokers, jokers))
        for rank, size, wilds, jokers in zip(MELDABLE, melds.size, melds.wilds, melds.jokers)
        if size
    )


def position_of(deal: Deal) -> Position:
    """The cards turned up are the last to have left the stock."""
    turned = deal.stock[deal.table.stock_size :][: deal.table.pile_size]
    return Position(deal, "".join(LETTERS[card] for card in reversed(turned)))


def read_position(rules: Rules, data: object) -> Position:
    """The start of a turn. Raises ValueError, saying why, if no game could reach it."""
    if not isinstance(data, dict):
        raise ValueError("position must be an object")
    for name in data:
        if name not in _FIELDS:
            raise ValueError(f"unknown position field {name}")
    turn, pile, stock = data.get("turn", 0), data.get("pile"), data.get("stock")
    if type(turn) is not int or not 0 <= turn < rules.players:
        raise ValueError(f"turn must be a seat from 0 to {rules.players - 1}")
    if not isinstance(pile, str) or not isinstance(stock, str):
        raise ValueError("pile and stock must be given, as strings of cards")
    hands = _list_of(str, rules.players, "hands", data.get("hands"))
    melds = _list_of(str, rules.sides, "melds", data.get("melds", [""] * rules.sides))
    totals = _list_of(int, rules.sides, "totals", data.get("totals", [0] * rules.sides))
    red_threes = _list_of(int, rules.sides, "red_threes", data.get("red_threes", [0] * rules.sides))
    if min(red_threes) < 0:
        raise ValueError("red_threes cannot be negative")
    laid = "".join(melds).replace(" ", "")
    _check_counts(rules, "".join(hands) + laid + pile + stock, sum(red_threes))

    _check_hands(hands)
    for text in melds:
        _check_melds(text.split())
    with_threes = [f"{text} {'r' * count}" for text, count in zip(melds, red_threes)]
    deal = arranged(rules, totals, turn, hands, with_threes, stock)
    _fill_pile(deal, parse_cards(pile))
    _mark_melded(deal, data)
    return Position(deal, pile)


def _list_of(kind: type[Item], length: int, name: str, value: object) -> list[Item]:
    if not isinstance(value, list) or [type(item) for item in value] != [kind] * length:
        items = "strings" if kind is str else "whole numbers"
        raise ValueError(f"{name} must be a list of {length} {items}")
    return value


def _check_counts(rules: Rules, text: str, red_threes_laid: int) -> None:
    cards = parse_cards(text)
    for card in range(KINDS):
        count = cards.count(card) + (red_threes_laid if card == RED_THREE else 0)
        if count > PER_PACK[card] * rules.packs:
            raise ValueError(f"{count} of '{LETTERS[card]}' is more than {rules.packs} packs hold")


def _check_hands(hands: list[str]) -> None:
    for seat, text in enumerate(hands):
        if not text:
            raise ValueError(f"seat {seat} has no cards, so the hand would be over")
        if RED_THREE in parse_cards(text):
            raise ValueError("a red three is never held")


def _fill_pile(deal: Deal, cards: list[int]) -> None:
    """Nobody saw the pile grow: only its top card and those that freeze it are in view."""
    if cards[-1:] == [RED_THREE]:
        raise ValueError("a red three is never on top of the pile")
    for place, card in enumerate(cards, 1):
        deal.add_to_pile(card, seen=place == len(cards) or card >= TWO)


def _check_melds(words: list[str]) -> None:
    ranks = set()
    for text in words:
        cards = parse_cards(text)
        rank = min(cards)
        if rank == BLACK_THREE:
            raise ValueError("black threes are melded only in going out")
        group = group_of(rank, cards) if rank in NATURALS else None
        if group is None or shape_fault(rank, len(cards), group[2] + group[3]):
            raise ValueError(f"{text} is not a meld")
        if rank in ranks:
            raise ValueError(f"a side has two melds of '{LETTERS[rank]}'")
        ranks.add(rank)


def _mark_melded(deal: Deal, data: dict[str, object]) -> None:
    table, rules = deal.table, deal.table.rules
    possible = [seat for seat in range(rules.players) if table.melds_of(seat).opened]
    seats = data.get("melded", possible)
    if not isinstance(seats, list) or any(type(s) is not int or s not in possible for s in seats):
        raise ValueError("melded must list seats whose side has melds")
    table.melded[:] = bytes(seat in seats for seat in range(rules.players))
