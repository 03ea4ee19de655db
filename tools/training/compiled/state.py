"""A hand in progress as one numpy record, which copies in a few nanoseconds."""

from typing import Any

import numpy as np

from engine.build_moves import move_from_counts
from engine.cards import KINDS, MELDABLE
from engine.games.canasta.deal import Deal
from engine.games.canasta.rules import Rules
from engine.games.canasta.view import View
from engine.moves import DISCARD, DRAW, Move
from tools.training.compiled.rules import OPTIONS, check_rules

State = Any  # a record of STATE
Staged = Any  # a record of STAGED
Array = np.ndarray[Any, Any]

MOST_SEATS = 6
MOST_SIDES = 3
MOST_CARDS = 162
RANKS = len(MELDABLE)
NOBODY = -1

# The rule that each field holds. The field `canastas` counts those that each side has made.
_RULE_FIELDS = {
    ("canastas_needed" if name == "canastas" else name): name
    for name in ("players", "sides", "packs", *OPTIONS)
}
_TABLE_FIELDS = ("turn", "phase", "stock_size", "pile_size", "top", "frozen")
_SEAT_COUNTS = ("picked_up", "discarded", "passed_over")
_SEAT_TIMES = ("passed_at", "refused_at", "thrown_at", "laid_at")
_MELD_FIELDS = ("red_threes", "canastas", "opened")
_INT = np.int32


def record_type(fields: list[Any]) -> np.dtype[Any]:
    """Return a numpy type whose fields read as attributes, in compiled code and out of it."""
    return np.dtype((np.record, fields))


# A move. Its wilds are jokers first, in order of rank, as in `build_moves.move_from_counts`.
STAGED = record_type(
    [("action", _INT), ("card", _INT), ("naturals", _INT, RANKS), ("wilds", _INT, RANKS)]
)
STATE = record_type(
    [(name, _INT) for name in (*_RULE_FIELDS, *_TABLE_FIELDS)]
    + [(name, _INT) for name in ("went_out", "concealed", "unconcealed", "new_ranks")]
    + [(name, _INT, MOST_SIDES) for name in ("totals", "red_threes", "canastas", "opened")]
    + [(name, _INT, (MOST_SIDES, RANKS)) for name in ("sizes", "wilds", "jokers")]
    + [(name, _INT, MOST_SEATS) for name in ("melded", "hand_sizes")]
    + [(name, _INT, (MOST_SEATS, KINDS)) for name in ("hands", *_SEAT_COUNTS)]
    + [(name, _INT, KINDS) for name in ("pile", "pile_seen")]
    + [("stock", np.int16, MOST_CARDS)]
    + [("drawn", np.uint8, MOST_SEATS)]
    + [(name, np.uint8, (MOST_SEATS, KINDS)) for name in _SEAT_TIMES]
)


def from_rules(rules: Rules) -> Array:
    """Return a one-record array with these rules and no cards.

    Raise ValueError if they change an option that this copy does not implement.
    """
    check_rules(rules)
    states = np.zeros(1, STATE)
    for field, name in _RULE_FIELDS.items():
        states[field] = getattr(rules, name)
    states["went_out"] = NOBODY
    return states


def from_view(view: View) -> Array:
    """Return a state with only what the view shows: other hands, stock and pile are empty."""
    table = view.table
    states = from_rules(view.rules)
    state = states[0]
    for name in _TABLE_FIELDS:
        state[name] = getattr(table, name)
    for side, melds in enumerate(table.melds):
        state.totals[side] = max(-(10**6), min(10**6, table.totals[side]))
        for name, counts in (
            ("sizes", melds.size),
            ("wilds", melds.wilds),
            ("jokers", melds.jokers),
        ):
            state[name][side] = counts[:RANKS]
        for name in _MELD_FIELDS:
            state[name][side] = getattr(melds, name)
    for seat in range(view.rules.players):
        for name in ("melded", "hand_sizes", "drawn", *_SEAT_COUNTS):
            state[name][seat] = getattr(table, name)[seat]
        for name in _SEAT_TIMES:
            state[name][seat] = getattr(table, name)[seat * KINDS : (seat + 1) * KINDS]
    state.pile_seen[:] = table.pile_seen
    state.hands[view.seat] = view.hand
    return states


def untimed(states: Array) -> bytes:
    """Return the first state's bytes, without the fields that record when things were done."""
    return states.tobytes()[: states.dtype.fields["drawn"][1]]


def from_deal(deal: Deal) -> Array:
    """Return the whole state of a deal at the start of a turn, hidden cards included."""
    states = from_view(deal.view())
    state = states[0]
    state.hands[: len(deal.hands)] = deal.hands
    state.pile[:] = np.bincount(deal.pile(), minlength=KINDS)
    state.stock[: len(deal.stock)] = deal.stock
    return states


def to_move(view: View, staged: Staged) -> Move:
    """Convert a STAGED record to the engine's kind of move."""
    if staged.action == DRAW:
        return Move(DRAW)
    if staged.action == DISCARD:
        return Move(DISCARD, card=int(staged.card))
    naturals, wilds = (bytearray([*counts, 0]) for counts in (staged.naturals, staged.wilds))
    return move_from_counts(view, naturals, wilds)
