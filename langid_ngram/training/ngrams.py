"""One language's character n-gram model, as a weight for each n-gram.

The model is interpolated discounting (Ney, Essen and Kneser 1994), with a discount that grows as
a power of the count (Huang and Renals 2010). For a letter c after a context h, whose suffix is h':

    P(c|h) = (count(hc) - discount) / count(h) + backoff(h) P(c|h')

Each context is also the n-gram that ends a letter earlier. So a word's log probability is the sum,
over all its n-grams that the model keeps, of

    weight(hc) = log P(c|h) - log backoff(h) - log P(c|h') + log backoff(hc)
"""

from dataclasses import dataclass

import numpy as np

from langid_ngram.full.kernels import layout
from langid_ngram.training.arrays import Array, sum_by
from langid_ngram.training.kernel import ngram_keys

_UNSEEN = np.exp(-layout.UNSEEN_LETTER / layout.PER_NAT)


@dataclass(frozen=True)
class Ngrams:
    """The kept n-grams: their keys, weights in tenths of a nat, and worth beside other models'."""

    keys: Array
    weights: Array
    worth: Array


@dataclass
class _Order:
    """The n-grams of one length. Each has the place of its prefix and suffix in the order below."""

    packed: Array
    counts: Array
    prefixes: Array
    suffixes: Array


def train_ngrams(
    codes: Array, word_weights: Array, script: int, share: float, budget: int
) -> Ngrams:
    """Learn from words between spaces. `share` of the language's words are left to this model."""
    alphabet = np.flatnonzero(np.bincount(codes)).astype(np.uint32)  # The space comes first.
    bits = len(alphabet).bit_length()
    orders = _count(np.searchsorted(alphabet, codes).astype(np.uint64) + 1, word_weights, bits)
    worth = _worth(orders)
    everything = np.concatenate(worth)
    least = np.partition(everything, -budget)[-budget] if budget < len(everything) else 0
    kept = [each > least for each in worth]
    probabilities, backoffs = _estimate(orders, kept)
    parts = []
    for index, (order, keep) in enumerate(zip(orders, kept, strict=True)):
        below = probabilities[index][order.suffixes] * backoffs[index][order.prefixes]
        weights = np.log(probabilities[index + 1] * backoffs[index + 1] / below)[keep]
        if index == 0:
            weights[0] += np.log(share)  # Every word has one end.
        shifts = np.arange(index, -1, -1, dtype=np.uint64) * np.uint64(bits)
        letters = alphabet[(order.packed[keep, None] >> shifts & np.uint64(2**bits - 1)) - 1]
        tenths = np.clip(np.rint(weights * layout.PER_NAT), -127, 127).astype(np.int8)
        parts.append((ngram_keys(script, letters), tenths, worth[index][keep] / max(least, 1.0)))
    keys, tenths, scaled = (np.concatenate(column) for column in zip(*parts, strict=True))
    useful = tenths != 0
    return Ngrams(keys[useful], tenths[useful], scaled[useful].astype(np.float32))


def _count(symbols: Array, word_weights: Array, bits: int) -> list[_Order]:
    longest = min(layout.ORDER, 64 // bits)
    is_edge = symbols == 1
    packed = symbols
    for _ in range(longest - 1):
        packed = np.append(symbols[0], np.where(is_edge, 1, packed)[:-1] << bits | symbols[1:])
    # Whole numbers, so that the order of summing cannot change a bit of the model.
    weights = np.ceil(word_weights * 64).astype(np.int64)[np.cumsum(is_edge[:-1]) - 1]
    packed, counts = sum_by(packed[1:], weights)
    found = []
    for length in range(longest, 0, -1):
        whole = packed >> bits * (length - 1) != 0  # The others reach their word's start sooner.
        found.append((packed[whole], counts[whole] / 64))
        # Nearly Kneser-Ney: a shorter n-gram counts by how many letters it follows, not how often.
        damped = 64 * np.minimum(counts / 64, (counts / 64) ** 0.2)
        counts = np.where(whole, np.ceil(damped).astype(np.int64), counts)
        packed, counts = sum_by(packed & (1 << bits * (length - 1)) - 1, counts)
    orders = []
    below = np.zeros(1, np.uint64)
    for length, (packed, counts) in enumerate(reversed(found), 1):
        prefixes = np.searchsorted(below, packed >> bits)
        suffixes = np.searchsorted(below, packed & (1 << bits * (length - 1)) - 1)
        orders.append(_Order(packed, counts, prefixes, suffixes))
        below = packed
    return orders


def _estimate(orders: list[_Order], kept: list[Array]) -> tuple[list[Array], list[Array]]:
    """P and backoff for each order from 0 up. What is not kept goes to its context's backoff."""
    probabilities = [np.array([_UNSEEN])]
    backoffs: list[Array] = []
    for order, keep in zip(orders, kept, strict=True):
        contexts = len(probabilities[-1])
        discounts = 0.85 * np.minimum(order.counts, order.counts**0.55)
        own = keep * np.maximum(order.counts - discounts, 0)
        own /= np.bincount(order.prefixes, order.counts, contexts)[order.prefixes]
        backoff = 1 - np.bincount(order.prefixes, own, contexts)
        if not backoffs:
            backoff[0] = 1  # A letter never seen costs every language the same.
        backoffs.append(backoff)
        probabilities.append(own + backoff[order.prefixes] * probabilities[-1][order.suffixes])
    return probabilities, [*backoffs, np.ones(len(probabilities[-1]))]


def _worth(orders: list[_Order]) -> list[Array]:
    """How much likelihood each n-gram adds. None is worth less than one that is built on it."""
    probabilities, backoffs = _estimate(orders, [np.ones(len(order.counts)) for order in orders])
    worth = []
    for index, order in enumerate(orders):
        ratio = probabilities[index + 1] / probabilities[index][order.suffixes]
        worth.append(order.counts * np.log(ratio / backoffs[index][order.prefixes]))
    worth[0] = np.full(len(worth[0]), 1e9)
    for index in range(len(orders) - 1, 1, -1):
        np.maximum.at(worth[index - 1], orders[index].prefixes, worth[index])
        np.maximum.at(worth[index - 1], orders[index].suffixes, worth[index])
    return worth
