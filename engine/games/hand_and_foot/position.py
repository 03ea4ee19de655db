"""Reads and writes a hand of Hand and Foot for the protocol. Desktop only."""

from engine.games.hand_and_foot.deal import Deal
from engine.games.hand_and_foot.melds import BOOK_BYTES, Melds
from engine.games.hand_and_foot.rules import Rules
from engine.melds import CANASTA
from engine.position import PositionReader, common_data, format_list, format_meld, format_melds


def as_data(deal: Deal) -> dict[str, object]:
    table = deal.table
    return common_data(deal) | {
        "melds": [_with_books(table.melds_of(side)) for side in range(table.rules.sides)],
        "feet": [format_list(sorted(foot)) for foot in deal.aside],
        "played_foot": [seat for seat, played in enumerate(table.played_foot) if played],
        "deal_number": table.hand_number,
    }


def _with_books(melds: Melds) -> str:
    books = (melds.books[at : at + BOOK_BYTES] for at in range(0, len(melds.books), BOOK_BYTES))
    words = [format_meld(rank, CANASTA, wilds, jokers) for rank, wilds, jokers in books]
    return " ".join([*words, format_melds(melds)]).strip()


def read_position(rules: Rules, data: object) -> Deal:
    reader = PositionReader(rules, data, "feet", "played_foot", "deal_number")
    reader.aside = reader.list_of(str, rules.players, "feet", "")
    reader.read_red_threes()
    reader.check_held()
    number = reader.data.get("deal_number", 1)
    if type(number) is not int or number < 1:
        raise ValueError("deal_number must be a whole number, 1 or more")
    if any(len(foot) == 1 for foot in reader.aside):
        raise ValueError("a foot never has just one card")
    if rules.red_fine and any(reader.threes):
        raise ValueError("with red_fine, no red three is laid out")
    if not rules.red_fine and "r" in reader.pile:
        raise ValueError("without red_fine, no red three is in the pile")
    deal: Deal = reader.deal(number)
    reader.mark_melded(deal)
    in_foot = [seat for seat, foot in enumerate(reader.aside) if not foot]
    deal.table.played_foot[:] = reader.seats("played_foot", in_foot, "whose foot is picked up")
    return deal
