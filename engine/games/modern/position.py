"""Reads and writes a hand of Modern for the protocol. Desktop only."""

from engine.games.modern.deal import TALON, Deal
from engine.games.modern.rules import Rules
from engine.position import PositionReader, common_data, format_list


def as_data(deal: Deal) -> dict[str, object]:
    data = common_data(deal)
    del data["red_threes"], data["melded"]
    sides = map(deal.table.melds_of, range(deal.table.rules.sides))
    return data | {
        "talons": [format_list(talon) for talon in deal.aside],
        "threes": ["r" * melds.red_threes + "b" * melds.black_threes for melds in sides],
    }


def read_position(rules: Rules, data: object) -> Deal:
    reader = PositionReader(rules, data, "talons", "threes")
    reader.aside = reader.list_of(str, rules.players, "talons", "")
    reader.threes = reader.list_of(str, rules.sides, "threes", "")
    if "".join(reader.threes).strip("rb"):
        raise ValueError("threes may hold only r and b")
    if {"r", "b"} & set(reader.pile):
        raise ValueError("a three is never in the pile")
    for seat, (hand, talon) in enumerate(zip(reader.hands, reader.aside, strict=True)):
        if not hand and not talon:
            raise ValueError(f"seat {seat} has neither cards nor a talon")
        if len(talon) > TALON:
            raise ValueError(f"a talon has {TALON} cards at most")
        if talon and not reader.melds[rules.side_of(seat)].split():
            raise ValueError(f"seat {seat} has a talon, but its side has not opened")
    deal: Deal = reader.deal()
    deal.begin_turn([])
    return deal
