"""Proximal policy optimisation. JAX finds the gradients, and optax's Adam applies them."""

import os
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from engine.cards import FOUR, TWO
from engine.games.canasta.bots.features import CARD_LEVELS, TABLE_LEVELS
from engine.games.canasta.bots.network import POOL_BITS
from engine.games.canasta.bots.options import READ_PAIR, WHOLE_HAND
from tools.fast.state import Array
from tools.training.export import LARGEST_WEIGHT
from tools.training.model import LAYERS, LOWEST_SCORE
from tools.training.perception import CRITIC_CARD_LEVELS

Tensor = Any  # a JAX array, or a numpy one on its way to JAX
Fields = dict[str, Tensor]  # a network's layers, or the columns of a batch of decisions
Moments = Any  # what Adam remembers

_TRUST = 0.2  # how far an option's chance may move on one batch of games
_WILDEST_RATIO = 3  # a bad option that has grown this much likelier would swamp its batch
_READING_WEIGHT = 0.02
_PART = 64

# One thread: the batches are too small to share, and sums then add up in one order.
os.environ["PJRT_NPROC"] = "1"
jax.config.update("jax_platforms", "cpu")


def fields(records: Array) -> Fields:
    return {name: records[name] for name in records.dtype.names or ()}


def layers(network: Array) -> Fields:
    """Views of the first network in the array."""
    return {name: network[name][0] for name in LAYERS}


def _rows(features: Tensor, tops: tuple[int, ...]) -> Tensor:
    """1 for each row of weights that the features select, and 0 for the rest."""
    owner = np.repeat(np.arange(len(tops)), tops)
    level = np.concatenate([np.arange(1, top + 1) for top in tops])
    capped = jnp.minimum(features[:, : len(tops)], np.array(tops, np.float32))
    spread = capped @ np.eye(len(tops))[:, owner]  # quicker than `capped[:, owner]`
    return (spread == level).astype(np.float32)


def _active(net: Fields, batch: Fields, card_levels: tuple[int, ...]) -> Tensor:
    """`model.forward` for a whole batch: each card's numbers, after the feedback."""
    decisions, kinds, _ = batch["cards"].shape
    cards = batch["cards"].reshape(decisions * kinds, -1)  # one flat product is the quickest
    hidden = (_rows(cards, card_levels) @ net["card"]).reshape(decisions, kinds, -1)
    pooled = jax.nn.relu(hidden).sum(axis=1) / 2**POOL_BITS
    summary = _rows(batch["table"], TABLE_LEVELS) @ net["table"] + pooled @ net["pool"]
    return jax.nn.relu(hidden + (jax.nn.relu(summary) @ net["feedback"])[:, None])


def every_use(net: Fields, batch: Fields) -> Tensor:
    """The score of each use of each card, possible or not."""
    return _active(net, batch, CARD_LEVELS) @ net["use"].T


def option_scores(every: Tensor, batch: Fields) -> Tensor:
    options = batch["options"].astype(np.int32)
    return every[np.arange(len(every))[:, None], options[..., 0], options[..., 1]]


def log_chances(every: Tensor, batch: Fields) -> Tensor:
    """`model.chances` for a whole batch. The places past a decision's options get next to none."""
    scores = option_scores(every, batch)
    scores = jnp.where(np.arange(scores.shape[1]) < batch["count"][:, None], scores, -jnp.inf)
    highest = jax.lax.stop_gradient(scores.max(axis=1, keepdims=True))
    return jax.nn.log_softmax(jnp.maximum(scores - highest, LOWEST_SCORE))


def values(critic: Fields, batch: Fields) -> Tensor:
    return _active(critic, batch, CRITIC_CARD_LEVELS)[:, WHOLE_HAND] @ critic["use"][0]


def _actor_loss(actor: Fields, batch: Fields, curiosity: float) -> Tensor:
    every = every_use(actor, batch)
    logs = log_chances(every, batch)
    entropy = -(jnp.exp(logs) * logs).sum(axis=1)
    ratio = jnp.exp(logs[np.arange(len(logs)), batch["chosen"]]) / batch["chance"]
    trusted = jnp.where(
        batch["advantage"] > 0,
        jnp.minimum(ratio, 1 + _TRUST),
        jnp.clip(ratio, 1 - _TRUST, _WILDEST_RATIO),
    )
    gain = (batch["advantage"] * trusted + curiosity * entropy).sum()
    return _READING_WEIGHT * misreading(every, batch) - gain


def misreading(every: Tensor, batch: Fields) -> Tensor:
    """How badly the network guesses the next player's pairs, which it is shown only afterwards."""
    has_pair = batch["cards"][:, FOUR:TWO, len(CARD_LEVELS)] >= 2
    return optax.sigmoid_binary_cross_entropy(every[:, FOUR:TWO, READ_PAIR], has_pair).sum()


def _critic_loss(critic: Fields, batch: Fields) -> Tensor:
    return optax.l2_loss(values(critic, batch), batch["value"] + batch["advantage"]).sum()


def slope_of(loss: Callable[[Fields, Fields], Tensor], net: Fields, batch: Fields) -> Fields:
    """Summed over parts of the batch that fit the processor's cache, which halves the time."""

    def add(total: Fields, part: Fields) -> tuple[Fields, None]:
        return jax.tree.map(jnp.add, total, jax.grad(loss)(net, part)), None

    parts = {name: column.reshape(-1, _PART, *column.shape[1:]) for name, column in batch.items()}
    slope: Fields = jax.lax.scan(add, jax.tree.map(jnp.zeros_like, net), parts)[0]
    return slope


def clipped(net: Fields) -> Fields:
    return {name: layer.clip(-LARGEST_WEIGHT, LARGEST_WEIGHT) for name, layer in net.items()}


def _adam(rate: float) -> Any:
    return optax.adam(rate, b2=0.995, eps=1e-4)


def new_moments(net: Fields) -> Moments:
    return _adam(0).init(net)


def descend(
    loss: Callable[[Fields, Fields], Tensor],
    net: Fields,
    moments: Moments,
    batch: Fields,
    rate: float,
) -> tuple[Fields, Moments]:
    """One step, for weights that must fit a byte."""
    steps, moments = _adam(rate).update(slope_of(loss, net, batch), moments)
    return clipped(optax.apply_updates(net, steps)), moments


def _improve_actor(
    actor: Fields, moments: Moments, batch: Fields, rate: float, curiosity: float
) -> tuple[Fields, Moments]:
    return descend(lambda net, part: _actor_loss(net, part, curiosity), actor, moments, batch, rate)


def _improve_critic(
    critic: Fields, moments: Moments, batch: Fields, rate: float
) -> tuple[Fields, Moments]:
    steps, moments = _adam(rate).update(slope_of(_critic_loss, critic, batch), moments)
    return optax.apply_updates(critic, steps), moments


improve_actor = jax.jit(_improve_actor)
improve_critic = jax.jit(_improve_critic)
