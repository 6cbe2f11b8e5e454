"""A small network over word vectors. docs/assets/js/symptoms/network.js is its forward pass.

One half looks for telling runs of three words. The other weighs the text as a whole. Each half is
trained to answer alone, so their mean is an ensemble.
"""

from collections.abc import Iterator

import jax
import jax.numpy as jnp
import numpy as np
import optax

from symptoms.kernels import Kernels

Weights = dict[str, jax.Array]
TEACHER_WIDTH, WIDTH, RUNS, WHOLES = 320, 80, 192, 256
LENGTH, BATCH, VARIANTS, PASSES = 16, 128, 76_800, 3


def _logits(weights: Weights, words: jax.Array, rarity: jax.Array, keep: jax.Array) -> jax.Array:
    present = (rarity > 0)[..., None]
    words = words * present
    padded = jnp.pad(words, ((0, 0), (1, 1), (0, 0))) / 2
    windows = jnp.concatenate([padded[:, :-2], words, padded[:, 2:]], axis=-1)
    runs = jax.nn.relu(windows @ weights["runs"] + weights["runBias"]) * present
    runs = runs.max(1) + 0.3 * runs.sum(1) / jnp.sqrt(present.sum(1) + 1)
    whole = (words * rarity[..., None]).sum(1)
    whole *= jax.lax.rsqrt((whole**2).mean(-1, keepdims=True) + 1e-6)
    wholes = jax.nn.relu(whole @ weights["wholes"] + weights["wholeBias"])
    by_runs = (runs * keep[:, :RUNS]) @ weights["runVotes"]
    return jnp.stack([by_runs, (wholes * keep[:, RUNS:]) @ weights["wholeVotes"]])


def _variants(
    texts: list[list[int]], labels: np.ndarray, kernels: Kernels, random: np.random.Generator
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Batches of examples cropped, spliced and reworded, labelled in part by the kernel model."""
    classes = labels.argmax(1)
    peers = [np.flatnonzero(classes == each) for each in range(labels.shape[1])]
    synonyms = np.argpartition(-kernels.similarity, 6, axis=1)[:, :6]
    # Every failure is drawn equally often, however many phrasings it has. The last class is "none".
    shares = np.append(np.ones(len(peers) - 1), 2.5) / [len(each) for each in peers]
    draws = random.choice(len(texts), VARIANTS, p=shares[classes] / shares[classes].sum())
    for chosen in draws.reshape(-1, BATCH):
        batch = np.full((BATCH, LENGTH), -1)
        for row, at in enumerate(chosen):
            text = texts[at]
            if random.random() < 0.35:
                same = peers[classes[at]]
                other = texts[same[random.integers(len(same))]]
                text = text[: len(text) // 2 + 1] + other[len(other) // 2 :]
            start = random.integers(max(1, len(text) - LENGTH + 1))
            batch[row, : len(text)] = text[start : start + LENGTH]
        chance, present = random.random(batch.shape), batch >= 0
        reworded = synonyms[batch, random.integers(6, size=batch.shape)]
        batch = np.where(present & (chance < 0.15), reworded, batch)
        stray = random.integers(len(synonyms), size=batch.shape)
        batch = np.where(present & (chance > 0.96), stray, batch)
        batch[(chance > 0.86) & (chance <= 0.96)] = -1
        yield batch, (labels[chosen] + kernels.judge(batch)) / 2


def train_network(
    texts: list[list[int]],
    labels: np.ndarray,
    routes: np.ndarray,
    vectors: np.ndarray,
    kernels: Kernels,
) -> dict[str, np.ndarray]:
    """The trained weights, with one short vector per word under "vectors".

    `labels` has a row per text and `routes` a row per failure, each with a 1 where it belongs.
    """
    random = np.random.default_rng(0)
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, -TEACHER_WIDTH:]
    inputs = vectors @ axes * TEACHER_WIDTH**0.5

    def start(rows: int, columns: int, scale: float = 1) -> jax.Array:
        return jnp.array(random.normal(0, scale / rows**0.5, (rows, columns)), jnp.float32)

    weights = {
        "projection": start(TEACHER_WIDTH, WIDTH),
        "runs": start(3 * WIDTH, RUNS),
        "runBias": jnp.zeros(RUNS),
        "runVotes": start(RUNS, labels.shape[1], 0.1),
        "wholes": start(WIDTH, WHOLES),
        "wholeBias": jnp.zeros(WHOLES),
        "wholeVotes": start(WHOLES, labels.shape[1], 0.1),
    }
    batches = list(_variants(texts, labels, kernels, random))
    optimiser = optax.adamw(
        optax.cosine_decay_schedule(6e-3, PASSES * len(batches)), weight_decay=0.1
    )

    def loss(weights: Weights, *batch: jax.Array) -> jax.Array:
        words, rarity, keep, targets = batch
        log = jax.nn.log_softmax(_logits(weights, words @ weights["projection"], rarity, keep))
        by_route = (targets @ routes) * jnp.log(jnp.exp(log) @ routes + 1e-9)
        return -(targets * log).sum(-1).mean() - 0.5 * by_route.sum(-1).mean()

    @jax.jit
    def step(
        weights: Weights, state: optax.OptState, *batch: jax.Array
    ) -> tuple[Weights, optax.OptState]:
        updates, state = optimiser.update(jax.grad(loss)(weights, *batch), state, weights)
        return optax.apply_updates(weights, updates), state

    state = optimiser.init(weights)
    noise = random.normal(0, 0.45, (4 * BATCH, LENGTH, TEACHER_WIDTH)).astype(np.float32)
    for batch, targets in batches * PASSES:
        offset = random.integers(3 * BATCH)
        words = inputs[batch] + noise[offset : offset + BATCH]
        keep = (random.random((BATCH, RUNS + WHOLES)) > 0.25).astype(np.float32) / 0.75
        rarity = kernels.rarity[batch] * (batch >= 0)
        weights, state = step(weights, state, words, rarity, keep, targets)
    trained = {name: np.asarray(value) for name, value in weights.items()}
    trained["vectors"] = inputs @ trained.pop("projection")
    return trained
