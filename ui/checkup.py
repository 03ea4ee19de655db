"""Measures this badge and prints the figures. docs/badge-check.md says how to run it."""

import gc

from badge.export import reply_lines
from badge.heap import claim_flash_cache, grow_heap
from badge.serial_link import sealed
from badge.store.log import Log
from engine import games
from engine.game import Game
from engine.moves import OVER
from engine.seating import EXPERT, NORMAL, PLAYER_KINDS
from ui.app import App
from ui.table.match import Match
from ui.table.seats import think

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ui.hardware import Hardware

_HANDS = 2
_IDLE_MS = 5000
_REVIEWED = (
    ("badge", 4),
    ("classic", 2),
    ("badge", 2),
    ("hand-and-foot", 4),
    ("hand-and-foot", 2),
    ("modern", 4),
    ("modern", 2),
)


def run(hardware: "Hardware") -> None:
    heap: Any = gc
    anchor = grow_heap() if claim_flash_cache(hardware.store) else None  # as a start does
    app = App(hardware)
    app.open_store()
    app.use_game(games.GAMES[-1][0])

    def timed(action: "Callable[[], object]") -> int:
        gc.collect()
        start = hardware.ticks()
        action()
        return app.controls.since(start)

    app.page.show("Checking the badge", ["", "This takes five minutes."], "")
    print("paint_ms", timed(hardware.display.refresh))
    print("free_bytes", heap.mem_free())
    before = heap.mem_alloc()
    app.controls.press_within(_IDLE_MS)
    print("idle_bytes", heap.mem_alloc() - before)
    print("save_ms", max(timed(app.store.save) for _ in range(4)))
    log = Log(app.store)
    print("exported_games", len(log.numbers()))
    print("export_ms", timed(lambda: sum(map(len, map(sealed, reply_lines(b"SCORES", log, b""))))))
    for game, presets in games.GAMES:
        prefix = "" if game == games.GAMES[0][0] else game + "_"
        print(prefix + "change_ms", timed(lambda: app.use_game(game)))  # noqa: B023 (called at once)
        for kind in (NORMAL, EXPERT):
            level = PLAYER_KINDS[kind]
            app.slot.free()
            first, *turns = _time_turns(app, presets[0], kind)
            print(f"{prefix}{level}_first_with_loading_ms", first)
            print(f"{prefix}{level}_mean_ms", sum(turns) // len(turns))
            print(f"{prefix}{level}_worst_ms", max(turns))
        for preset, players in _REVIEWED:
            if preset in presets:
                reviews = [_time_review(app, preset, players, seed) for seed in range(_HANDS)]
                name = f"review_{preset.replace('-', '_')}_for_{players}"
                for at, stage in enumerate(("open", "first_turn", "worst")):
                    print(f"{name}_{stage}_ms", max(times[at] for times in reviews))
    del anchor
    print("checkup done")


def _time_review(app: App, preset: str, players: int, seed: int) -> tuple[int, int, int]:
    """Time the review of a hand in which no move has been priced yet.

    Returns the milliseconds until it takes presses, until it lists a turn, and until it is whole.
    """
    game = Game(games.rules_for(preset, players), seed, bytes(players))
    while game.deal.table.phase != OVER:
        game.play(think(app, NORMAL, game.deal.view()))
    start = app.hardware.ticks()
    with app.slot:
        from ui.coach import mistakes

        search = mistakes.Search(Match(app, game).person, 0)
        opened, listed = app.controls.since(start), 0
        for _ in search.steps():
            if search.costliest and not listed:
                listed = app.controls.since(start)
    whole = app.controls.since(start)
    return opened, listed or whole, whole


def _time_turns(app: App, preset: str, kind: int) -> list[int]:
    """Return the milliseconds of thinking in each turn of a few hands at the largest table.

    The first turn also loads the bot's code.
    """
    rules = games.rules_for(preset, *max(games.rules_type(preset).tables))
    turns = []
    for seed in range(_HANDS):
        game = Game(rules, seed, bytes(rules.players))
        table = game.deal.table
        while table.phase != OVER:
            seat, spent = table.turn, 0
            while table.turn == seat and table.phase != OVER:
                gc.collect()
                start = app.hardware.ticks()
                move = think(app, kind, game.deal.view())
                spent += app.controls.since(start)
                game.play(move)
            turns.append(spent)
    return turns
