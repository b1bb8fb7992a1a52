"""Lays a word model out as the sections of a model file.

    settings          JSON: the order, the smoothing (null from ARPA), the tokenizer, and whether
                      words are folded
    words             UTF-8, each followed by a line feed: the reserved words, then the rest sorted
    word starts       u32: where each word starts, and where the last ends
    capitals          a byte for each word (see capitals.py)
    probabilities N   a column: log10 P(last word | context) of each n-gram of order N
    backoffs N        a column: log10 of each n-gram's weight as a context (below the top order)
    words N           a column: each n-gram's last word (a unigram's is its place)
    bounds N          a column: where each context's n-grams start, and where the last one's end
    shares            a column: log10 of each bigram's count over its first word's (not from ARPA)
    shares N          the same for a longer n-gram, over its context's (not in older models)
    spelling costs    65,536 bytes: -16 log10 P(byte | byte before) in an unknown word (if bundled)
    rare words        a Bloom filter of words that the vocabulary lacks (if bundled; see rare.py)
    peaks             a column: the highest of each 64 unigram probabilities

A column is a count (u64), a width in bits (u64), a base and a step (f64), then its integers with
no gaps, lowest bit first, then at least 8 spare bytes. The integer q of a logarithm stands for
base - q * step.
"""

import json
from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from langid_ngram.words.build.corpus import Corpus, Numbers
from langid_ngram.words.build.counts import Counts
from langid_ngram.words.build.estimation import Estimates, blocks
from langid_ngram.words.kernels.counting import pack_bits
from langid_ngram.words.kernels.trie import COLUMN_HEADER, COLUMN_PADDING
from langid_ngram.words.symbols import LOG_ZERO, PEAK_BLOCK, START

Sections = dict[str, bytes | memoryview]

EXACT = 2.0**-22  # As fine as the 32-bit floats of other toolkits.
_BLOCK = 1 << 16


def vocabulary_sections(corpus: Corpus, order: int, smoothing: str | None) -> Sections:
    # In pieces, because one emoji would make a whole string take four bytes a character.
    words = corpus.words
    pieces = ["\n".join(words[start : start + 4096]) + "\n" for start in range(0, len(words), 4096)]
    encoded = b"".join(map(str.encode, pieces))
    ends = np.flatnonzero(np.frombuffer(encoded, np.uint8) == ord("\n")) + 1
    tokenizer = asdict(corpus.tokenizer)
    if not tokenizer["drop_profanity"]:
        del tokenizer["drop_profanity"]  # The first release would not open a model with it.
    settings = {
        "order": order,
        "smoothing": smoothing,
        "tokenizer": tokenizer,
        "folded": not corpus.tokenizer.pretokenized or all(text == text.lower() for text in pieces),
    }
    return {
        "settings": json.dumps(settings).encode(),
        "words": encoded,
        "word starts": np.concatenate([[0], ends]).astype("<u4").tobytes(),
        "capitals": corpus.capitals,
    }


def count_shares(level: Counts) -> NDArray[np.float32]:
    """Each n-gram's count over its context's."""
    shares = np.empty(len(level.counts), np.float32)
    for block in blocks(level.bounds):
        counts = level.counts[block.ngrams]
        shares[block.ngrams] = counts / block.spread(block.total(counts))
    return shares


def ngram_sections(levels: list[Estimates], step: float = EXACT) -> Sections:
    """Pack the levels, emptying the list so that each array is freed once it is packed."""
    unigrams = levels[0].probabilities
    unigrams[START] = unigrams.min(initial=1, where=unigrams > 0)  # Zero would widen the column.
    peaks = np.maximum.reduceat(unigrams, np.arange(0, len(unigrams), PEAK_BLOCK))
    arrays: dict[str, NDArray[Any]] = {"peaks": peaks, "probabilities 1": unigrams}
    words = np.arange(len(levels.pop(0).suffixes), dtype=np.uint32)
    for order in range(2, len(levels) + 2):
        words = _last_words(levels[0].suffixes, words)
        arrays[f"backoffs {order - 1}"] = levels[0].backoffs
        arrays[f"bounds {order}"] = levels[0].bounds
        arrays[f"words {order}"] = words
        arrays[f"probabilities {order}"] = levels.pop(0).probabilities
    del unigrams, words
    return {
        name: integer_column(arrays.pop(name))
        if arrays[name].dtype == np.uint32
        else logarithm_column(arrays.pop(name), step)
        for name in list(arrays)
    }


def _last_words(suffixes: Numbers, shorter: Numbers) -> Numbers:
    """An n-gram ends as its suffix does. It overwrites the suffixes."""
    for start in range(0, len(suffixes), _BLOCK):
        suffixes[start : start + _BLOCK] = shorter.take(suffixes[start : start + _BLOCK])
    return suffixes


def logarithm_column(values: NDArray[np.float32], step: float) -> memoryview:
    """Round the values' logarithms to multiples of `step`. It overwrites the values."""
    floor = 10.0**LOG_ZERO
    highest = round(np.log10(max(float(values.max(initial=0)), floor)) / step)
    integers = values.view(np.uint32)
    for start in range(0, len(values), _BLOCK):
        logarithms = np.maximum(values[start : start + _BLOCK], floor, dtype=np.float64)
        np.log10(logarithms, out=logarithms)
        logarithms *= -1 / step
        logarithms += highest + 0.5
        integers[start : start + _BLOCK] = logarithms
    return integer_column(integers, highest * step, step)


def exact_column(logarithms: NDArray[np.float64]) -> memoryview:
    """For values that are logarithms already."""
    highest = float(logarithms.max(initial=0))
    return integer_column(
        np.round((highest - logarithms) / EXACT).astype(np.uint32), highest, EXACT
    )


def integer_column(integers: Numbers, base: float = 0, step: float = 0) -> memoryview:
    bits = max(int(integers.max(initial=0)).bit_length(), 1)
    size = COLUMN_HEADER.size + (len(integers) * bits + 7) // 8 + COLUMN_PADDING
    column = np.zeros(size, np.uint8).data
    COLUMN_HEADER.pack_into(column, 0, len(integers), bits, base, step)
    pack_bits(integers, bits, column[COLUMN_HEADER.size :])
    return column
