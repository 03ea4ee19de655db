"""Who won, and what the game did for the player's record."""

from engine.seating import PERSON
from ui import cues
from ui.coach.review_totals import lost_a_hand
from ui.page import ROWS, STRESS
from ui.sprites import EMBLEMS
from ui.tiles import centred, spread
from ui.words import short_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.interface import Shell


def run(shell: "Shell", game: "Game", rating: str) -> None:
    sides, winner = game.rules.sides, game.winner() or 0
    teams = [game.rules.seats_of(side) for side in range(sides)]
    won = any(game.seats[seat] == PERSON for seat in teams[winner])
    lines = ["", STRESS + centred(_verdict(game, winner, won)), ""]
    for side, total in enumerate(game.totals()):
        names = [short_name(game, seat) for seat in teams[side]]
        lines.append(spread(EMBLEMS[side] + " " + "+".join(names), str(total)))
    lines += ["", f"Hands: {game.hands_played()}  Minutes: {game.seconds // 60}"]
    lines += [rating] if rating else []
    for seat in range(game.rules.players):
        lost = lost_a_hand(game, seat)
        if lost is not None:
            lines.append(spread(short_name(game, seat) + ": slips/review", str(min(lost, 9999))))
    if len(lines) > ROWS:
        lines = [line for line in lines if line][:ROWS]
    shell.page.show("Game over", lines, "A:back to the title")
    if won:
        from ui.play import celebration

        shell.controls.draw()
        celebration.run(shell, "", cues.WON, shell.page.group)
    else:
        cues.sound(shell.controls, cues.LOST)
    shell.controls.wait_for()


def _verdict(game: "Game", winner: int, won: bool) -> str:
    alone = sum(kind == PERSON for kind in game.seats) == 1
    if won and alone:
        return "★ You win! ★"
    verdict = short_name(game, winner) + ("'s side wins" if game.rules.has_partners else " wins")
    return f"★ {verdict}! ★" if won else verdict
