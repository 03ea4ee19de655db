"""Stores what a hand has earned: feats, slips, and at a game's end its rating and log entry."""

from badge.store.players import SLIPS, Roster
from badge.store.statistics import Statistics
from engine.game import ABANDONED, AIDED, HINTED, REPLAYED, totals_of
from engine.loader import load
from engine.saves.write import pack_result
from engine.seating import EXPERT, PERSON
from ui.extras.feats import COMEBACK, FIRST_OF_THE_GAME, GIANT_KILLER, STREAK, earn
from ui.table.seats import MOST_PRINCIPLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from badge.store.players import Player
    from engine.game import Game
    from ui.interface import Shell

_FAR_BEHIND = 1500
_LONG_STREAK = 5
_A_SLIP = 2  # so that one does not fade to nothing at once


def run(
    shell: "Shell", game: "Game", is_over: bool, deal: int, slips: bytearray
) -> tuple[list[tuple[str, int]], str]:
    """Return each player's name and new feats, and a line about the rating if the game is over."""
    roster, feats = Roster(shell.store), []
    shell.controls.attend()
    for seat in () if game.marks & AIDED else range(game.rules.players):
        player, side = roster.players.get(game.player_at(seat)), game.rules.side_of(seat)
        if player:
            won = load(f"ui.games.{game.rules.game}.feats").feats_of(game, seat)
            won <<= FIRST_OF_THE_GAME
            if is_over and game.winner() == side:
                won |= _feats_of_a_win(game, side, player.at(game.rules.game))
            if new := earn(player, game.rules.game, won):
                feats.append((player.label(), new))
    has_slips = any(slips)
    _count_slips(roster, game, slips)
    shell.controls.attend()
    if is_over:
        roster.hold()  # so that one save has the feats and the result
        return feats, log_game(shell, game)
    if feats or has_slips:
        roster.save()
    if deal and not game.marks:
        from badge.store.challenges import Tries

        Tries(shell.store, game.player_at(0), game.rules.game).note(deal, game.lead())
    return feats, ""


def _count_slips(roster: Roster, game: "Game", slips: bytearray) -> None:
    """Move each seat's count of broken principles to its player. Earlier counts fade by a fifth."""
    for seat in range(game.rules.players):
        player, first = roster.players.get(game.player_at(seat)), seat * MOST_PRINCIPLES
        if player and any(slips[first : first + MOST_PRINCIPLES]):
            progress = player.at(game.rules.game).progress
            for number in range(MOST_PRINCIPLES):
                count = progress[SLIPS + number] * 4 // 5 + _A_SLIP * slips[first + number]
                progress[SLIPS + number] = min(255, count)
    slips[:] = bytes(len(slips))


def _feats_of_a_win(game: "Game", side: int, record: "Player") -> int:
    sides = game.rules.sides
    standings = (totals_of(game.history[:end], sides) for end in range(0, len(game.history), sides))
    behind = max(max(totals) - totals[side] for totals in standings)
    streak: int = Statistics(record.statistics).streak + 1
    return (
        (behind >= _FAR_BEHIND) << COMEBACK
        | (game.rules.rival_kind(game.seats, side) == EXPERT) << GIANT_KILLER
        | (streak >= _LONG_STREAK) << STREAK
    )


def log_game(shell: "Shell", game: "Game") -> str:
    """Rate and log a game that has ended or is given up. Returns a line about the rating."""
    from badge.store.log import Log

    shell.controls.attend()
    game.seconds += shell.controls.take_seconds()
    if game.winner() is None:
        game.marks |= ABANDONED
    rating, line = _rating(shell, game)
    shell.store.game = b""
    Log(shell.store).add(pack_result(game, rating))
    shell.mention_trouble()
    return line


def _rating(shell: "Shell", game: "Game") -> tuple[int, str]:
    from engine.bots.rating import chance, rating_after

    if game.marks & AIDED:
        cause = "a replayed deal" if game.marks & REPLAYED else "a bot stood in"
        return 0, "Not rated: " + ("hints used" if game.marks & HINTED else cause)
    if sum(kind == PERSON for kind in game.seats) > 1 or shell.store.is_blocked():
        return 0, ""
    player = Roster(shell.store).players[game.player_at(0)].at(game.rules.game)
    before = player.rating or game.rules.ratings[PERSON]
    expected = chance(before, game.rules, game.seats)
    rating = rating_after(before, player.rated_games, expected, game.winner() == 0)
    return rating, f"Rating {before} ▶ {rating}"
