"""The end of a game: logging it, its last score sheet, and who won."""

from badge.log import Log
from engine.packing import pack_result
from engine.seating import PERSON
from ui import cues
from ui.ledger import short_name
from ui.page import STRONG
from ui.sprites import EMBLEMS
from ui.tiles import centred, spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from ui.app import App


def run(app: "App", game: "Game") -> None:
    game.seconds += app.controls.take_seconds()
    app.store.game = b""
    Log(app.store).add(pack_result(game))
    app.mention_trouble()
    app.visit("score_sheet", game)
    sides, winner = game.rules.sides, game.winner() or 0
    teams = [game.rules.seats_of(side) for side in range(sides)]
    won = any(game.seats[seat] == PERSON for seat in teams[winner])
    lines = ["", centred(_verdict(game, winner, won)), ""]
    for side, total in enumerate(game.totals()):
        names = [short_name(game.seats, seat) for seat in teams[side]]
        lines.append(spread(EMBLEMS[side] + " " + "+".join(names), str(total)))
    lines += ["", f"Hands: {game.hands_played()}  Minutes: {game.seconds // 60}"]
    app.page.show("Game over", lines, "A:back to the title")
    app.page.rows[1].show(lines[1], STRONG)
    if won:
        app.visit("celebration", "", cues.WON, app.page.group)
    else:
        cues.sound(app.controls, cues.LOST)
    app.controls.wait_for_a()


def _verdict(game: "Game", winner: int, won: bool) -> str:
    if not won:
        name = short_name(game.seats, winner)
        return name + ("'s side wins" if game.rules.has_partners else " wins")
    alone = sum(kind == PERSON for kind in game.seats) == 1
    return "★ You win! ★" if alone else f"★ Side {EMBLEMS[winner]} wins! ★"
