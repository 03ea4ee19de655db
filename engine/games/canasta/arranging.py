"""Deals that are laid out instead of shuffled, for lessons, puzzles and the protocol."""

from engine.cards import JOKER, RED_THREE, TWO
from engine.games.canasta.deal import Deal
from engine.games.canasta.rules import Rules
from engine.notation import parse_cards


def arranged(
    rules: Rules, totals: list[int], turn: int, hands: list[str], melds: list[str], stock: str
) -> Deal:
    """With an empty pile. A side's red threes are a word among its melds. Nothing is checked."""
    deal = Deal(rules, totals, turn, bytearray(reversed(parse_cards(stock))))
    table = deal.table
    for side, words in zip(table.melds, melds):
        for cards in map(parse_cards, words.split()):
            rank = min(cards)
            if rank == RED_THREE:
                side.red_threes = len(cards)
            else:
                side.add(rank, cards.count(rank), cards.count(TWO), cards.count(JOKER))
    for seat, text in enumerate(hands):
        for card in parse_cards(text):
            deal.hands[seat][card] += 1
        table.hand_sizes[seat] = len(text)
        table.melded[seat] = table.melds_of(seat).opened
    return deal


def deal_from(line: str) -> Deal:
    """`preset/totals/hands/melds/pile/stock`, then any `/option=number`. Lists have commas."""
    preset, totals, hands, melds, pile, stock, *options = line.split("/")
    rules = Rules(preset, len(hands.split(",")))
    for option in options:
        name, number = option.split("=")
        rules.change_to_number(name, int(number))
    scores = [int(total) for total in totals.split(",")]
    deal = arranged(rules, scores, 0, hands.split(","), melds.split(","), stock)
    for card in parse_cards(pile):
        deal.add_to_pile(card)
    return deal
