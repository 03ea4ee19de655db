"""`engine/bots/network.py` in floating point, a decision at a time, for Canasta's self-play."""

from typing import Any

import numpy as np

from engine.bots.network import POOL_BITS
from engine.cards import RED_THREE
from engine.games.canasta.bots.features import CARD_LEVELS, TABLE_LEVELS
from tools.training.compiled import compiled
from tools.training.compiled.features import CRITIC_CARD_LEVELS, Decision
from tools.training.compiled.state import Array, State, record_type
from tools.training.plan import MODELS
from tools.training.weights import LAYERS, LOWEST_SCORE, Layers

Network = State  # a record of ACTOR or CRITIC
Activity = State  # a record of ACTOR_ACTIVITY or CRITIC_ACTIVITY

_POOL_SCALE: Any = np.float32(0.5**POOL_BITS)
_NONE = np.float32(0)

_CARD_TOPS = np.array(CRITIC_CARD_LEVELS)
_CARD_ROWS = np.cumsum(_CARD_TOPS) - _CARD_TOPS - 1
_TABLE_TOPS = np.array(TABLE_LEVELS)
_TABLE_ROWS = np.cumsum(_TABLE_TOPS) - _TABLE_TOPS - 1


def _types(card_levels: tuple[int, ...], is_critic: bool) -> tuple[State, State]:
    """Return the record types of a network and its activations. Fixed shapes let loops unroll."""
    shapes = MODELS["alone"].shapes(is_critic)
    network, width = [(name, np.float32, shapes[name]) for name in LAYERS], shapes["use"][1]
    activity = [
        ("hidden", np.float32, (RED_THREE, width)),
        *((name, np.float32, width) for name in ("pooled", "summary", "feedback")),
        ("visible", np.float32, len(card_levels)),  # only its length is used
    ]
    return record_type(network), record_type(activity)


ACTOR, ACTOR_ACTIVITY = _types(CARD_LEVELS, False)
CRITIC, CRITIC_ACTIVITY = _types(CRITIC_CARD_LEVELS, True)


def as_record(layers: Layers, dtype: State = ACTOR) -> Array:
    """Return the layers as a one-record array that compiled code can read."""
    network: Array = np.zeros(1, dtype)
    for name in LAYERS:
        network[name][0] = layers[name]
    return network


@compiled
def _add(total: Array, row: Array, scale: float) -> None:
    for i in range(len(total)):
        total[i] += np.float32(scale) * row[i]


@compiled
def forward(net: Network, a: Activity, d: Decision) -> None:
    """Run the network on a decision, and leave the activations in `a`."""
    width = len(a.pooled)
    for i in range(width):
        a.pooled[i] = a.summary[i] = a.feedback[i] = 0
    for card in range(RED_THREE):
        for i in range(width):
            a.hidden[card, i] = 0
        for feature in range(len(a.visible)):
            if d.cards[card, feature]:
                row = _CARD_ROWS[feature] + min(d.cards[card, feature], _CARD_TOPS[feature])
                _add(a.hidden[card], net.card[row], 1.0)
        for i in range(width):
            a.pooled[i] += max(a.hidden[card, i], _NONE) * _POOL_SCALE
    for feature in range(len(d.table)):
        if d.table[feature]:
            row = _TABLE_ROWS[feature] + min(d.table[feature], _TABLE_TOPS[feature])
            _add(a.summary, net.table[row], 1.0)
    for row in range(width):
        _add(a.summary, net.pool[row], a.pooled[row])
    for row in range(width):
        a.summary[row] = max(a.summary[row], _NONE)
        _add(a.feedback, net.feedback[row], a.summary[row])


@compiled
def score(net: Network, a: Activity, card: int, use: int) -> float:
    """Return the score of one use of one card, after `forward`."""
    total = _NONE
    for i in range(len(a.pooled)):
        total += max(a.hidden[card, i] + a.feedback[i], _NONE) * net.use[use, i]
    return float(total)


@compiled
def chances(net: Network, a: Activity, d: Decision, out: Array) -> None:
    """Write the softmax of the options' scores into `out`, after `forward`."""
    highest = -1e9
    for option in range(d.count):
        out[option] = score(net, a, d.options[option, 0], d.options[option, 1])
        highest = max(highest, out[option])
    total = 0.0
    for option in range(d.count):
        out[option] = np.exp(max(out[option] - highest, LOWEST_SCORE))
        total += out[option]
    for option in range(d.count):
        out[option] /= total
