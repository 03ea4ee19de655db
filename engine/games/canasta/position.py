"""A hand of Canasta as the protocol reads and writes it. Not shipped to the badge."""

from engine.games.canasta.deal import Deal
from engine.games.canasta.rules import Rules
from engine.position import Reading, common_data

as_data = common_data


def read_position(rules: Rules, data: object) -> Deal:
    given = Reading(rules, data)
    given.read_red_threes()
    given.check_held()
    if any("b" in text for text in given.melds):
        raise ValueError("black threes are melded only in going out")
    deal: Deal = given.deal(conspicuous="2*r")  # those that freeze the pile
    if given.pile.endswith("r"):
        raise ValueError("a red three is never on top of the pile")
    given.mark_melded(deal)
    return deal
