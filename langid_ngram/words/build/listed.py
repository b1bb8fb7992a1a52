"""Brings the counts of word lists into a model."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

import numpy as np

from langid_ngram.words.build.corpus import Corpus, Numbers, number_corpus
from langid_ngram.words.build.estimation import Block, Floats, Rule
from langid_ngram.words.capitals import capitals_of
from langid_ngram.words.inputs.wordlist import WordList
from langid_ngram.words.symbols import END, FIRST_WORD, RESERVED, START, UNKNOWN
from langid_ngram.words.tokenizer import Tokenizer, split_words

_LIST_WEIGHT = 0.75
_SENTENCE_END = 0.05  # A list does not say how long sentences are.


class Listed:
    """The words of the lists among some passages. Each word of a phrase gets the phrase's count."""

    def __init__(self, exclude: Collection[str]) -> None:
        self.lists: list[WordList] = []
        self._exclude = exclude
        self._counts: dict[str, float] = {}
        self._capitals: dict[str, int] = {}  # Those of each word's commonest form.

    def set_aside(self, passages: Iterable[str]) -> Iterator[str]:
        """The passages that are running text."""
        for passage in passages:
            if isinstance(passage, WordList):
                self.lists.append(passage)
            else:
                yield passage

    def add_up(self, tokenizer: Tokenizer) -> list[str]:
        """The listed words, cleaned as a text's are."""
        return self.as_corpus(tokenizer).words[FIRST_WORD:] if self.lists else []

    def as_corpus(self, tokenizer: Tokenizer) -> Corpus:
        corpus = number_corpus(map(str, self.lists), tokenizer, exclude=self._exclude)
        tokenizer, forms = corpus.tokenizer, defaultdict[str, float](float)
        for listed in self.lists:
            for entry, count in zip(listed.split("\n"), listed.counts, strict=True):
                for form in split_words(tokenizer.spaced(entry)):
                    forms[form] += count
        for form in sorted(forms.keys() - RESERVED, key=lambda form: (forms[form], form)):
            word = form if tokenizer.pretokenized else tokenizer.fold(form)
            self._counts[word] = self._counts.get(word, 0) + forms[form]
            self._capitals[word] = 0 if word == form else capitals_of(form)
        return corpus

    def frequencies(self, corpus: Corpus) -> Floats:
        return np.array([self._counts.get(word, 0.0) for word in corpus.words])

    def capitals(self, corpus: Corpus) -> bytes:
        """As the corpus has each word, or else as the lists have it."""
        pairs = zip(corpus.words, corpus.capitals, strict=True)
        return bytes(own or self._capitals.get(word, 0) for word, own in pairs)


def by_frequency(frequencies: Floats) -> Rule:
    """Unigrams from lists alone. The unknown word is half as likely as the rarest listed."""

    def rule(block: Block, counts: Numbers, lower: Floats) -> tuple[Floats, Floats]:
        weights = frequencies / frequencies.max()
        weights[UNKNOWN], weights[START] = weights[weights > 0].min() / 2, 0
        weights *= (1 - _SENTENCE_END) / weights.sum()
        weights[END] = _SENTENCE_END
        return weights, np.ones(1)

    return rule


def mixed_with(rule: Rule, frequencies: Floats) -> Rule:
    """Give part of the words' probability to the lists, which know of far more text."""

    def mixed(block: Block, counts: Numbers, lower: Floats) -> tuple[Floats, Floats]:
        probabilities, backoffs = rule(block, counts, lower)
        words = probabilities[FIRST_WORD:]
        listed = frequencies[FIRST_WORD:] * words.sum() / frequencies.sum()
        words += _LIST_WEIGHT * (listed - words)
        return probabilities, backoffs

    return mixed
