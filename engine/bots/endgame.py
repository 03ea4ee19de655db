"""Counts exactly where the hand surely ends: in going out, and when the stock is gone.

It finds the melds and the discard that score most. Ranks affect each other only through the wilds
that they share, the cards that must stay in hand and the books that going out needs. So it goes
through the ranks, and keeps only the best way to reach each combination of those three. The
referee then checks the likeliest results, and the game's own scoring counts them.
"""

from array import array

from engine.bots.grades import BLUNDER_POINTS, DOUBTFUL_POINTS
from engine.bots.options import DRAW_CARD, GO_OUT
from engine.bots.outlook import UNSEEN_CARD, loses_if_out, winner_if_out
from engine.cards import BLACK_THREE, JOKER, KINDS, POINTS, RED_THREE, TWO, WILDS
from engine.melds import CANASTA, GOING_OUT
from engine.moves import DISCARD, DRAW, DRAWING, MELD, TAKE, Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from engine.bots.options import BaseOptions

    # The side's points for the hand, the first move, and the view before the last discard.
    Line = tuple[int, Move, Any]
    Way = tuple[int, int, int, int]  # to lay one rank: naturals, wilds, the gain, the books made

_CHECKED = 3  # of the likeliest legal melds
_SAFETY = 45  # the points that a discard is worth if it is less likely to be taken
_ENOUGH = 2  # more kept cards, or more new books, make no move legal that was not
# A state is one number, because a tuple for each would fill the badge's heap. Its digits in this
# base are the wilds used, the naturals kept and the books made.
_BASE = _ENOUGH + 1
_A_WILD = _BASE * _BASE
_STATES, _WILD_COUNTS = 512, 16
_POINTS_A_GAIN, _NO_GAIN = 5, 10_000  # so that any gain or loss is a positive 16-bit number
_LIKELIEST = 32  # at least so many of the melds that gain most are kept for checking


class Count:
    """The exact count at one decision. `move` is the move that it settles, if any."""

    def __init__(self, options: "BaseOptions") -> None:
        self._options, view = options, options.view
        self._is_final = view.is_stock_gone()
        self._best = best = self._best_draw() if view.phase == DRAWING else self._best_line(view)
        self.move = best[1] if best and (self._is_final or _wins(best)) else None
        if best and GO_OUT in options.plans and _is_out(best[2]):
            options.plans[GO_OUT] = best[1]

    def price(self, move: Move) -> "tuple[int, Move] | None":
        """Return the points that a move loses and the best move, or None if no count can tell."""
        view, best = self._options.view, self._best
        own = self._line_after(move)
        if own and _wins(own):
            return 0, move
        if (
            not best
            or not (own or _wins(best))
            or (move.action == TAKE and not _is_known(view, move))
        ):
            return None
        if _wins(best, POINTS[JOKER], 0):
            return BLUNDER_POINTS, best[1]
        lost = max(0, best[0] - own[0]) if own else 0
        is_poor_way_out = (
            view.phase != DRAWING and lost >= DOUBTFUL_POINTS and own and _is_out(own[2])
        )
        if (self._is_final and own) or (is_poor_way_out and (view.goes_out(move) or _is_out(view))):
            return lost, best[1] if lost else move
        return None

    def _line_after(self, move: Move) -> "Line | None":
        """Return the best line that begins with this move."""
        view = self._options.view
        if move.action == DRAW:
            return (_points(view), move, view) if self._is_final else None
        if move.action == DISCARD:
            return self._discarding(view, move.card) if self._is_final or _is_out(view) else None
        if move.action > DISCARD or not _is_known(view, move):
            return None
        line = self._best_line(view.after(move))
        return line and (line[0], move, line[2])

    def _best_draw(self) -> "Line | None":
        plans = self._options.plans
        moves = [
            plans[use] for use in sorted(plans) if use == DRAW_CARD or plans[use].action == TAKE
        ]
        if not all(_is_known(self._options.view, move) for move in moves):
            return None
        lines = []
        for move in moves:  # a comprehension is one more call, and the badge's stack is short
            lines.append(self._line_after(move))
        return _highest(lines)

    def _best_line(self, view: "Any") -> "Line | None":
        """Return the best way out; or with the stock gone, the best way to end the turn."""
        out = None if view.table.aside_sizes[view.seat] else self._search(view, True)
        if not self._is_final or (out and _wins(out)):
            return out
        stay = self._search(view, False)
        if out and stay and loses_if_out(out[2]) and self._options.risk(self._throw(stay[2])):
            return stay  # the hand may yet go on
        return _highest([out, stay])

    def _search(self, view: "Any", is_out: bool) -> "Line | None":
        """Return the best line of those that go out, or of those that do not."""
        options, lines = self._options, []
        if _is_out(view) == is_out:
            lines.append(self._ending(view, None))
        for wilds, laid in _likely_melds(options, view, is_out):
            options.view.while_thinking()
            for move in _melds_for(view, wilds, laid):
                move = options.in_books(view, move)
                if view.goes_out(move) == is_out and not options.refusal(view, move):
                    lines.append(self._ending(view.after(move), move))
            if len(lines) > _CHECKED:
                break
        return _highest(lines)

    def _ending(self, view: "Any", meld: "Move | None") -> "Line | None":
        """Return the line that has made this meld, or none, and has only to discard."""
        if not view.hand_size:
            return _points(view) + GOING_OUT * _is_out(view), meld or Move(MELD), view
        card = self._throw(view)
        if card == KINDS:
            return None
        points, discard, _ = self._discarding(view, card)
        return points, meld or discard, view

    def _throw(self, view: "Any") -> int:
        """Return the safest of the legal discards that score about the most, or KINDS."""
        options, scored, near = self._options, [], []
        for card in range(KINDS):
            if view.hand[card] and not options.refusal(view, Move(DISCARD, card=card)):
                scored.append((self._discarding(view, card)[0], card))
        for points, card in scored:
            if points + _SAFETY >= max(scored)[0]:
                near.append((options.risk(card) * (not _is_out(view)), -points, card))
        return min(near)[2] if near else KINDS

    def _discarding(self, view: "Any", card: int) -> "Line":
        after = view.after(Move(MELD))
        after.hand[card] -= 1
        return _points(after) + GOING_OUT * _is_out(view), Move(DISCARD, card=card), view


def _points(view: "Any") -> int:
    """Return the side's score, as far as this seat's cards and the table decide it."""
    return sum(view.melds.score_items()) - sum(view.hand_penalties())


def _is_out(view: "Any") -> bool:
    """Whether the seat has gone out, or will with its discard."""
    is_empty = view.hand_size <= 1 and not view.table.aside_sizes[view.seat]
    return is_empty and view.phase != DRAWING and not view.melds.going_out_refusal()


def _is_known(view: "Any", move: Move) -> bool:
    """Whether the seat has seen every card that it would hold after the move."""
    return move.action != TAKE or sum(view.pile) == view.table.take_size()


def _wins(line: "Line", partners: int = UNSEEN_CARD, rivals: int = UNSEEN_CARD) -> bool:
    """Whether the line goes out and wins the game, if hidden cards cost so much each."""
    if not _is_out(line[2]):
        return False
    gone = line[2].after(Move(MELD))
    gone.hand_size = 0
    return bool(winner_if_out(gone, partners, rivals) == gone.side)


def _highest(lines: "list[Line | None]") -> "Line | None":
    """Return the line with the most points. The first wins a tie."""
    best = None
    for line in lines:
        if line and (not best or line[0] > best[0]):
            best = line
    return best


def _likely_melds(
    options: "BaseOptions", view: "Any", is_out: bool
) -> "Iterator[tuple[int, bytearray]]":
    """Yield melds worth checking, those that gain most first.

    Each is the size of the wild meld, and then two bytes for each rank: its naturals and its wilds.
    """
    spare = view.wilds_held()
    # Count as if jokers were twos, and as if the side had the books that make its cards score.
    plain = view.after(Move(MELD))
    plain.hand[TWO], plain.hand[JOKER] = spare, 0
    plain.melds.canastas += _ENOUGH
    plain.melds.opened = True
    base = _points(plain)
    gains = array("H", bytes(2 * (spare + 1) * _A_WILD))  # the best for each state; 0 if unreached
    gains[min(_ENOUGH, view.hand[RED_THREE]) * _BASE] = _NO_GAIN
    trail = []
    for rank in range(WILDS):
        options.view.while_thinking()
        ways = _ways_to_lay(options, view, plain, base, rank, is_out)
        gains, steps = _after_a_rank(gains, ways, view.hand[rank], is_out)
        trail.append(steps)
        if not any(gains):
            return
    ranked = []
    for _, wilds, gain, _ in _ways_to_lay(options, view, plain, base, WILDS, False):
        for state in range(min(len(gains), (spare - wilds + 1) * _A_WILD)):
            kept = state // _BASE % _BASE + spare - wilds - state // _A_WILD
            if gains[state] and not (is_out and kept > 1):
                ranked.append(((gains[state] + gain) * _WILD_COUNTS + wilds) * _STATES + state)
                if len(ranked) == 2 * _LIKELIEST:
                    ranked.sort()
                    ranked[:_LIKELIEST] = []
    ranked.sort()
    while ranked:
        rest, state = divmod(ranked.pop(), _STATES)
        yield rest % _WILD_COUNTS, _traced_back(trail, state)


def _after_a_rank(
    gains: "array[int]", ways: "list[Way]", held: int, is_out: bool
) -> "tuple[array[int], bytearray]":
    """Return each state's best gain with one more rank laid, and the step that leads to it.

    A step is two bytes: the naturals laid, and the change of state plus _ENOUGH.
    """
    size = len(gains)
    later, steps = array("H", bytes(2 * size)), bytearray(2 * size)
    for before in range(size):
        if not gains[before]:
            continue
        kept, made = before // _BASE % _BASE, before % _BASE
        for naturals, wilds, gain, books in ways:
            left = kept + held - naturals
            state = before + wilds * _A_WILD
            if state >= size or (is_out and left > 1):
                continue
            if left > kept:
                state += (min(_ENOUGH, left) - kept) * _BASE
            if books and is_out:
                state += max(0, min(_ENOUGH, made + books)) - made
            if gains[before] + gain > later[state]:
                later[state] = gains[before] + gain
                steps[2 * state], steps[2 * state + 1] = naturals, state - before + _ENOUGH
    return later, steps


def _traced_back(trail: list[bytearray], state: int) -> bytearray:
    """Return the naturals and the wilds that each rank lays on the best way to a state."""
    laid = bytearray(2 * WILDS)
    for rank in range(WILDS - 1, -1, -1):
        before = state - trail[rank][2 * state + 1] + _ENOUGH
        laid[2 * rank] = trail[rank][2 * state]
        laid[2 * rank + 1] = state // _A_WILD - before // _A_WILD
        state = before
    return laid


def _ways_to_lay(
    options: "BaseOptions", view: "Any", plain: "Any", base: int, rank: int, is_out: bool
) -> "list[Way]":
    """Return the naturals and wilds that a rank may take, with the gain and the books made.

    `base` is the points of `plain`, the view to which they are added.
    """
    held, size, ways = view.hand[rank] * (rank != WILDS), view.melds.size[rank], [(0, 0, 0, 0)]
    is_barred = rank == BLACK_THREE and not is_out  # black threes are melded only in going out
    if rank not in view.melds.ranks or is_barred or (rank != WILDS and held + size < 2):
        return ways
    for wilds in range(min(view.wilds_held(), 2 * CANASTA if rank == WILDS else CANASTA - 1) + 1):
        for naturals in sorted({held, held - 1, held - 2 + is_out, CANASTA - size - wilds}):
            is_held = held - (1 if is_out else held) <= naturals <= held and naturals >= 0
            if is_held and naturals + wilds and options.may_lay(view, rank, naturals, wilds):
                move = options.in_books(view, Move(MELD, [(rank, naturals, wilds, 0)]))
                after = plain.after(move)
                books = after.melds.scarce_books() - plain.melds.scarce_books()
                ways.append((naturals, wilds, (_points(after) - base) // _POINTS_A_GAIN, books))
    return ways


def _melds_for(view: "Any", wilds: int, laid: bytearray) -> list[Move]:
    """Return the meld with as few jokers in the wild meld as can be, and the one with most."""
    moves, held = [], view.hand[JOKER]
    for own in sorted({max(0, wilds - view.hand[TWO]), min(wilds, held)}):
        groups, jokers = [], held - own
        for rank in range(WILDS):
            naturals, count = laid[2 * rank], laid[2 * rank + 1]
            used = min(count, jokers)
            jokers -= used
            groups += [(rank, naturals, count - used, used)] * (naturals + count > 0)
        groups += [(WILDS, 0, wilds - own, own)] * (wilds > 0)
        moves += [Move(MELD, groups)] * bool(groups)
    return moves
