"""Writes a model as ARPA text, which KenLM, SRILM and speech recognisers read."""

import os
from collections.abc import Iterator
from itertools import islice

from langid_ngram.errors import InputError
from langid_ngram.files.atomic import atomic_write
from langid_ngram.words.model import WordModel
from langid_ngram.words.symbols import LOG_ZERO, START
from langid_ngram.words.tables import Tables

_HEADING = "\\data\\"


def write_arpa(model: WordModel, path: str | os.PathLike[str]) -> None:
    if os.path.exists(path):
        with open(path, "rb") as existing:
            if not existing.read(100).lstrip().startswith(_HEADING.encode()):
                raise InputError(f"{os.fspath(path)} exists and is not ARPA: choose another output")
    lines = _lines(model.tables)
    with atomic_write(path) as stream:
        while text := "".join(islice(lines, 10_000)):
            stream.write(text.encode())


def _lines(tables: Tables) -> Iterator[str]:
    # KenLM loads no model without bigrams, so a unigram model declares that it has none.
    counts = [*tables.trie.counts(), 0][: max(tables.order, 2)]
    words = tables.all_words()
    yield _HEADING + "\n"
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
            yield number, f"{text} {words[word]}" if text else words[word], probability, backoff
