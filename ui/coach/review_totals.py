"""The points that reviews have found lost, in a game and in a player's last hands."""

import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.store.players import Player
    from engine.game import Game

_TALLY = "<HBI"  # for each seat: the last hand reviewed, how many have been, the points lost
_TALLY_BYTES = 7
_RECENT = 10


def _tally(game: "Game", seat: int) -> tuple[int, ...]:
    padded = game.reviews + bytes(_TALLY_BYTES * (seat + 1))
    return struct.unpack_from(_TALLY, padded, _TALLY_BYTES * seat)


def count_review(game: "Game", seat: int, lost: int) -> bool:
    """Add a review to a seat's totals. Returns False if this hand has been counted before."""
    last, hands, points = _tally(game, seat)
    if last == game.hand_number or hands == 255:
        return False
    at, tally = _TALLY_BYTES * seat, struct.pack(_TALLY, game.hand_number, hands + 1, points + lost)
    game.reviews = (game.reviews + bytes(at))[:at] + tally + game.reviews[at + _TALLY_BYTES :]
    return True


def lost_a_hand(game: "Game", seat: int) -> int | None:
    _, hands, points = _tally(game, seat)
    return points // hands if hands else None


def add_to_trend(player: "Player", lost: int) -> None:
    player.reviews = (player.reviews + bytes((min(255, (lost + 5) // 10),)))[-2 * _RECENT :]
