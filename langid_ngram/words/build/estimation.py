"""Turns counts into the probabilities and back-off weights of an ARPA model.

A smoothing is a rule for each order. It is given the n-grams of a few thousand contexts at a
time, so that its arrays stay in the cache and its formulas read as they do on paper.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from langid_ngram.words.build.corpus import Numbers
from langid_ngram.words.build.counts import Counts
from langid_ngram.words.symbols import START

Floats = NDArray[np.float64]

_BLOCK_CONTEXTS = 1 << 13


class Block:
    """Some contexts, and the n-grams that extend them."""

    def __init__(self, bounds: Numbers, first: int) -> None:
        sizes = np.diff(bounds)
        seen = np.flatnonzero(sizes)
        self.contexts = first + seen
        self.ngrams = slice(int(bounds[0]), int(bounds[-1]))
        self.sizes = sizes[seen]
        self._owners = np.repeat(np.arange(len(seen)), self.sizes)

    def total(self, values: NDArray[Any]) -> Floats:
        """From a value for each n-gram to their sum for each context."""
        return np.bincount(self._owners, values).astype(np.float64, copy=False)

    def spread(self, values: NDArray[Any]) -> Floats:
        """From a value for each context to the same for each of its n-grams."""
        return values.take(self._owners)


# From a block, its counts and its suffixes' probabilities, to its probabilities and back-offs.
Rule = Callable[[Block, Numbers, Floats], tuple[Floats, Floats]]


@dataclass
class Estimates:
    """The n-grams of one order, laid out as in `Counts`."""

    probabilities: NDArray[np.float32]
    backoffs: NDArray[np.float32]  # Of their contexts.
    suffixes: Numbers
    bounds: Numbers


def blocks(bounds: Numbers) -> Iterator[Block]:
    for first in range(0, len(bounds) - 1, _BLOCK_CONTEXTS):
        block = Block(bounds[first : first + _BLOCK_CONTEXTS + 1], first)
        if len(block.contexts):
            yield block


def estimate(levels: Sequence[Counts], rules: Sequence[Rule]) -> list[Estimates]:
    """Apply a rule to each order. To save memory, the probabilities overwrite the counts."""
    estimates: list[Estimates] = []
    for level, rule in zip(levels, rules, strict=True):
        probabilities = level.counts.view(np.float32)
        backoffs = np.ones(len(level.bounds) - 1, np.float32)
        for block in blocks(level.bounds):
            if estimates:
                lower = estimates[-1].probabilities.take(level.suffixes[block.ngrams])
            else:
                lower = uniform(len(probabilities))
            found = rule(block, level.counts[block.ngrams], lower.astype(np.float64))
            probabilities[block.ngrams], backoffs[block.contexts] = found
        estimates.append(Estimates(probabilities, backoffs, level.suffixes, level.bounds))
    return estimates


def uniform(size: int) -> NDArray[Any]:
    """What unigrams back off to: every word alike, but for START, which is never predicted."""
    return np.where(np.arange(size) == START, 0, 1 / (size - 1))


def leftover_weights(block: Block, kept: Floats, lower: Floats) -> Floats:
    """The back-offs that give the unseen words all that the seen ones leave (Katz's α)."""
    return np.maximum(1 - block.total(kept), 0) / np.maximum(1 - block.total(lower), 1e-9)
