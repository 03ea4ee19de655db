"""The special hands: fourteen cards that are shown instead of played."""

from engine.cards import ACE, BLACK_THREE, FOUR, JOKER, RED_THREE, SEVEN, TWO

CARDS_SHOWN = 14
DREAM = 8500  # which also wins the game
LEAGUE = 11  # the value of `specials` that has every hand


def special_hand(hand: bytearray, specials: int) -> tuple[int, str] | None:
    """Return the points and the name of the best special hand that the cards make, or None."""
    if not specials or sum(hand) != CARDS_SHOWN:
        return None
    twos, jokers, threes = hand[TWO], hand[JOKER], hand[BLACK_THREE] + hand[RED_THREE]
    if threes:
        return (3000, "Straight") if min(hand[FOUR:RED_THREE]) else None
    naturals = _shape(hand[FOUR:TWO])
    league, one_kind = specials == LEAGUE, not (twos and jokers)
    has_both = hand[SEVEN] and hand[ACE]
    rows = (
        (DREAM, "Dream four", league and naturals == 55 and one_kind),
        (DREAM, "Dream five", league and naturals == 54),
        (3500, "Quads", league and naturals == 444 and one_kind),
        (3500, "Triples", league and naturals == 3333 and one_kind),
        (3000, "Blast off", league and _shape(hand) == 5432),
        (3000 if league else 2000, "Garbage", naturals == 4433),
        (2500, "Zip code", league and _shape(hand) == 43322),
        (2500, "Miami pairs", league and naturals == 22222 and has_both and twos == jokers),
        (2500, "Pairs", naturals == 2222222),
        (
            2000,
            "Wild pairs",
            naturals == 222222 and has_both and (twos == 2 or (league and one_kind)),
        ),
    )
    for points, name, fits in rows:
        if fits:
            return points, name
    return None


def _shape(counts: bytearray) -> int:
    """Return the sizes of the groups as the digits of a number, largest first."""
    shape = 0
    for count in sorted(counts, reverse=True):
        shape = shape * 10 + count if count else shape
    return shape
