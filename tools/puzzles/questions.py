"""Finds each game's puzzles of judgement, and the drills of its principles, in bots' hands.

Usage: python -m tools.puzzles.questions GAME > ui/games/GAME/text/questions.txt

A question has four lines: its kind, the points at stake and the discards that are right; the right
move; a wrong one; and the position. ui/coach/question.py asks it.
"""

import argparse
import statistics
from collections import Counter
from collections.abc import Iterator
from typing import Any

from engine.bots.grades import FINE, grade_of
from engine.cards import KINDS, LETTERS, NATURALS
from engine.game import Game
from engine.games import GAMES, load_bot, load_coach, load_principles, rules_for
from engine.loader import load
from engine.moves import DISCARD, DRAW, DRAWING, OVER, Move
from engine.notation import format_move
from engine.set_deals import deal_from
from tools.puzzles.playouts import leads, sure_gain
from tools.puzzles.positions import line_of
from tools.student import candidates, student

KINDS_OF_PUZZLE = ("discard", "take", "out")
PUZZLES_A_KIND, DRILLS = 7, 3
LEAST_GAIN = 100  # points, after allowing for chance
_FIRST_LOOK, _PLAY_OUTS = 16, 200
_MOST_ALIKE = 4  # puzzles of a kind with the same answer, while there is hope of others
_HOPEFUL_HANDS = 1500
_TOTALS = (0, 1600, 3100, 4200)
_SHORT_STOCK, _MOST_CARDS = range(6, 45), 18


def _positions(game: str, tables: list[tuple[str, int]]) -> Iterator[tuple[int, str]]:
    """Yield a hand's number and a position before the first seat's draw, for ever."""
    bots, seed = (student(game), load_bot(game, "normal")), 0
    while True:
        seed += 1
        rules = rules_for(*tables[seed % len(tables)])
        totals = [_TOTALS[seed // at % len(_TOTALS)] * (game != "hand_and_foot") for at in (3, 5)]
        played = Game(rules, seed, bytes(rules.players), totals if any(totals) else ())
        while played.deal.table.phase != OVER:
            view = played.deal.view()
            is_simple = view.hand_size <= _MOST_CARDS and view.table.stock_size > _SHORT_STOCK.start
            if not view.seat and view.phase == DRAWING and is_simple:
                yield seed, line_of(played.deal)
            played.play(bots[(view.side + seed // 7) % 2](view))


def _set_up(line: str, has_drawn: bool) -> Any:
    deal = deal_from(line)
    if has_drawn:
        deal.play(Move(DRAW))
    return deal


def _choices(kind: str, deal: Any) -> list[Move]:
    """Return the moves that a puzzle of this kind would choose among."""
    view, game = deal.view(), deal.table.rules.game
    plans, own = load(f"engine.games.{game}.plans"), student(game)(view)
    if kind == "take":
        moves = [plans.way_to_take(view), Move(DRAW)]
    elif kind == "out":
        staying = [move for move in candidates(view, own) if move.action == DISCARD]
        moves = [plans.way_out(view), next(iter(staying), None)]
    else:
        moves = [Move(DISCARD, card=card) for card in range(KINDS) if view.hand[card]]
        moves = [move for move in moves if not deal.refusal(move)]
        return moves if own.action == DISCARD and own.card in NATURALS and len(moves) > 3 else []
    return moves if all(move and not deal.refusal(move) for move in moves) else []


def _puzzle(kind: str, line: str) -> list[str] | None:
    """Return the puzzle's lines, if play-outs show a wide margin and the coach agrees."""
    deal = _set_up(line, kind != "take")
    is_suitable = deal.table.phase != OVER and deal.table.stock_size in _SHORT_STOCK
    moves = _choices(kind, deal) if is_suitable else []
    if not moves:
        return None
    means = list(map(statistics.fmean, leads(deal, moves, _FIRST_LOOK, 0)))
    order = sorted(range(len(moves)), key=lambda at: -means[at])
    gaps = [means[order[at]] - means[order[at + 1]] for at in range(max(1, len(moves) // 3))]
    if max(gaps) < 2 * LEAST_GAIN:
        return None
    cut, moves = 1 + gaps.index(max(gaps)), [moves[at] for at in order]
    results = leads(deal, moves, _PLAY_OUTS, 1)
    gain = min(sure_gain(right, wrong) for right in results[:cut] for wrong in results[cut:])
    if gain < LEAST_GAIN or grade_of(
        load_coach(deal.table.rules.game).price(deal.view(), moves[0])[0]
    ):
        return None
    cards = "".join(LETTERS[move.card] for move in moves[:cut]) if kind == "discard" else "-"
    return [
        f"{kind} {int(gain) // 10 * 10} {cards}",
        *map(format_move, (moves[0], moves[cut])),
        line,
    ]


def puzzles(game: str) -> list[list[str]]:
    """Return the game's puzzles of judgement, with the kinds in turn."""
    found: dict[str, list[list[str]]] = {kind: [] for kind in KINDS_OF_PUZZLE}
    used, answers = set(), Counter[str]()
    for hand, line in _positions(game, [(dict(GAMES)[game][0], 2)]):
        wanted = [kind for kind in found if len(found[kind]) < PUZZLES_A_KIND]
        if not wanted:
            break
        for kind in wanted:
            if (hand, kind) not in used and (puzzle := _puzzle(kind, line)):
                answer = kind + (puzzle[1] if kind == "discard" else puzzle[1].split()[0])
                used.add((hand, kind))
                if answers[answer] < _MOST_ALIKE or hand > _HOPEFUL_HANDS:
                    answers[answer] += 1
                    found[kind].append(puzzle)
    return [found[kind][at] for at in range(PUZZLES_A_KIND) for kind in KINDS_OF_PUZZLE]


def drills(game: str) -> list[list[list[str]]]:
    """Return for each principle positions where it rules out a move, and the coach agrees."""
    principles, coach, bot = load_principles(game), load_coach(game), student(game)
    found: list[list[list[str]]] = [[] for _ in principles.PRINCIPLES]
    last_hand = [0] * len(found)
    tables = [(preset, players) for preset in dict(GAMES)[game][:2] for players in (2, 4)]
    tables = tables if game == "canasta" else tables[:1]
    for hand, line in _positions(game, tables):
        if all(len(own) == DRILLS for own in found):
            break
        for has_drawn in (False, True):
            deal = _set_up(line, has_drawn)
            view = deal.view()
            right = bot(view) if view.phase != OVER else None
            if not right or right.action > DISCARD or principles.broken(view, right):
                continue
            for wrong in candidates(view, load_bot(game, "normal")(view)):
                numbers = [] if deal.refusal(wrong) else principles.broken(view, wrong)
                at = numbers[0] if len(numbers) == 1 else -1
                is_new = at >= 0 and len(found[at]) < DRILLS and last_hand[at] < hand
                if is_new:
                    prices = [coach.price(view, move)[0] for move in (right, wrong)]
                    if grade_of(prices[0]) == FINE and prices[1] > prices[0]:
                        last_hand[at] = hand
                        found[at].append([f"drill {at} -", *map(format_move, (right, wrong)), line])
    return found


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles.questions")
    parser.add_argument("game", choices=list(dict(GAMES)))
    game = parser.parse_args().game
    for number, own in enumerate(drills(game), 1):
        for place, drill in enumerate(own, 1):
            print(f"# {number}.{place}", *drill, sep="\n", flush=True)
    for number, puzzle in enumerate(puzzles(game), 1):
        print(f"# {number}", *puzzle, sep="\n")


if __name__ == "__main__":
    main()
