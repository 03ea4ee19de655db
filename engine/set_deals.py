"""Deals that are laid out instead of shuffled, for lessons, puzzles and the protocol."""

from engine.cards import JOKER, TWO, WILDS
from engine.game import deal_type
from engine.games import rules_for
from engine.notation import parse_cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.deal import BaseDeal


def arrange(deal: "BaseDeal", hands: list[str], melds: list[str]) -> None:
    """Put the given cards into the deal's hands and melds, without checking them.

    A side's laid-out threes are one word among its melds. A seat's face-down cards follow its hand,
    after a `+`.
    """
    table = deal.table
    for side, words in zip(table.melds, melds):
        for word in sorted(words.split(), key=len, reverse=True):  # books before their next meld
            cards = parse_cards(word)
            if word[0] in "rb":
                for three in cards:
                    side.lay_out(three)
            else:
                twos, jokers = cards.count(TWO), cards.count(JOKER)
                side.add(min(min(cards), WILDS), len(cards) - twos - jokers, twos, jokers)
    for seat, text in enumerate(hands):
        hand, _, aside = text.partition("+")
        for card in parse_cards(hand):
            deal.give(seat, card)
        deal.set_aside(seat, parse_cards(aside))
        table.melded[seat] = table.melds_of(seat).opened


def stock_from(text: str) -> bytearray:
    """Return a stock from its letters, which list the top card first."""
    return bytearray(reversed(parse_cards(text)))


def deal_from(line: str) -> "BaseDeal":
    """Build a deal from `preset/totals/hands/melds/pile/stock`, then any `/option=number`.

    Commas separate the seats or sides within a part.
    """
    preset, totals, hands, melds, pile, stock, *options = line.split("/")
    rules = rules_for(preset, len(hands.split(",")))
    for option in options:
        name, number = option.split("=")
        rules.change_to_number(name, int(number))
    scores = [int(total) for total in totals.split(",")]
    deal = deal_type(rules.game)(rules, scores, 1, 0, stock_from(stock))
    arrange(deal, hands.split(","), melds.split(","))
    for card in parse_cards(pile):
        deal.add_to_pile(card)
    deal.begin_turn([])
    return deal
