"""Reads and writes a hand of Canasta for the protocol. Desktop only."""

from engine.games.canasta.deal import Deal
from engine.games.canasta.rules import Rules
from engine.position import PositionReader, common_data

as_data = common_data


def read_position(rules: Rules, data: object) -> Deal:
    reader = PositionReader(rules, data)
    reader.read_red_threes()
    reader.check_held()
    if any("b" in text for text in reader.melds):
        raise ValueError("black threes are melded only in going out")
    deal: Deal = reader.deal(remembered="2*r")  # the cards that freeze the pile
    if reader.pile.endswith("r"):
        raise ValueError("a red three is never on top of the pile")
    reader.mark_melded(deal)
    return deal
