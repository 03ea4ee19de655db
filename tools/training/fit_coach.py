"""Fits a coach's weights to the measured costs of moves, starting from the expert's weights."""

from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import optax

from tools.training import learning
from tools.training.learning import Fields, Tensor
from tools.training.plan import Plan
from tools.training.weights import Array, Levels

_HELD_OUT = 10  # one batch in so many
# The passes and the rate that explained the most of the held-out samples, by whether they have
# every option of a position or only two.
_SCHEDULES = {True: (5, 1.2e-2), False: (2, 3e-3)}


def fit(plan: Plan, batches: list[Fields]) -> tuple[bytes, float]:
    """Return the coach's weight file, and the share of held-out variance that it explains."""
    net: Fields = plan.model.from_bytes(plan.start)
    levels, held_out = plan.model.levels, batches[::_HELD_OUT]
    training = [batch for at, batch in enumerate(batches) if at % _HELD_OUT]
    passes, top_rate = _SCHEDULES[batches[0]["leads"].shape[1] > 2]
    improve = jax.jit(partial(learning.descend, partial(_loss, levels)))
    net["use"] = net["use"] * _best_scale(levels, net, held_out)
    moments, steps = learning.new_moments(net), passes * len(training)
    for step in range(steps):
        rate = top_rate * min(1 - step / steps, (step + 1) / 20)
        net, moments = improve(net, moments, training[step % len(training)], rate)
    net["use"] = net["use"] * _best_scale(levels, net, held_out)
    predicted, measured = _compared(levels, net, held_out)
    explained = 1 - np.square(predicted - measured).sum() / np.square(measured).sum()
    return plan.model.coach.as_bytes(learning.clipped(net)), float(explained)


def _centred(values: Tensor, batch: Fields) -> Tensor:
    """Subtract each position's mean. Only differences matter, and they are far less noisy."""
    listed = np.arange(values.shape[1]) < batch["count"][:, None]
    mean = jnp.where(listed, values, 0).sum(axis=1, keepdims=True) / batch["count"][:, None]
    return jnp.where(listed, values - mean, 0)


def _predicted_and_measured(levels: Levels, net: Fields, batch: Fields) -> tuple[Tensor, Tensor]:
    scores = learning.option_scores(learning.every_use(levels, net, batch), batch)
    return _centred(scores, batch), _centred(batch["leads"], batch)


def _compared(levels: Levels, net: Fields, batches: list[Fields]) -> tuple[Array, Array]:
    predicted, measured = zip(
        *map(partial(jax.jit(partial(_predicted_and_measured, levels)), net), batches), strict=True
    )
    return np.concatenate(predicted), np.concatenate(measured)


def _best_scale(levels: Levels, net: Fields, batches: list[Fields]) -> np.float32:
    """Return the least-squares factor from the network's differences to the measured ones."""
    predicted, measured = _compared(levels, net, batches)
    return np.float32((predicted * measured).sum() / np.square(predicted).sum())


def _loss(levels: Levels, net: Fields, batch: Fields) -> Tensor:
    return optax.l2_loss(*_predicted_and_measured(levels, net, batch)).sum()
