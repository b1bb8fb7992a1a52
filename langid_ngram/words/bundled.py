"""Builds the bundled models: pruned Kneser-Ney trigrams, with vocabularies from word lists."""

import os
import re
from collections.abc import Iterator, Sequence

import numpy as np

from langid_ngram.corpus.folder import find_sources
from langid_ngram.corpus.source import Source
from langid_ngram.errors import InputError
from langid_ngram.modelfile import WORDS, write_model
from langid_ngram.words.build.corpus import Corpus, Numbers, number_corpus
from langid_ngram.words.build.counts import count_ngrams
from langid_ngram.words.build.estimation import Block, Floats, Rule, estimate
from langid_ngram.words.build.lexicon import Lexicon, build_lexicon
from langid_ngram.words.build.pruning import merits, prune
from langid_ngram.words.build.smoothing import kneser_ney
from langid_ngram.words.languages import BUNDLED_LANGUAGES
from langid_ngram.words.model import bundled_path
from langid_ngram.words.sources import read_corpus
from langid_ngram.words.storage import (
    Sections,
    bigram_shares,
    logarithm_column,
    ngram_sections,
    vocabulary_sections,
)
from langid_ngram.words.symbols import FIRST_WORD, START, Smoothing
from langid_ngram.words.tokenizer import Tokenizer

MOST_BYTES = 12_000_000
_ORDER = 3
_LIST_WEIGHT = 0.75
_STEP = 1 / 32  # Of log10: a probability is off by 4% at most, and takes a byte.
_CONTAINER_BYTES = 2000
# Pride and Prejudice is the test text of the benchmarks.
_HELD_OUT = re.compile(r"(?<!\d)1342(?!\d)")
# Tatoeba's two characters would otherwise be among the commonest words of every language.
_STOCK_NAMES = re.compile(r"\b(?:Tom|Mary)\b")
_SOMEONE = "Anonymousname"


def build_bundled(
    corpus_folder: str | os.PathLike[str], data_folder: str | os.PathLike[str]
) -> None:
    """Write `data_folder/words/<language>.model` from a training folder."""
    sources = [
        source for source in find_sources(corpus_folder) if not _HELD_OUT.search(source.name)
    ]
    for language in BUNDLED_LANGUAGES:
        own = [source for source in sources if source.tag == language]
        if not any(source.kind == "text" for source in own):
            raise InputError(f"{os.fspath(corpus_folder)} has no text in a folder {language}")
        sections = _sections(
            own, Tokenizer(language=language), MOST_BYTES // len(BUNDLED_LANGUAGES)
        )
        write_model(bundled_path(language, data_folder), WORDS, sections)


def _sections(sources: Sequence[Source], tokenizer: Tokenizer, most_bytes: int) -> Sections:
    corpus, lexicon = _read(sources, tokenizer)
    levels = count_ngrams(corpus.tokens, len(corpus.words), _ORDER)
    levels[0].counts[START] = 0
    counts, shares = [level.counts.copy() for level in levels], bigram_shares(levels[1])
    rules = kneser_ney(levels)
    rules[0] = _mixed(
        rules[0], np.array([lexicon.frequencies.get(word, 0) for word in corpus.words])
    )
    estimates = estimate(levels, rules)
    worth = merits(estimates, counts)
    vocabulary = vocabulary_sections(corpus, _ORDER, Smoothing.KNESER_NEY)

    def keeping(least: float) -> Sections:
        kept = [merit >= least for merit in worth]
        packed_shares = logarithm_column(shares[kept[1]], _STEP / 2)
        return (
            vocabulary | {"shares": packed_shares} | ngram_sections(prune(estimates, kept), _STEP)
        )

    low, high = 0.0, 50.0
    for _ in range(16):
        middle = (low + high) / 2
        fits = sum(map(len, keeping(middle).values())) + _CONTAINER_BYTES <= most_bytes
        low, high = (low, middle) if fits else (middle, high)
    return keeping(high)


def _read(sources: Sequence[Source], tokenizer: Tokenizer) -> tuple[Corpus, Lexicon]:
    sentences = list(dict.fromkeys(_sentences(sources)))
    lists = [source for source in sources if source.kind != "text"]
    lexicon = build_lexicon(lists, sentences, tokenizer)

    def is_standard(sentence: str) -> bool:
        """Dialect, old spelling and typing errors show as unlisted words that are not names."""
        words = tokenizer.spaced(sentence).split()
        return all(word in lexicon.frequencies for word in words if word.islower())

    corpus = number_corpus(
        filter(is_standard, sentences), tokenizer, vocabulary=lexicon.frequencies
    )
    corpus.capitals = bytes(map(lexicon.capitals.get, corpus.words, corpus.capitals))
    return corpus, lexicon


def _sentences(sources: Sequence[Source]) -> Iterator[str]:
    for source in sources:
        if source.kind == "text":
            for sentence in read_corpus([source.path]):
                # One that starts in lower case is a fragment, or has lost its punctuation too.
                if not sentence[:1].islower():
                    yield _STOCK_NAMES.sub(_SOMEONE, sentence)


def _mixed(rule: Rule, frequencies: Floats) -> Rule:
    """Give part of the words' probability to the lists, which know of far more text."""

    def mixed(block: Block, counts: Numbers, lower: Floats) -> tuple[Floats, Floats]:
        probabilities, backoffs = rule(block, counts, lower)
        words = probabilities[FIRST_WORD:]
        listed = frequencies[FIRST_WORD:] * words.sum() / frequencies.sum()
        words += _LIST_WEIGHT * (listed - words)
        return probabilities, backoffs

    return mixed
