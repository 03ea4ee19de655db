"""Reads and writes a hand in progress as the data of docs/protocol.md. Desktop only."""

from collections.abc import Iterable
from typing import Any, TypeVar

from engine.cards import KINDS, LETTERS, NATURALS, PER_PACK, RED_THREE, WILDS
from engine.deal import BaseDeal
from engine.game import deal_type
from engine.melds import CANASTA, BaseMelds
from engine.notation import format_cards, format_counts, group_of, parse_cards
from engine.options import BaseRules
from engine.set_deals import arrange, stock_from

Item = TypeVar("Item")

_FIELDS = ("turn", "totals", "hands", "melds", "red_threes", "melded", "pile", "stock")


def common_data(deal: BaseDeal) -> dict[str, object]:
    """Return the fields of a position that all games share."""
    table = deal.table
    return {
        "turn": table.turn,
        "totals": table.totals,
        "hands": [format_counts(hand) for hand in deal.hands],
        "melds": [format_melds(melds) for melds in table.melds],
        "red_threes": [melds.red_threes for melds in table.melds],
        "melded": [seat for seat, melded in enumerate(table.melded) if melded],
        "pile": format_list(deal.pile()),
        "stock": format_list(reversed(deal.stock[: table.stock_size])),
    }


def format_list(cards: Iterable[int]) -> str:
    """Return the cards as letters, in the order given."""
    return "".join(LETTERS[card] for card in cards)


def format_melds(melds: BaseMelds) -> str:
    """Return a side's melds as text, one word for each meld."""
    by_rank = enumerate(zip(melds.size, melds.wilds, melds.jokers, strict=True))
    return " ".join(format_meld(rank, *counts) for rank, counts in by_rank if counts[0])


def format_meld(rank: int, size: int, wilds: int, jokers: int) -> str:
    return format_cards((rank, size - wilds, wilds - jokers, jokers))


class PositionReader:
    """Reads a request's position. Each step raises ValueError if no game could reach it."""

    def __init__(self, rules: BaseRules, data: object, *own_fields: str) -> None:
        if not isinstance(data, dict):
            raise ValueError("position must be an object")
        for name in data:
            if name not in _FIELDS + own_fields:
                raise ValueError(f"unknown position field {name}")
        self.rules, self.data = rules, data
        turn, pile, stock = data.get("turn", 0), data.get("pile"), data.get("stock")
        if type(turn) is not int or not 0 <= turn < rules.players:
            raise ValueError(f"turn must be a seat from 0 to {rules.players - 1}")
        if not isinstance(pile, str) or not isinstance(stock, str):
            raise ValueError("pile and stock must be given, as strings of cards")
        self.turn, self.pile, self.stock = turn, pile, stock
        self.hands = self.list_of(str, rules.players, "hands", None)
        self.melds = self.list_of(str, rules.sides, "melds", "")
        self.totals = self.list_of(int, rules.sides, "totals", 0)
        self.aside = [""] * rules.players
        self.threes = [""] * rules.sides

    def list_of(self, kind: type[Item], length: int, name: str, default: object) -> list[Item]:
        """Return the field `name`, which must be a list of `length` items of one type."""
        value = self.data.get(name, [default] * length)
        if not isinstance(value, list) or [type(item) for item in value] != [kind] * length:
            items = "strings" if kind is str else "whole numbers"
            raise ValueError(f"{name} must be a list of {length} {items}")
        return value

    def seats(self, name: str, possible: list[int], which: str) -> bytes:
        """Read a list of seats as one flag for each seat.

        It defaults to all the `possible` ones.
        """
        seats = self.data.get(name, possible)
        if not isinstance(seats, list) or any(
            type(seat) is not int or seat not in possible for seat in seats
        ):
            raise ValueError(f"{name} must list seats {which}")
        return bytes(seat in seats for seat in range(self.rules.players))

    def read_red_threes(self) -> None:
        counts = self.list_of(int, self.rules.sides, "red_threes", 0)
        if min(counts) < 0:
            raise ValueError("red_threes cannot be negative")
        self._check_counts(sum(counts))
        self.threes = ["r" * count for count in counts]

    def check_held(self) -> None:
        """Refuse an empty hand, and a held red three in a game where none is held."""
        for seat, text in enumerate(self.hands):
            if not text:
                raise ValueError(f"seat {seat} has no cards, so the hand would be over")
            if "r" in text and not self.rules.holds_red_threes():
                raise ValueError("a red three is never held")

    def deal(self, hand: int = 1, remembered: str = "") -> Any:
        """Build the deal that the position describes.

        Nobody saw the pile grow, so players know only its top card and the `remembered` kinds.
        """
        self._check_counts(0)
        rules = self.rules
        deal = deal_type(rules.game)(rules, self.totals, hand, self.turn, stock_from(self.stock))
        for text, melds in zip(self.melds, deal.table.melds, strict=True):
            _check_melds(text.split(), melds)
        hands = map("+".join, zip(self.hands, self.aside, strict=True))
        melds_and_threes = map(" ".join, zip(self.melds, self.threes, strict=True))
        arrange(deal, list(hands), list(melds_and_threes))
        for place, card in enumerate(parse_cards(self.pile), 1):
            deal.add_to_pile(card, place == len(self.pile) or LETTERS[card] in remembered)
        return deal

    def mark_melded(self, deal: BaseDeal) -> None:
        """Record which seats have melded: by default, every seat of a side that has opened."""
        table = deal.table
        possible = [seat for seat in range(self.rules.players) if table.melds_of(seat).opened]
        table.melded[:] = self.seats("melded", possible, "whose side has melds")

    def _check_counts(self, more_red_threes: int) -> None:
        laid = "".join(self.melds).replace(" ", "")
        texts = *self.hands, laid, self.pile, self.stock, *self.aside, *self.threes
        cards, packs = parse_cards("".join(texts)), self.rules.packs
        for card in range(KINDS):
            count = cards.count(card) + (more_red_threes if card == RED_THREE else 0)
            if count > PER_PACK[card] * packs:
                raise ValueError(f"{count} of '{LETTERS[card]}' is more than {packs} packs hold")


def _check_melds(words: list[str], melds: BaseMelds) -> None:
    ranks = set()
    for text in words:
        rank, _, twos, jokers = _group_in(text, melds)
        if melds.shape_refusal(rank, len(text), twos + jokers):
            raise ValueError(f"{text} is not a meld")
        if not (melds.restarts and len(text) == CANASTA):
            if rank in ranks:
                name = "W" if rank == WILDS else LETTERS[rank]
                raise ValueError(f"a side has two melds of '{name}'")
            ranks.add(rank)


def _group_in(text: str, melds: BaseMelds) -> tuple[int, int, int, int]:
    cards = parse_cards(text)
    rank = min(*cards, WILDS)
    group = group_of(rank, cards) if rank in melds.ranks and rank in (*NATURALS, WILDS) else None
    if group is None:
        raise ValueError(f"{text} is not a meld")
    return group
