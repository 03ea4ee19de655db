"""Lets one bot play hands of one game, with a mark before and after each turn.

Arguments: the bot, the hands to play under each preset at the smallest and the largest table, and
the game. Callgrind zeroes its count at C's `getenv`, and writes it out at `unsetenv`.
"""

import gc
import os
import sys
from binascii import crc32

from engine import games
from engine.game import Game
from engine.moves import OVER
from engine.seating import NORMAL


def main() -> None:
    checksum = turns = 0
    for preset in dict(games.GAMES)[sys.argv[3]]:
        kind = games.rules_type(preset)
        bot = games.load_bot(kind.game, sys.argv[1])
        for players, sides in (min(kind.tables), max(kind.tables)):
            for seed in range(int(sys.argv[2])):
                scores = [1500 * (seed % 3)] * sides  # so that every opening minimum comes up
                game = Game(kind(preset, players, sides), seed, bytes((NORMAL,)) * players, scores)
                table = game.deal.table
                while table.phase != OVER:
                    seat = table.turn
                    gc.collect()
                    os.getenv("MARK")
                    while table.turn == seat and table.phase != OVER:
                        game.play(bot(game.deal.view()))
                    os.unsetenv("MARK")
                    turns += 1
                checksum = crc32(game.journal, checksum)
    print(turns, checksum)
