"""Fits the coach's weights to what moves were found to cost, starting from the expert's own."""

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
# The passes and the rate that explained the most of the held-out evidence, by whether it has
# every option of a position or only two.
_SCHEDULES = {True: (5, 1.2e-2), False: (2, 3e-3)}


def fit(plan: Plan, batches: list[Fields]) -> tuple[bytes, float]:
    """The weight file, and the share of the held-out variance between options that it explains."""
    net: Fields = plan.model.from_bytes(plan.start)
    levels, held_out = plan.model.levels, batches[::_HELD_OUT]
    training = [batch for at, batch in enumerate(batches) if at % _HELD_OUT]
    passes, top_rate = _SCHEDULES[batches[0]["leads"].shape[1] > 2]
    improve = jax.jit(partial(learning.descend, partial(_loss, levels)))
    net["use"] = net["use"] * _slope(levels, net, held_out)
    moments, steps = learning.new_moments(net), passes * len(training)
    for step in range(steps):
        rate = top_rate * min(1 - step / steps, (step + 1) / 20)
        net, moments = improve(net, moments, training[step % len(training)], rate)
    net["use"] = net["use"] * _slope(levels, net, held_out)
    guessed, found = _compared(levels, net, held_out)
    explained = 1 - np.square(guessed - found).sum() / np.square(found).sum()
    return plan.model.coach.as_bytes(learning.clipped(net)), float(explained)


def _centred(values: Tensor, batch: Fields) -> Tensor:
    """Only the differences between a position's options matter, and they hold far less luck."""
    listed = np.arange(values.shape[1]) < batch["count"][:, None]
    mean = jnp.where(listed, values, 0).sum(axis=1, keepdims=True) / batch["count"][:, None]
    return jnp.where(listed, values - mean, 0)


def _guessed_and_found(levels: Levels, net: Fields, batch: Fields) -> tuple[Tensor, Tensor]:
    scores = learning.option_scores(learning.every_use(levels, net, batch), batch)
    return _centred(scores, batch), _centred(batch["leads"], batch)


def _compared(levels: Levels, net: Fields, batches: list[Fields]) -> tuple[Array, Array]:
    guessed, found = zip(
        *map(partial(jax.jit(partial(_guessed_and_found, levels)), net), batches), strict=True
    )
    return np.concatenate(guessed), np.concatenate(found)


def _slope(levels: Levels, net: Fields, batches: list[Fields]) -> np.float32:
    """The factor that makes the network's differences as large as the play-outs'."""
    guessed, found = _compared(levels, net, batches)
    return np.float32((guessed * found).sum() / np.square(guessed).sum())


def _loss(levels: Levels, net: Fields, batch: Fields) -> Tensor:
    return optax.l2_loss(*_guessed_and_found(levels, net, batch)).sum()
