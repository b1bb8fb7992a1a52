"""Drops the n-grams that backing off predicts nearly as well (Seymore and Rosenfeld, 1996)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from langid_ngram.words.build.corpus import Numbers
from langid_ngram.words.build.estimation import Estimates, Floats, blocks, leftover_weights

Mask = NDArray[np.bool_]


def merits(levels: Sequence[Estimates], counts: Sequence[Numbers]) -> list[Floats]:
    """What each n-gram adds to the likelihood of unseen text, in nats. Every word is kept.

    An n-gram is worth at least as much as any longer one that needs it as context or suffix.
    """
    found = [np.full(len(counts[0]), np.inf)]
    for lower, level, count in zip(levels, levels[1:], counts[1:], strict=False):
        backed_off = level.backoffs[_contexts(level)] * lower.probabilities[level.suffixes]
        # Good-Turing: an n-gram recurs in new text about 0.8 times less than it was seen.
        found.append((count - 0.8) * np.log(level.probabilities / backed_off))
    for n in reversed(range(2, len(levels))):
        np.maximum.at(found[n - 1], _contexts(levels[n]), found[n])
        np.maximum.at(found[n - 1], levels[n].suffixes, found[n])
    return found


def prune(levels: Sequence[Estimates], kept: Sequence[Mask]) -> list[Estimates]:
    """A copy with only the kept n-grams, whose back-offs make each distribution sum to 1 again."""
    first = levels[0]
    pruned = [Estimates(first.probabilities.copy(), first.backoffs, first.suffixes, first.bounds)]
    for level, keep, keep_lower in zip(levels[1:], kept[1:], kept, strict=False):
        places = np.concatenate([[0], np.cumsum(keep)]).astype(np.uint32)
        bounds = places[level.bounds[np.append(keep_lower, True)]]
        suffixes = (np.cumsum(keep_lower) - 1).astype(np.uint32)[level.suffixes[keep]]
        probabilities = level.probabilities[keep]
        backoffs = np.ones(len(bounds) - 1, np.float32)
        for block in blocks(bounds):
            own = probabilities[block.ngrams].astype(np.float64)
            lower = pruned[-1].probabilities[suffixes[block.ngrams]].astype(np.float64)
            backoffs[block.contexts] = leftover_weights(block, own, lower)
        pruned.append(Estimates(probabilities, backoffs, suffixes, bounds))
    return pruned


def _contexts(level: Estimates) -> NDArray[np.intp]:
    return np.repeat(np.arange(len(level.bounds) - 1), np.diff(level.bounds))
