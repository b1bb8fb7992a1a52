"""Counts n-grams into a trie of sorted arrays, one level for each order."""

from dataclasses import dataclass

import numpy as np

from langid_ngram.words.build.corpus import Numbers
from langid_ngram.words.kernels.counting import group_positions, label_positions, sort_positions
from langid_ngram.words.symbols import END

NOWHERE = 0xFFFFFFFF


@dataclass
class Counts:
    """The n-grams of one order, sorted. Each is known by its place, and a unigram is its word.

    An n-gram's context is all its words but the last, and its suffix is all but the first.
    """

    counts: Numbers
    suffixes: Numbers
    bounds: Numbers  # The n-grams of context c are those from bounds[c] up to bounds[c + 1].
    watched: Numbers  # The n-gram that starts at each watched position, or NOWHERE.


def tally(numbers: Numbers, size: int) -> Numbers:
    """Like `bincount`, which would first copy the numbers to 64 bits."""
    counts = np.zeros(size, np.uint32)
    np.add.at(counts, numbers, np.uint32(1))
    return counts


def count_ngrams(
    tokens: Numbers, size: int, order: int, watch: Numbers | None = None
) -> list[Counts]:
    """Count the n-grams within sentences, in a vocabulary of `size`. It overwrites `tokens`."""
    watch = np.zeros(0, np.uint32) if watch is None else watch
    counts = tally(tokens, size)
    everything = np.array([0, size], np.uint32)
    levels = [Counts(counts, np.zeros(size, np.uint32), everything, tokens[watch])]
    ngram_at = tokens
    positions = np.arange(1, len(tokens) + 1, dtype=np.uint32)
    positions, _ = _sorted_by_ngram(ngram_at, NOWHERE, counts, positions)
    ends_sentence = np.arange(size) == END
    for n in range(2, order + 1):
        positions, bounds = _sorted_by_ngram(
            ngram_at, END if n == 2 else NOWHERE, np.where(ends_sentence, 0, counts), positions
        )
        # The pages past the last n-gram are given back by resizing.
        counts, suffixes = np.empty_like(positions), np.empty_like(positions)
        found = group_positions(ngram_at, positions, bounds[1:], counts, suffixes)
        counts.resize(found, refcheck=False)
        suffixes.resize(found, refcheck=False)
        if n < order or len(watch):
            ngram_at.fill(NOWHERE)
            label_positions(ngram_at, positions, counts)
            ends_sentence = ends_sentence[suffixes]
        levels.append(Counts(counts, suffixes, bounds, ngram_at[watch]))
    return levels


def _sorted_by_ngram(
    ngram_at: Numbers, skipped: int, counts: Numbers, positions: Numbers
) -> tuple[Numbers, Numbers]:
    """The position before each of `positions`, sorted, and the bounds of each n-gram's share."""
    bounds = np.zeros(len(counts) + 2, np.uint32)
    np.cumsum(counts, out=bounds[2:], dtype=np.uint32)
    del counts
    out = np.empty(bounds[-1], np.uint32)
    sort_positions(ngram_at, skipped, bounds[1:], positions, out)
    return out, bounds[:-1]
