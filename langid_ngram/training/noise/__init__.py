"""Invented noise, which the model learns as more languages so that it can answer `und`."""

from collections.abc import Sequence

import numpy as np

from langid_ngram.full.kernels import layout
from langid_ngram.full.kernels.engine import Engine
from langid_ngram.full.results import NO_VARIETY
from langid_ngram.training.counting import Counts
from langid_ngram.training.kernel import Vocabulary
from langid_ngram.training.noise.mashing import mashing
from langid_ngram.training.noise.mojibake import mojibake


def invented_noise(script: int, words: Sequence[str], weights: Sequence[float]) -> dict[str, str]:
    """A text for each kind of noise that comes from a script with these common words.

    A text may be empty, or in other scripts. The same arguments always give the same texts.
    """
    return {
        "mashing": mashing(script, words, weights),
        "mojibake": mojibake(script, words, weights),
    }


def count_mashing(scripts: Sequence[int], vocabulary: Vocabulary, scanner: Engine) -> list[Counts]:
    """Mashing in Latin and Cyrillic letters, if they are among the scripts."""
    counted = []
    for script in sorted({layout.LATIN, layout.CYRILLIC}.intersection(scripts)):
        text = invented_noise(script, [], [])["mashing"]
        words, counts = np.unique(vocabulary.add(scanner, text)[0], return_counts=True)
        counted.append(Counts("mashing", NO_VARIETY, script, words, counts / counts.sum(), []))
    return counted
