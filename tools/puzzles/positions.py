"""Writes a deal as the line of text that `engine/set_deals.py` reads."""

from typing import Any

from engine.loader import load
from engine.notation import format_counts
from engine.position import format_list


def line_of(deal: Any, stock_kept: int | None = None) -> str:
    """Return the position before the first seat's draw, with all of the stock or only its top."""
    table, cards = deal.table, deal.pile()
    data = load(f"engine.games.{table.rules.game}.position").as_data(deal)
    is_ordered = table.take_size() < table.pile_size
    pile = format_list(cards if is_ordered else sorted(cards[:-1]) + cards[-1:])
    stock = format_list(reversed(deal.stock[: table.stock_size]))[:stock_kept]
    threes = data.get("threes") or ["r" * side.red_threes for side in table.melds]
    melds = [f"{melds} {own}".strip() for melds, own in zip(data["melds"], threes)]  # noqa: B905
    hands = [
        format_counts(hand) + ("+" + format_list(aside) if aside else "")
        for hand, aside in zip(deal.hands, deal.aside)  # noqa: B905
    ]
    lists = (map(str, table.totals), hands, melds)
    return "/".join((table.rules.preset, *map(",".join, lists), pile, stock))
