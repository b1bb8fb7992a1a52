"""Writes a model as ARPA text, which KenLM, SRILM and speech recognisers read."""

import os
from collections.abc import Iterator
from itertools import islice

from langid_ngram.errors import InputError
from langid_ngram.files.compression import write_file
from langid_ngram.files.locating import locate
from langid_ngram.files.places import STANDARD_OUT, Place
from langid_ngram.words.inputs.openings import ARPA_HEADING, is_arpa, peeked
from langid_ngram.words.model import WordModel
from langid_ngram.words.symbols import LOG_ZERO, START, UNKNOWN
from langid_ngram.words.tables import Tables

# ARPA cannot charge for the spelling of an unknown word, so each pays about what a name would.
_USUAL_SPELLING = -9.0


def write_arpa(model: WordModel, path: str | os.PathLike[str]) -> None:
    target = locate(path, STANDARD_OUT)
    if (
        isinstance(target, Place)
        and (status := target.status())
        and status.size
        and not is_arpa(peeked(target))
    ):
        raise InputError(f"{target} exists and is not ARPA: choose another output")
    lines = _lines(model.tables)
    write_file(target, iter(lambda: "".join(islice(lines, 10_000)).encode(), b""))


def _lines(tables: Tables) -> Iterator[str]:
    # KenLM loads no model without bigrams, so a unigram model declares that it has none.
    counts = [*tables.trie.counts(), 0][: max(tables.order, 2)]
    words = tables.all_words()
    yield ARPA_HEADING + "\n"
    yield from (f"ngram {order}={count}\n" for order, count in enumerate(counts, 1))
    for order in range(1, len(counts) + 1):
        yield f"\n\\{order}-grams:\n"
        for number, text, probability, backoff in _ngrams(tables, words, order):
            probability = LOG_ZERO if (order, number) == (1, START) else min(probability, 0)
            end = f"\t{backoff:.8g}\n" if order < len(counts) else "\n"
            yield f"{probability:.8g}\t{text}{end}"
    yield "\n\\end\\\n"


def _ngrams(
    tables: Tables, words: list[str], order: int
) -> Iterator[tuple[int, str, float, float]]:
    contexts = _ngrams(tables, words, order - 1) if order > 1 else [(0, "", 0.0, 0.0)]
    expected = 0
    for context, text, _, _ in contexts:
        for number, word, probability, backoff in tables.trie.extensions(order, context):
            if number != expected or word >= len(words):
                raise tables.file.damaged("its n-grams are out of order")
            expected += 1
            if word == UNKNOWN and tables.unknown_words:
                probability += _USUAL_SPELLING
            yield number, f"{text} {words[word]}" if text else words[word], probability, backoff
