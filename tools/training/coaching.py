"""Fits the coach's weights to play-outs, starting from the expert's own."""

from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import optax

from engine.games.canasta.bots.coach import POINTS_A_UNIT
from tools.fast.state import Array
from tools.training import learning, schedule
from tools.training.export import as_bytes, from_bytes
from tools.training.learning import Fields, Tensor
from tools.training.playouts import gather
from tools.training.schedule import Plan
from tools.training.selfplay import new_log

POSITIONS_A_ROUND = 1024
_HELD_OUT = 10  # one round in so many
_PASSES, _RATE = 5, 1.2e-2  # these explained the most of the held-out play-outs


def evidence(plan: Plan) -> list[Fields]:
    """A batch for each round."""
    experts = from_bytes(plan.start, plan.model)
    rng = np.random.default_rng(plan.seed)
    tables, batches = schedule.catalogue(plan.model, rng), []
    for _ in range(plan.rounds):
        log = new_log(POSITIONS_A_ROUND)
        leads = np.zeros(log["options"].shape[:2], np.float32)
        gather(tables, experts, log, leads, int(rng.integers(2**31)))
        batches.append(learning.fields(log) | {"leads": leads / POINTS_A_UNIT})
    return batches


def fit(plan: Plan, batches: list[Fields]) -> tuple[bytes, float]:
    """The weight file, and the share of the held-out variance between options that it explains."""
    network = from_bytes(plan.start, plan.model)
    held_out = batches[::_HELD_OUT]
    training = [batch for at, batch in enumerate(batches) if at % _HELD_OUT]
    net = learning.layers(network)
    net["use"] = net["use"] * _slope(net, held_out)
    moments, steps = learning.new_moments(net), _PASSES * len(training)
    for step in range(steps):
        rate = _RATE * min(1 - step / steps, (step + 1) / 20)
        net, moments = _improve(net, moments, training[step % len(training)], rate)
    net["use"] = net["use"] * _slope(net, held_out)
    for name, layer in learning.clipped(net).items():
        network[name][0] = layer
    guessed, found = _compared(net, held_out)
    explained = 1 - np.square(guessed - found).sum() / np.square(found).sum()
    return as_bytes(network, plan.model + "-coach"), float(explained)


def _centred(values: Tensor, batch: Fields) -> Tensor:
    """Only the differences between a position's options matter, and they hold far less luck."""
    listed = np.arange(values.shape[1]) < batch["count"][:, None]
    mean = jnp.where(listed, values, 0).sum(axis=1, keepdims=True) / batch["count"][:, None]
    return jnp.where(listed, values - mean, 0)


def _guessed_and_found(net: Fields, batch: Fields) -> tuple[Tensor, Tensor]:
    scores = learning.option_scores(learning.every_use(net, batch), batch)
    return _centred(scores, batch), _centred(batch["leads"], batch)


def _compared(net: Fields, batches: list[Fields]) -> tuple[Array, Array]:
    guessed, found = zip(*map(partial(jax.jit(_guessed_and_found), net), batches), strict=True)
    return np.concatenate(guessed), np.concatenate(found)


def _slope(net: Fields, batches: list[Fields]) -> np.float32:
    """The factor that makes the network's differences as large as the play-outs'."""
    guessed, found = _compared(net, batches)
    return np.float32((guessed * found).sum() / np.square(guessed).sum())


def _loss(net: Fields, batch: Fields) -> Tensor:
    return optax.l2_loss(*_guessed_and_found(net, batch)).sum()


_improve = jax.jit(partial(learning.descend, _loss))
