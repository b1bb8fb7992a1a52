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
from langid_ngram.training.arrays import Array, places_in_runs, sum_by
from langid_ngram.training.kernel import minor_slots, ngram_keys

_UNSEEN = np.exp(-layout.UNSEEN_LETTER / layout.PER_NAT)
_MINOR_SLOTS = 2
_OFFERED_TO_A_BUCKET = 4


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
    counted = _Counted(codes, word_weights, script)
    everything = np.concatenate(counted.worth)
    least = np.partition(everything, -budget)[-budget] if budget < len(everything) else 0
    kept = [each > least for each in counted.worth]
    keys = counted.keys(kept)
    weights = counted.weights(kept, share)
    worth = everything[np.concatenate(kept)] / max(least, 1.0)
    useful = weights != 0
    return Ngrams(keys[useful], weights[useful], worth[useful].astype(np.float32))


def train_minor_table(
    codes: Array, word_weights: Array, script: int, share: float, bucket_count: int
) -> bytes:
    """The same model as a minor class's own table, of the n-grams that win a place in it."""
    counted = _Counted(codes, word_weights, script)
    worth = np.concatenate(counted.worth)
    offered = min(len(worth), _OFFERED_TO_A_BUCKET * bucket_count)
    is_offered = worth >= np.partition(worth, -offered)[-offered]
    starts = np.cumsum([len(each) for each in counted.worth])[:-1]
    buckets, fingerprints = minor_slots(counted.keys(np.split(is_offered, starts)), bucket_count)
    order = np.lexsort((-worth[is_offered], buckets))
    slots = np.empty(len(order), np.int64)
    slots[order] = places_in_runs(buckets[order])
    fits = is_offered.copy()
    fits[is_offered] = slots < _MINOR_SLOTS
    kept = np.split(fits, starts)
    for below, (keep, each) in zip(
        kept, list(zip(kept, counted.orders, strict=True))[1:], strict=False
    ):
        keep &= below[each.prefixes]  # A context carries the back-off weight of what follows it.
    placed = np.concatenate(kept)[is_offered]
    table = np.zeros((bucket_count, _MINOR_SLOTS, 2), np.uint8)
    table[buckets[placed], slots[placed], 0] = fingerprints[placed]
    table[buckets[placed], slots[placed], 1] = counted.weights(kept, share).view(np.uint8)
    return table.tobytes()


class _Counted:
    """Every n-gram of some words, and its worth. `kept` has a mask for each order."""

    def __init__(self, codes: Array, word_weights: Array, script: int) -> None:
        self._script = script
        self._alphabet = np.flatnonzero(np.bincount(codes)).astype(np.uint32)  # A space first.
        self._bits = len(self._alphabet).bit_length()
        symbols = np.searchsorted(self._alphabet, codes).astype(np.uint64) + 1
        self.orders = _count(symbols, word_weights, self._bits)
        self.worth = _worth(self.orders)

    def keys(self, kept: list[Array]) -> Array:
        parts = []
        for index, (order, keep) in enumerate(zip(self.orders, kept, strict=True)):
            shifts = np.arange(index, -1, -1, dtype=np.uint64) * np.uint64(self._bits)
            symbols = order.packed[keep, None] >> shifts & np.uint64(2**self._bits - 1)
            parts.append(ngram_keys(self._script, self._alphabet[symbols - 1]))
        return np.concatenate(parts)

    def weights(self, kept: list[Array], share: float) -> Array:
        probabilities, backoffs = _estimate(self.orders, kept)
        parts = []
        for index, (order, keep) in enumerate(zip(self.orders, kept, strict=True)):
            below = probabilities[index][order.suffixes] * backoffs[index][order.prefixes]
            weights = np.log(probabilities[index + 1] * backoffs[index + 1] / below)
            if index == 0:
                weights[0] += np.log(share)  # Every word has one end.
            parts.append(weights[keep])
        tenths: Array = np.clip(np.rint(np.concatenate(parts) * layout.PER_NAT), -127, 127)
        return tenths.astype(np.int8)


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
