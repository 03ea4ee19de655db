"""A hand of Modern as the protocol reads and writes it. Not shipped to the badge."""

from engine.games.modern.deal import TALON, Deal
from engine.games.modern.rules import Rules
from engine.position import Reading, common_data, format_list


def as_data(deal: Deal) -> dict[str, object]:
    data = common_data(deal)
    del data["red_threes"], data["melded"]
    sides = map(deal.table.melds_of, range(deal.table.rules.sides))
    return data | {
        "talons": [format_list(talon) for talon in deal.aside],
        "threes": ["r" * melds.red_threes + "b" * melds.black_threes for melds in sides],
    }


def read_position(rules: Rules, data: object) -> Deal:
    given = Reading(rules, data, "talons", "threes")
    given.aside = given.list_of(str, rules.players, "talons", "")
    given.threes = given.list_of(str, rules.sides, "threes", "")
    if "".join(given.threes).strip("rb"):
        raise ValueError("threes may hold only r and b")
    if {"r", "b"} & set(given.pile):
        raise ValueError("a three is never in the pile")
    for seat, (hand, talon) in enumerate(zip(given.hands, given.aside, strict=True)):
        if not hand and not talon:
            raise ValueError(f"seat {seat} has neither cards nor a talon")
        if len(talon) > TALON:
            raise ValueError(f"a talon has {TALON} cards at most")
        if talon and not given.melds[rules.side_of(seat)].split():
            raise ValueError(f"seat {seat} has a talon, but its side has not opened")
    deal: Deal = given.deal()
    deal.begin_turn([])
    return deal
