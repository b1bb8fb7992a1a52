"""A byte bigram model of how words are spelled, for the words that a bundled model lacks."""

from collections.abc import Iterable

import numpy as np

from langid_ngram.words.symbols import SPELLING_STEP

_PRIOR_BYTES = 50  # How much the frequencies of single bytes weigh in each row.


def spelling_costs(words: Iterable[str]) -> bytes:
    """The `spelling costs` section. A space stands for both edges of a word."""
    text = np.frombuffer(f" {' '.join(words)} ".encode("utf-8", "replace"), np.uint8)
    pairs = np.bincount(256 * text[:-1].astype(np.intp) + text[1:], minlength=256 * 256)
    counts = pairs.reshape(256, 256)
    singles = (counts.sum(axis=0) + 1) / (counts.sum() + 256)
    smoothed = counts + _PRIOR_BYTES * singles
    costs = -np.log10(smoothed / smoothed.sum(axis=1, keepdims=True))
    return bytes(np.minimum(np.round(costs / SPELLING_STEP), 255).astype(np.uint8))
