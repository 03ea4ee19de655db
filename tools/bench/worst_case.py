"""A stored file at its hardest: a full log, and a huge or late hand at the fullest table."""

from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any

from badge.store.load_state import open_store
from badge.store.log import Log
from badge.store.records import FILE_NAME, KEPT_GAMES
from badge.store.state import Store
from engine.game import Game
from engine.games import GAMES, load_bot, rules_for, rules_type
from engine.games.canasta.bots import normal
from engine.games.canasta.plans import way_to_take
from engine.moves import DISCARD, DRAW, DRAWING, MELD, OVER, Move
from engine.saves.read import unpack_game
from engine.saves.write import pack_game, pack_result
from engine.seating import EXPERT
from tools.players import play_out
from tools.simulator.folder import FolderDrive
from ui.settings import Settings

_BIG_HAND = 50
_SEEDS_TRIED, _CARDS_LEFT = 10, 3
_BYTES_TO_COME = 60  # of moves, so that the bots have some turns left


def worst_settings(game: str = GAMES[0][0]) -> Settings:
    """Return settings for a game's largest table, against experts."""
    settings, preset = Settings(), dict(GAMES)[game][0]
    settings.rules = rules_for(preset, *max(rules_type(preset).tables))
    settings.rival_level = EXPERT
    return settings


def big_hand_game(settings: Settings) -> Game:
    """Return a game in which seat 0 has taken a huge pile, and is on turn again."""
    for seed in count():
        game = Game(settings.rules, seed, settings.seats())
        table = game.deal.table
        while table.phase != OVER and table.stock_size > 2 * settings.rules.players:
            view: Any = game.deal.view()
            view.may_go_out = False
            if view.phase != DRAWING:
                move = normal.choose(view)
                game.play(move if view.seat or not move.groups else _any_discard(game))
            elif view.seat == 0 and view.hand_size >= _BIG_HAND:
                return game
            else:
                take = way_to_take(view) if view.seat == 0 else None
                big = take and view.cards_left_after(take) > _BIG_HAND
                game.play(take if take and big else Move(DRAW))
    raise AssertionError


def _any_discard(game: Game) -> Move:
    hand = game.deal.view(0).hand
    return Move(DISCARD, card=hand.index(min(held for held in hand if held)))


def late_game(settings: Settings) -> Game:
    """Return a game late in its hand, in which seat 0 has drawn and would now meld."""
    bot = load_bot(settings.rules.game, "normal")
    found: list[bytes] = []
    for seed in range(_SEEDS_TRIED):
        game, saves = Game(settings.rules, seed, settings.seats()), []
        while game.deal.table.phase != OVER:
            view = game.deal.view()
            move = bot(view)
            is_fresh = view.seat == 0 and not view.table.meld_moves and move.action == MELD
            if is_fresh and view.cards_left_after(move) > _CARDS_LEFT:
                saves.append(pack_game(game))
            game.play(move)
        found += [save for save in saves if len(pack_game(game)) - len(save) > _BYTES_TO_COME]
    return unpack_game(max(found, key=len))


def write_stored_file(folder: Path, settings: Settings, game: Game) -> None:
    """Store the settings, the game in progress, and a full log."""
    (folder / FILE_NAME).unlink(missing_ok=True)
    finished = Game(settings.rules, 0, settings.seats())
    play_out(finished, [load_bot(settings.rules.game, "normal")] * settings.rules.players)
    with closing(FolderDrive(folder)) as drive:
        store = Store(drive)
        open_store(store, lambda: None)
        for _ in range(KEPT_GAMES):
            Log(store).add(pack_result(finished))
        store.settings = settings.pack()
        store.game = pack_game(game)
        store.save()
