"""Builds the bundled models: pruned Kneser-Ney trigrams, with vocabularies from word lists."""

import os
import re
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from langid_ngram.corpus.folder import find_sources
from langid_ngram.corpus.source import Source
from langid_ngram.errors import InputError
from langid_ngram.modelfile import WORDS, write_model
from langid_ngram.words.build.corpus import Corpus, number_corpus
from langid_ngram.words.build.counts import count_ngrams
from langid_ngram.words.build.estimation import estimate
from langid_ngram.words.build.lexicon import BOOKS, Lexicon, build_lexicon, survey
from langid_ngram.words.build.listed import mixed_with
from langid_ngram.words.build.pruning import merits, prune
from langid_ngram.words.build.smoothing import kneser_ney
from langid_ngram.words.build.spellings import spelling_costs
from langid_ngram.words.languages import BUNDLED_LANGUAGES, bundled_path
from langid_ngram.words.rare import rare_section
from langid_ngram.words.sources import read_corpus
from langid_ngram.words.storage import (
    Sections,
    count_shares,
    logarithm_column,
    ngram_sections,
    vocabulary_sections,
)
from langid_ngram.words.symbols import START, Smoothing, shares_section
from langid_ngram.words.tokenizer import Tokenizer

MOST_BYTES = 18_000_000
_ORDER = 3
_STEP = 1 / 32  # Of log10: a probability is off by 4% at most, and takes a byte.
_CONTAINER_BYTES = 3500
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
    texts, surveys = {}, {}
    for language in BUNDLED_LANGUAGES:
        own = [source for source in sources if source.tag == language]
        texts[language] = _texts(source for source in own if source.kind == "text")
        if not texts[language]:
            raise InputError(f"{os.fspath(corpus_folder)} has no text in a folder {language}")
        lists = [source for source in own if source.kind != "text"]
        surveys[language] = survey(lists, texts[language], Tokenizer(language=language))
    for language, found in surveys.items():
        lexicon = build_lexicon(found, [other for other in surveys.values() if other is not found])
        sentences = list(dict.fromkeys(chain.from_iterable(texts[language].values())))
        sections = _sections(sentences, lexicon, Tokenizer(language=language))
        write_model(bundled_path(language, data_folder), WORDS, sections)


def _sections(sentences: Sequence[str], lexicon: Lexicon, tokenizer: Tokenizer) -> Sections:
    corpus = _standard_corpus(sentences, lexicon, tokenizer)
    levels = count_ngrams(corpus.tokens, len(corpus.words), _ORDER)
    levels[0].counts[START] = 0
    counts = [level.counts.copy() for level in levels]
    shares = {n: count_shares(levels[n - 1]) for n in range(2, _ORDER + 1)}
    rules = kneser_ney(levels)
    rules[0] = mixed_with(
        rules[0], np.array([lexicon.frequencies.get(word, 0) for word in corpus.words])
    )
    estimates = estimate(levels, rules)
    worth = merits(estimates, counts)
    vocabulary = vocabulary_sections(corpus, _ORDER, Smoothing.KNESER_NEY)
    # The text adds the names, numbers and marks that the lexicon left out.
    written = {word for sentence in sentences for word in tokenizer.line(sentence).split()}
    vocabulary["spelling costs"] = spelling_costs(written | lexicon.frequencies.keys())
    vocabulary["rare words"] = rare_section(lexicon.rare)

    def keeping(least: float) -> Sections:
        kept = [merit >= least for merit in worth]
        packed_shares = {
            shares_section(n): logarithm_column(own[kept[n - 1]], _STEP / 2)
            for n, own in shares.items()
        }
        return vocabulary | packed_shares | ngram_sections(prune(estimates, kept), _STEP)

    most_bytes = MOST_BYTES // len(BUNDLED_LANGUAGES)
    low, high = 0.0, 50.0
    for _ in range(16):
        middle = (low + high) / 2
        fits = sum(map(len, keeping(middle).values())) + _CONTAINER_BYTES <= most_bytes
        low, high = (low, middle) if fits else (middle, high)
    return keeping(high)


def _standard_corpus(sentences: Iterable[str], lexicon: Lexicon, tokenizer: Tokenizer) -> Corpus:
    def is_standard(sentence: str) -> bool:
        """Dialect, old spelling and typing errors show as unlisted words that are not names."""
        words = tokenizer.spaced(sentence).split()
        return all(word in lexicon.frequencies for word in words if word.islower())

    corpus = number_corpus(
        filter(is_standard, sentences), tokenizer, vocabulary=lexicon.frequencies
    )
    corpus.capitals = bytes(map(lexicon.capitals.get, corpus.words, corpus.capitals))
    return corpus


def _texts(sources: Iterable[Source]) -> dict[str, list[str]]:
    """The distinct sentences of each source."""
    texts: dict[str, dict[str, None]] = {}
    for source in sources:
        sentences = texts.setdefault(BOOKS if source.name.startswith(BOOKS) else source.name, {})
        for sentence in read_corpus([source.path]):
            # One that starts in lower case is a fragment, or has lost its punctuation too.
            if not sentence[:1].islower():
                sentences[_STOCK_NAMES.sub(_SOMEONE, sentence)] = None
    return {name: list(sentences) for name, sentences in texts.items()}
