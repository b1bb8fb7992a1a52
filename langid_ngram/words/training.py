"""From sentences to a saved model."""

import os
import random
from collections.abc import Collection, Iterable, Sequence

import numpy as np

from langid_ngram.errors import InputError
from langid_ngram.files.blocks import peek
from langid_ngram.modelfile import WORDS, check_replaceable, write_model
from langid_ngram.words.build import smoothing as rules
from langid_ngram.words.build.corpus import Numbers, number_corpus
from langid_ngram.words.build.counts import Counts, count_ngrams
from langid_ngram.words.build.estimation import Rule, estimate
from langid_ngram.words.build.listed import Listed, by_frequency, mixed_with
from langid_ngram.words.model import WordModel
from langid_ngram.words.storage import (
    count_shares,
    logarithm_column,
    ngram_sections,
    vocabulary_sections,
)
from langid_ngram.words.symbols import HIGHEST_ORDER, START, Smoothing, shares_section
from langid_ngram.words.tokenizer import Tokenizer

_INTERPOLATIONS = (Smoothing.INTERPOLATION, Smoothing.GOOD_TURING_INTERPOLATION)
_MOST_HELD_OUT = 100_000  # Tokens: plenty for five weights.
_SHARE_STEP = 2.0**-12
_LONGER_SHARE_STEP = 2.0**-10  # Longer n-grams are many, and a share is off by 0.1% at most.


def train(
    sentences: Iterable[str],
    output: str | os.PathLike[str],
    *,
    order: int = 3,
    smoothing: Smoothing | str = Smoothing.KNESER_NEY,
    k: float = 1.0,
    tokenizer: Tokenizer | None = None,
    exclude: Collection[str] = (),
) -> WordModel:
    """Train on sentences (a string may hold several, one a line), and save the model.

    `k` is what add-k adds. The words of `exclude` are left out, and are not in the file.
    Lists of words with counts, as `read_corpus` gives them, alone make a model of order 1.
    """
    if not 1 <= order <= HIGHEST_ORDER:
        raise InputError(f"the order is from 1 to {HIGHEST_ORDER}, not {order}")
    if smoothing not in list(Smoothing):
        raise InputError(f"unknown smoothing {smoothing!r}: choose among {', '.join(Smoothing)}")
    if not 1e-9 <= k <= 1e9:
        raise InputError(f"k is a positive number such as 1 or 0.01, not {k}")
    check_replaceable(output, WORDS)
    listed, tokenizer = Listed(exclude), tokenizer or Tokenizer()
    first, texts = peek(
        listed.set_aside([sentences] if isinstance(sentences, str) else sentences), None
    )
    if only_lists := first is None and bool(listed.lists):
        corpus, order, smoothing = listed.as_corpus(tokenizer), 1, Smoothing.MAXIMUM_LIKELIHOOD
    else:
        corpus = number_corpus(texts, tokenizer, exclude=exclude, more_words=listed.add_up)
    frequencies = None
    if listed.lists:
        frequencies, corpus.capitals = listed.frequencies(corpus), listed.capitals(corpus)
    sections = vocabulary_sections(corpus, order, smoothing)
    tokens, size = corpus.tokens, len(corpus.words)
    del corpus  # Millions of words as Python strings would be a third of the peak memory.
    held_out = _held_out_positions(tokens) if smoothing in _INTERPOLATIONS else None
    levels = count_ngrams(tokens, size, order, held_out)
    del tokens
    levels[0].counts[START] = 0
    for n in range(2, order + 1):
        step = _SHARE_STEP if n == 2 else _LONGER_SHARE_STEP
        sections[shares_section(n)] = logarithm_column(count_shares(levels[n - 1]), step)
    chosen = _rules(Smoothing(smoothing), levels, k)
    if frequencies is not None:
        chosen[0] = by_frequency(frequencies) if only_lists else mixed_with(chosen[0], frequencies)
    estimates = estimate(levels, chosen)
    del levels
    write_model(output, WORDS, sections | ngram_sections(estimates))
    return WordModel(output)


def _rules(smoothing: Smoothing, levels: Sequence[Counts], k: float) -> list[Rule]:
    match smoothing:
        case Smoothing.KNESER_NEY:
            return rules.kneser_ney(levels)
        case Smoothing.MAXIMUM_LIKELIHOOD:
            return rules.maximum_likelihood(levels)
        case Smoothing.ADD_K:
            return rules.add_k(levels, k)
        case Smoothing.KATZ:
            return rules.katz(levels)
    return rules.interpolation(levels, good_turing=smoothing is not Smoothing.INTERPOLATION)


def _held_out_positions(tokens: Numbers) -> Numbers:
    """Those of a tenth of the sentences, or of fewer in a large corpus. Always the same ones."""
    bounds = np.append(np.flatnonzero(tokens == START), len(tokens))
    sentences = range(len(bounds) - 1)
    wanted = round(len(sentences) * min(0.1, _MOST_HELD_OUT / len(tokens)))
    chosen = random.Random(0).sample(sentences, wanted)
    spans = [np.arange(bounds[index], bounds[index + 1], dtype=np.uint32) for index in chosen]
    return np.concatenate([np.zeros(0, np.uint32), *spans])
