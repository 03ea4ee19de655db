"""Proximal policy optimisation. JAX finds the gradients, and optax's Adam applies them."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from engine.bots.network import POOL_BITS
from engine.bots.options import READ_PAIR, WHOLE_HAND
from engine.cards import FOUR, TWO
from tools.training.weights import (
    CRITIC_LEVELS,
    LARGEST_WEIGHT,
    LOWEST_SCORE,
    Array,
    Levels,
)

Tensor = Any  # a JAX array, or a numpy one on its way to JAX
Fields = dict[str, Tensor]  # a network's layers, or the columns of a batch of decisions
Moments = Any  # what Adam remembers

_CLIP = 0.2  # how far an option's chance may move on one batch of games
_LARGEST_RATIO = 3  # a bad option that has grown this much likelier would swamp its batch
_PAIR_LOSS_WEIGHT = 0.02
_LABEL_SMOOTHING = 0.15
_PART = 64

# One thread: the batches are too small to share, and sums then add up in one order.
os.environ["PJRT_NPROC"] = "1"
jax.config.update("jax_platforms", "cpu")


def fields(records: Array) -> Fields:
    """Return the columns of a record array by name."""
    return {name: records[name] for name in records.dtype.names or ()}


def _rows(features: Tensor, tops: tuple[int, ...]) -> Tensor:
    """One-hot encode the features: 1 for each row of weights that they select."""
    owner = np.repeat(np.arange(len(tops)), tops)
    level = np.concatenate([np.arange(1, top + 1) for top in tops])
    capped = jnp.minimum(features[:, : len(tops)], np.array(tops, np.float32))
    spread = capped @ np.eye(len(tops))[:, owner]  # quicker than `capped[:, owner]`
    return (spread == level).astype(np.float32)


def _active(net: Fields, batch: Fields, levels: Levels) -> Tensor:
    """Run the network on a batch, and return each card's activations after the feedback."""
    decisions, kinds, _ = batch["cards"].shape
    cards = batch["cards"].reshape(decisions * kinds, -1)  # one flat product is the quickest
    hidden = (_rows(cards, levels[0]) @ net["card"]).reshape(decisions, kinds, -1)
    pooled = jax.nn.relu(hidden).sum(axis=1) / 2**POOL_BITS
    summary = _rows(batch["table"], levels[1]) @ net["table"] + pooled @ net["pool"]
    return jax.nn.relu(hidden + (jax.nn.relu(summary) @ net["feedback"])[:, None])


def every_use(levels: Levels, net: Fields, batch: Fields) -> Tensor:
    """Return the score of each use of each card, legal or not."""
    return _active(net, batch, levels) @ net["use"].T


def option_scores(every: Tensor, batch: Fields) -> Tensor:
    """Pick the listed options' scores out of the result of `every_use`."""
    options = batch["options"].astype(np.int32)
    return every[np.arange(len(every))[:, None], options[..., 0], options[..., 1]]


def log_chances(every: Tensor, batch: Fields) -> Tensor:
    """Return each option's log probability. The padding after the options gets almost none."""
    scores = option_scores(every, batch)
    scores = jnp.where(np.arange(scores.shape[1]) < batch["count"][:, None], scores, -jnp.inf)
    highest = jax.lax.stop_gradient(scores.max(axis=1, keepdims=True))
    return jax.nn.log_softmax(jnp.maximum(scores - highest, LOWEST_SCORE))


def values(levels: Levels, critic: Fields, batch: Fields) -> Tensor:
    """Return the critic's value for each decision."""
    with_hidden_cards = levels[0] + CRITIC_LEVELS, levels[1]
    return _active(critic, batch, with_hidden_cards)[:, WHOLE_HAND] @ critic["use"][0]


def _actor_loss(levels: Levels, actor: Fields, batch: Fields, entropy_bonus: float) -> Tensor:
    every = every_use(levels, actor, batch)
    logs = log_chances(every, batch)
    entropy = -(jnp.exp(logs) * logs).sum(axis=1)
    ratio = jnp.exp(logs[np.arange(len(logs)), batch["chosen"]]) / batch["chance"]
    clipped_ratio = jnp.where(
        batch["advantage"] > 0,
        jnp.minimum(ratio, 1 + _CLIP),
        jnp.clip(ratio, 1 - _CLIP, _LARGEST_RATIO),
    )
    gain = (batch["advantage"] * clipped_ratio + entropy_bonus * entropy).sum()
    return _PAIR_LOSS_WEIGHT * _pair_loss(every, batch) - gain


def _imitation_loss(levels: Levels, actor: Fields, batch: Fields) -> Tensor:
    """Return the cross-entropy with `normal`'s choice, smoothed so self-play still explores."""
    logs = log_chances(every_use(levels, actor, batch), batch)
    listed = np.arange(logs.shape[1]) < batch["count"][:, None]
    taught = np.arange(logs.shape[1]) == batch["taught"][:, None]
    return -((taught + _LABEL_SMOOTHING * listed / batch["count"][:, None]) * logs).sum()


def _pair_loss(every: Tensor, batch: Fields) -> Tensor:
    """Return the loss of the side task: guessing which pairs the next player holds."""
    has_pair = batch["cards"][:, FOUR:TWO, -len(CRITIC_LEVELS)] >= 2
    return optax.sigmoid_binary_cross_entropy(every[:, FOUR:TWO, READ_PAIR], has_pair).sum()


def _critic_loss(levels: Levels, critic: Fields, batch: Fields) -> Tensor:
    return optax.l2_loss(values(levels, critic, batch), batch["value"] + batch["advantage"]).sum()


def in_parts(batch: Fields) -> Fields:
    """Split a batch into parts that fit the processor's cache, which halves the time."""
    return {name: column.reshape(-1, _PART, *column.shape[1:]) for name, column in batch.items()}


def _gradient(loss: Callable[[Fields, Fields], Tensor], net: Fields, batch: Fields) -> Fields:
    def add(total: Fields, part: Fields) -> tuple[Fields, None]:
        return jax.tree.map(jnp.add, total, jax.grad(loss)(net, part)), None

    gradient: Fields = jax.lax.scan(add, jax.tree.map(jnp.zeros_like, net), in_parts(batch))[0]
    return gradient


def clipped(net: Fields) -> Fields:
    """Return the network with each weight limited to what a byte can hold."""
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
    """Take one Adam step and clip the weights. Return the new network and moments."""
    steps, moments = _adam(rate).update(_gradient(loss, net, batch), moments)
    return clipped(optax.apply_updates(net, steps)), moments


def _improve_actor(
    levels: Levels,
    actor: Fields,
    moments: Moments,
    batch: Fields,
    rate: float,
    entropy_bonus: float,
) -> tuple[Fields, Moments]:
    return descend(
        partial(_actor_loss, levels, entropy_bonus=entropy_bonus), actor, moments, batch, rate
    )


def _imitate(
    levels: Levels, actor: Fields, moments: Moments, batch: Fields, rate: float
) -> tuple[Fields, Moments]:
    return descend(partial(_imitation_loss, levels), actor, moments, batch, rate)


def _improve_critic(
    levels: Levels, critic: Fields, moments: Moments, batch: Fields, rate: float
) -> tuple[Fields, Moments]:
    steps, moments = _adam(rate).update(
        _gradient(partial(_critic_loss, levels), critic, batch), moments
    )
    return optax.apply_updates(critic, steps), moments


improve_actor = jax.jit(_improve_actor, static_argnums=0)
improve_critic = jax.jit(_improve_critic, static_argnums=0)
imitate = jax.jit(_imitate, static_argnums=0)
