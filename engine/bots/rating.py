"""Elo ratings, in integers. A side's rating is the mean of its seats'."""

from engine.seating import PERSON, TOP_LEVEL, level_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.options import BaseRules

_CERTAIN = 1000
# 1 / (1 + 10 ** (-lead / 400)), for a lead of 0, 50, 100 ...
_CHANCES = (500, 571, 640, 703, 760, 808, 849, 882, 909, 930, 947, 960, 969, 977, 983, 987, 990)
_STEP = 50
_K, _NEWCOMERS_K, _NEWCOMERS_GAMES = 32, 64, 10
_LOWEST = 100


def chance(rating: int, rules: "BaseRules", seats: bytes) -> int:
    """Return side 0's chance of winning, in thousandths, when its one person has this rating."""
    ours = theirs = 0
    for seat, kind in enumerate(seats):
        own = rating if kind == PERSON else rules.ratings[level_of(kind)]
        if rules.side_of(seat):
            theirs += own
        else:
            ours += own
    rivals = rules.sides - 1
    lead = (ours - theirs // rivals) // len(rules.seats_of(0))
    at, part = divmod(min(abs(lead), (len(_CHANCES) - 1) * _STEP - 1), _STEP)
    ahead = _CHANCES[at] + (_CHANCES[at + 1] - _CHANCES[at]) * part // _STEP
    against_one = ahead if lead >= 0 else _CERTAIN - ahead
    return _CERTAIN * against_one // (against_one + rivals * (_CERTAIN - against_one))


def rating_after(rating: int, games: int, expected: int, won: bool) -> int:
    """Return the rating after a game whose `chance` was `expected`, with `games` rated before."""
    weight = _NEWCOMERS_K if games < _NEWCOMERS_GAMES else _K
    return max(_LOWEST, rating + (weight * (won * _CERTAIN - expected) + _CERTAIN // 2) // _CERTAIN)


def even_level(rating: int, rules: "BaseRules", seats_against: "Callable[[int], bytes]") -> int:
    """Return the level of opponents that comes nearest to an even game."""
    return min(
        (abs(chance(rating, rules, seats_against(level)) - _CERTAIN // rules.sides), level)
        for level in range(1, TOP_LEVEL + 1)
    )[1]
