"""Invented noise, which the model learns as more languages so that it can answer `und`."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

import numpy as np

from langid_ngram.corpus.source import Source
from langid_ngram.full.kernels.engine import Engine
from langid_ngram.full.results import NO_VARIETY
from langid_ngram.training.arrays import Array, tally
from langid_ngram.training.counting import Counts, scan_list
from langid_ngram.training.kernel import Vocabulary
from langid_ngram.training.lexicon import Lexicon
from langid_ngram.training.noise.mashing import mashing
from langid_ngram.training.noise.mojibake import mojibake

# A language with fewer words than this spells its unseen ones no better than mashing does.
_FEWEST_KNOWN_WORDS = 1000
_FEWEST_NOISE_WORDS = 100
_IMITATED_LANGUAGES, _IMITATED_WORDS = 5, 4000


def invented_noise(script: int, words: Sequence[str], weights: Sequence[float]) -> dict[str, str]:
    """A text for each kind of noise that comes from a script with these common words.

    A text may be empty, or in other scripts. The same arguments always give the same texts.
    """
    return {
        "mashing": mashing(script, words, weights),
        "mojibake": mojibake(script, words, weights),
    }


def count_noise(
    lexicons: Sequence[Lexicon], lists: Sequence[Source], vocabulary: Vocabulary, scanner: Engine
) -> list[Counts]:
    """Each kind of noise, invented or listed, in each script that knows its languages well."""
    found: defaultdict[str, list[tuple[Array, Array]]] = defaultdict(list)
    for source in lists:
        found[source.name].append(scan_list(source, vocabulary, scanner))
    sizes = {}
    for script, group in groupby(lexicons, attrgetter("script")):
        largest = sorted(group, key=attrgetter("distinct_words"), reverse=True)
        sizes[script] = largest[len(largest) // 2].distinct_words
        for kind, text in invented_noise(script, *_common_words(largest, vocabulary)).items():
            words = vocabulary.add(scanner, text)[0]
            found[kind].append((words, np.ones(len(words))))
    counted = []
    for kind, parts in found.items():
        words, weights = tally(*(np.concatenate(column) for column in zip(*parts, strict=True)))
        for script, size in sizes.items():
            own = vocabulary.scripts[words] == script
            if size >= _FEWEST_KNOWN_WORDS and own.sum() >= _FEWEST_NOISE_WORDS:
                shares = weights[own] / weights[own].sum()
                counted.append(Counts(kind, NO_VARIETY, script, words[own], shares, []))
    return counted


def _common_words(
    lexicons: Sequence[Lexicon], vocabulary: Vocabulary
) -> tuple[list[str], list[float]]:
    words, weights = [], []
    for lexicon in lexicons[:_IMITATED_LANGUAGES]:
        common = lexicon.commonest(_IMITATED_WORDS)
        words += vocabulary.spellings(lexicon.words[common])
        weights += lexicon.probabilities[common].tolist()
    return words, weights
