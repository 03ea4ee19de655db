"""The end of a challenge: the expert plays the same cards, and the two hands are compared."""

from engine.games import load_bot
from engine.loader import Borrowing
from engine.phases import OVER
from engine.replay import replay
from ui.page import STRESS
from ui.parting import where_parted
from ui.table.seats import if_there_is_room, patiently
from ui.tiles import COLUMNS, spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.moves import Move
    from ui.app import App


def run(app: "App", game: "Game", deal: int) -> None:
    heading, moves, lead = f"Deal {deal}", game.journal, _lead(game)
    app.page.show(heading, ["", "The expert plays your", "cards..."], "")
    with Borrowing():
        is_played = _play_again(app, game)
    experts, parting = _lead(game) if is_played else 0, where_parted(moves, game.journal)
    game.journal = moves
    replay(game)
    if not is_played:
        app.visit("notice", "no room")
        return
    if not game.marks:
        app.visit("challenge_done", deal, lead, experts)
    verdict = STRESS + "You beat the expert!" if lead > experts else "The expert did better"
    lines = [
        "Hand score, less Otto's:",
        spread(" you", f"{lead:+}"),
        spread(" the expert", f"{experts:+}"),
    ]
    lines += ["You are level" if lead == experts else verdict, ""]
    app.page.show(heading, lines + parting, "A:go on")
    app.controls.wait_for()


def _lead(game: "Game") -> int:
    return game.history[0] - game.history[1]


def _play_again(app: "App", game: "Game") -> bool:
    replay(game, 0)
    game.start_journal()
    table, stock = game.deal.table, game.deal.table.stock_size

    def choose() -> "Move":
        return load_bot(game.rules.game, "normal" if table.turn else "expert")(game.deal.view())

    while table.phase != OVER:
        app.page.rows[4].show("♦" * (COLUMNS * (stock - table.stock_size) // stock))
        app.controls.tidy()
        move = if_there_is_room(app, choose)
        if not move:
            return False
        patiently(app, game.make_journal_room)
        game.play(move)
    return True
