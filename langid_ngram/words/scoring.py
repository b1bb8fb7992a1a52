# cython: annotation_typing=False, boundscheck=True, wraparound=True
"""The scores of sentences and documents."""

import math
from collections.abc import Iterable

from langid_ngram.words.sources import lines_of, sentences_of
from langid_ngram.words.symbols import UNKNOWN
from langid_ngram.words.tables import Tables
from langid_ngram.words.tokenizer import split_words

_LARGEST_EXPONENT = 300


def sentences_for(tables: Tables, text: str, wrapped: bool | None = None) -> Iterable[str]:
    """A text's sentences, cut as the model's corpus was."""
    return lines_of(text) if tables.tokenizer.pretokenized else sentences_of(text, wrapped)


def line_score(tables: Tables, line: str, numbers: bytes) -> float:
    """log10 of the probability of a tokenized sentence, whose words have these `numbers`."""
    score = tables.trie.score(numbers)
    return score + tables.unknown_words.score(line, numbers) if tables.unknown_words else score


def line_terms(tables: Tables, line: str, numbers: bytes) -> list[tuple[float, int]]:
    """The parts of `line_score`, each with the order of the n-gram that gave it."""
    terms: list[tuple[float, int]] = []
    tables.trie.score(numbers, terms)
    if tables.unknown_words and UNKNOWN in memoryview(numbers).cast("I"):
        for place, word in enumerate(split_words(line)):
            spelling = tables.unknown_words.score(word, numbers[4 * place : 4 * place + 4])
            terms[place] = terms[place][0] + spelling, terms[place][1]
    return terms


def document_perplexity(tables: Tables, text: str, wrapped: bool | None = None) -> float:
    total, count = 0.0, 0
    for sentence in sentences_for(tables, text, wrapped):
        line = tables.tokenizer.line(sentence)
        if numbers := tables.vocabulary.encode(line):
            total += line_score(tables, line, numbers)
            count += len(numbers) // 4 + 1
    return perplexity(total, count)


def perplexity(total: float, count: int) -> float:
    """From the sum of so many log10 probabilities. It is infinite for none."""
    if not count or -total / count > _LARGEST_EXPONENT:
        return math.inf
    return float(10.0 ** (-total / count))
