"""One step of proximal policy optimisation, and the Adam optimiser that applies it."""

import numpy as np

from engine.games.canasta.bots.options import WHOLE_HAND
from tools.fast import compiled
from tools.fast.state import Array
from tools.training.model import (
    ACTOR_ACTIVITY,
    CRITIC_ACTIVITY,
    Network,
    back_from_score,
    backward,
    chances,
    forward,
    score,
)

_TRUST = 0.2  # how far an option's chance may move on one batch of games


@compiled
def actor_slope(net: Network, slope: Network, log: Array, batch: Array, curiosity: float) -> float:
    """Add the gradient toward better choices to `slope`; return the choices' mean entropy."""
    activities, odds = np.zeros(2, ACTOR_ACTIVITY), np.empty(64)
    a, da = activities[0], activities[1]
    entropies = 0.0
    for index in batch:
        d = log[index]
        forward(net, a, d)
        chances(net, a, d, odds)
        ratio = odds[d.chosen] / d.chance
        trusted = ratio < 1 + _TRUST if d.advantage > 0 else 1 - _TRUST < ratio < 3
        pull = d.advantage * ratio if trusted else 0.0
        entropy = 0.0
        for option in range(d.count):
            entropy -= odds[option] * np.log(odds[option])
        entropies += entropy
        for option in range(d.count):
            push = pull * ((option == d.chosen) - odds[option])
            push -= curiosity * odds[option] * (np.log(odds[option]) + entropy)
            back_from_score(net, a, slope, da, d.options[option, 0], d.options[option, 1], push)
        backward(net, a, slope, da, d)
    return entropies / len(batch)


@compiled
def critic_slope(net: Network, slope: Network, log: Array, batch: Array) -> None:
    activities = np.zeros(2, CRITIC_ACTIVITY)
    a, da = activities[0], activities[1]
    for index in batch:
        d = log[index]
        forward(net, a, d)
        error = d.value + d.advantage - score(net, a, WHOLE_HAND, 0)
        back_from_score(net, a, slope, da, WHOLE_HAND, 0, error)
        backward(net, a, slope, da, d)


def adam_step(network: Array, slope: Array, moments: Array, rate: float) -> None:
    """Move `network` up `slope`, and clear `slope`. `moments` is two rows of running means."""
    weights, gradient = network.view(np.float32), slope.view(np.float32)
    moments[0] += 0.1 * (gradient - moments[0])
    moments[1] += 0.005 * (gradient * gradient - moments[1])
    moments[np.abs(moments) < 1e-20] = 0  # denormal numbers are slow
    weights += rate * moments[0] / (np.sqrt(moments[1]) + 1e-4)
    gradient[:] = 0
