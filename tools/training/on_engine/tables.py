"""Many tables that play on the engine's own code, and ask the trainer for each decision.

It is a process of its own, so that PyPy can run it: hence only the standard library, as of 3.9.
Arguments: the game, the number of tables, a seed, what winning a game is worth in points, and for
how many decisions each table also tells which option `normal` would choose.
"""

import random
import struct
import sys
from collections.abc import Generator

from engine import games
from engine.bots.coach import matching_options
from engine.bots.expert import Expert
from engine.bots.options import BaseOptions
from engine.cards import HOLDABLE, KINDS
from engine.deal import BaseDeal
from engine.game import deal_hand, hand_scores
from engine.loader import load
from engine.moves import OVER
from engine.option_checks import count_of, value_at
from engine.options import BaseRules

MOST_OPTIONS = 48
MOST_SIDES = 3
NO_CHOICE = 255
NO_NEWS, HAND_ENDED, LOST_TO_NORMAL, BEAT_NORMAL = range(4)
# After the features: the options, their number, the side, `normal`'s choice, the news since
# the last decision; the side's lead were the hand to end now; and each side's when it did end.
_TAIL = struct.Struct(f"<{2 * MOST_OPTIONS}s4B4i")
_PLAYERS = {(2, 2): 40, (4, 2): 48, (3, 3): 4, (6, 2): 4, (6, 3): 4}  # each table's share
_RIVALS = {"": 62, "normal": 34, "easy": 4}  # the first is the learner itself
_HOUSE_RULE_SHARE = 0.15
_FIRST_PRESET_SHARE = 0.8
_MOST_HANDS = 8  # totals can fall for ever


class Table:
    def __init__(self, game: str, dice: random.Random, game_points: int, imitations: int) -> None:
        self._imitations = imitations
        self._game, self._dice, self._game_points = game, dice, game_points
        self._expert: Expert = load(f"engine.games.{game}.bots.expert").EXPERT
        self._news, self._ending = NO_NEWS, [0] * MOST_SIDES

    def play(self) -> Generator[bytes, int, None]:
        """Play for ever: yield each decision, and receive the index of the option chosen."""
        dice = self._dice
        while True:
            rules, seed = self._random_rules(), dice.getrandbits(32)
            rival = dice.choices(list(_RIVALS), list(_RIVALS.values()))[0]
            totals = [0] * rules.sides
            for hand in range(1, _MOST_HANDS + 1):
                deal = deal_hand(rules, totals, hand, dice.randrange(rules.players), seed)
                yield from self._play_hand(deal, rival)
                scores = hand_scores(deal)
                totals = [total + scores[side] for side, total in enumerate(totals)]
                winner = deal.table.outright
                winner = rules.winner(totals, hand) if winner is None else winner
                self._note_ending(scores, winner, rival)
                if winner is not None:
                    break

    def _random_rules(self) -> BaseRules:
        dice, presets = self._dice, dict(games.GAMES)[self._game]
        preset = presets[0] if dice.random() < _FIRST_PRESET_SHARE else presets[-1]
        tables = games.rules_type(preset).tables
        rules = games.rules_for(preset, *dice.choices(tables, [_PLAYERS[t] for t in tables])[0])
        if dice.random() < _HOUSE_RULE_SHARE:
            known = rules.options()[: rules.always_stored]  # the features tell of no others
            for name, allowed, _ in known:
                rules.change(name, value_at(dice.randrange(count_of(allowed)), allowed))
        return rules

    def _play_hand(self, deal: BaseDeal, rival: str) -> Generator[bytes, int, None]:
        bot = games.load_bot(self._game, rival or "normal")
        while deal.table.phase != OVER:
            view = deal.view()
            if rival and view.side:
                deal.apply(bot(view))
                continue
            options = self._expert.options_type(view)
            listed = options.narrowed()
            listed = listed[: MOST_OPTIONS - KINDS] + listed[MOST_OPTIONS - KINDS :][-KINDS:]
            place = (yield self._decision(deal, options, listed)) if len(listed) > 1 else 0
            deal.apply(options.move_for(listed[place]))

    def _note_ending(self, scores: list[int], winner: int | None, rival: str) -> None:
        if self._news == NO_NEWS:  # or else the learner had no say in this hand
            for side in range(len(scores)):
                outcome = 0 if winner is None else 1 if winner == side else -1
                self._ending[side] = _lead(scores, side) + outcome * self._game_points
        self._news = HAND_ENDED
        if rival == "normal" and winner is not None:
            self._news = LOST_TO_NORMAL if winner else BEAT_NORMAL

    def _decision(
        self, deal: BaseDeal, options: BaseOptions, listed: list[tuple[int, int, int, int]]
    ) -> bytes:
        cards, table = self._expert.describe(options)
        view, hidden = options.view, _hidden_cards(deal)
        filed = bytes([number for option in listed for number in option[:2]])
        about = len(listed), view.side, self._normals_choice(options, listed), self._news
        tail = _TAIL.pack(filed, *about, _lead(hand_scores(deal), view.side), *self._ending)
        self._news = NO_NEWS
        return b"".join([cards[card] + hidden[card] for card in HOLDABLE]) + table + tail

    def _normals_choice(self, options: BaseOptions, listed: list[tuple[int, int, int, int]]) -> int:
        if not self._imitations:
            return NO_CHOICE
        self._imitations -= 1
        move = games.load_bot(self._game, "normal")(options.view)
        alike = [option for option in listed if options.move_for(option).groups == move.groups]
        if not (alike and move.groups):
            alike = matching_options(options, move, options.view.goes_out(move))
        places = [listed.index(option) for option in alike if option in listed]
        return self._dice.choice(places) if places else NO_CHOICE


def _lead(scores: list[int], side: int) -> int:
    return scores[side] - max(scores[:side] + scores[side + 1 :])


def _hidden_cards(deal: BaseDeal) -> list[bytes]:
    """Return, by kind, the hidden cards that the critic sees. See `weights.CRITIC_LEVELS`."""
    table, rules = deal.table, deal.table.rules
    counts = [[0, 0, 0, 0] for _ in range(KINDS)]
    for steps in range(1, rules.players):
        seat = rules.seat_after(table.turn, steps)
        place = 0 if steps == 1 else 1 if rules.side_of(seat) == rules.side_of(table.turn) else 2
        for card in HOLDABLE:
            counts[card][place] += deal.hands[seat][card]
    if table.stock_size:
        counts[deal.stock[table.stock_size - 1]][3] = 1
    return [bytes(each) for each in counts]


def main() -> None:
    game, count, seed, game_points, imitations = sys.argv[1], *map(int, sys.argv[2:])
    dice = random.Random(seed)
    tables = [Table(game, dice, game_points, imitations).play() for _ in range(count)]
    decisions = [next(table) for table in tables]
    while True:
        sys.stdout.buffer.write(b"".join(decisions))
        sys.stdout.buffer.flush()
        chosen = sys.stdin.buffer.read(count)
        if len(chosen) < count:
            return
        decisions = [table.send(chosen[at]) for at, table in enumerate(tables)]


if __name__ == "__main__":
    main()
