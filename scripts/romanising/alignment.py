"""Find which Latin letters stand for each native letter, in pairs of a word and its spelling.

This is stochastic EM over monotone alignments: draw an alignment for each pair from the current
table of P(Latin chunk | native letter), and count the draws to get the next table.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from unidecode import unidecode

Pair = tuple[str, str]

_LONGEST_WORD, _LONGEST_SPELLING = 14, 20
# The first table prefers some lengths of chunk, from 0 letters to 4, and chunks that start as
# Unidecode's spelling of the letter does. Without that hint, chunks slip onto their neighbours.
_HINT_ODDS = 30
_LENGTH_PRIOR = np.array([0.3, 1, 0.6, 0.1, 0.01])
_ROUNDS = 8
_SMOOTHING = 1e-4


def align(pairs: Sequence[Pair]) -> list[tuple[str, list[str]]]:
    """Each word, with its spelling cut into a chunk for each letter. Long words are left out."""
    longest_chunk = len(_LENGTH_PRIOR) - 1
    pairs = [
        (word, latin)
        for word, latin in pairs
        if len(word) <= _LONGEST_WORD
        and len(latin) <= min(_LONGEST_SPELLING, longest_chunk * len(word))
    ]
    if not pairs:
        return []
    lattice = _Lattice(pairs)
    random = np.random.default_rng(0)
    table = first = lattice.first_table()
    for _ in range(_ROUNDS):
        ends, counts = lattice.draw(table, random)
        counts += _SMOOTHING * first
        table = counts / counts.sum(axis=1, keepdims=True)
    return [
        (word, [latin[cuts[at] : cuts[at + 1]] for at in range(len(word))])
        for (word, latin), cuts in zip(pairs, ends.tolist(), strict=True)
    ]


class _Lattice:
    """Every way to align every pair, as arrays with a row for each pair."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        words, spellings = zip(*pairs, strict=True)
        self._word_lengths = np.array([len(word) for word in words])
        self._spelling_lengths = np.array([len(latin) for latin in spellings])
        self._alphabet, self._letters = _numbered(_code_points(words, _LONGEST_WORD))
        # chunks[length, pair, end] numbers the chunk of that length which ends there.
        latin = _code_points(spellings, _LONGEST_SPELLING)
        codes = np.zeros((len(_LENGTH_PRIOR), len(pairs), _LONGEST_SPELLING + 1), np.int64)
        for length in range(1, len(_LENGTH_PRIOR)):
            codes[length, :, 1:] = codes[length - 1, :, :-1] * 256 + latin
        self._chunk_codes, self._chunks = _numbered(codes)

    def first_table(self) -> NDArray[np.float64]:
        chunks = [code.to_bytes(8).lstrip(b"\0").decode() for code in self._chunk_codes.tolist()]
        hints = np.array([unidecode(chr(letter))[:1].lower() for letter in self._alphabet])
        hinted = hints[:, None] == np.array([chunk[:1] for chunk in chunks])
        by_length = _LENGTH_PRIOR[[len(chunk) for chunk in chunks]]
        return np.where(hinted, _HINT_ODDS * by_length, by_length)

    def draw(
        self, table: NDArray[np.float64], random: np.random.Generator
    ) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """Where each letter's chunk starts in one alignment, and the count of each such match."""
        forward = self._forward(table)
        lengths = np.arange(len(_LENGTH_PRIOR))[:, None]
        cuts = np.tile(self._spelling_lengths[:, None], _LONGEST_WORD + 1)
        counts = np.zeros_like(table)
        for at in reversed(range(_LONGEST_WORD)):
            rows = np.flatnonzero(self._word_lengths > at)
            letters, ends = self._letters[rows, at], cuts[rows, at + 1]
            odds = forward[at, rows, ends - lengths] * table[letters, self._chunks[:, rows, ends]]
            running = np.cumsum(odds * (lengths <= ends), axis=0)
            drawn = (running <= random.random(len(rows)) * running[-1]).sum(axis=0)
            cuts[rows, at] = ends - drawn
            np.add.at(counts, (letters, self._chunks[drawn, rows, ends]), 1)
        return cuts, counts

    def _forward(self, table: NDArray[np.float64]) -> NDArray[np.float64]:
        """[letters, pair, end]: the chance that so many letters give the spelling up to `end`."""
        width = _LONGEST_SPELLING + 1
        forward = np.zeros((_LONGEST_WORD, len(self._letters), width))
        forward[0, :, 0] = 1
        for at in range(_LONGEST_WORD - 1):
            rows = np.flatnonzero(self._word_lengths > at + 1)
            before, letters = forward[at, rows], self._letters[rows, at, None]
            after = np.zeros_like(before)
            for length, chunks in enumerate(self._chunks):
                chances = table[letters, chunks[rows, length:]]
                after[:, length:] += before[:, : width - length] * chances
            forward[at + 1, rows] = after
        return forward


def _code_points(texts: Sequence[str], width: int) -> NDArray[np.int64]:
    return np.array(texts, f"U{width}").view(np.uint32).reshape(-1, width).astype(np.int64)


def _numbered(codes: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
    distinct, numbers = np.unique(codes, return_inverse=True)
    return distinct, numbers.reshape(codes.shape)
