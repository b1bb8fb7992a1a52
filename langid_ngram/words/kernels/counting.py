# cython: language_level=3
"""Training's loops: numbering words, sorting n-grams and packing bits."""

from array import array
from typing import Any

import cython
from cython.cimports.langid_ngram.buffers import first_item
from cython.cimports.libc.string import memcmp, memcpy

from langid_ngram.words.symbols import END, FIRST_WORD, START

Buffer = Any  # A contiguous array of u32.


@cython.final
@cython.cclass
class Numbering:
    """Numbers words in the order in which they are met, after the reserved ones."""

    _text: bytearray  # Every word, followed by a line feed.
    _table: object  # Open addressing. A slot is a hash, a number, and a start in `_text`.
    _slots: cython.p_uint
    _mask: cython.size_t
    _count: cython.uint

    def __init__(self) -> None:
        self._text = bytearray(b"\n")
        self._resize(1 << 14)
        self._count = FIRST_WORD

    def words(self) -> list[str]:
        """The words from number FIRST_WORD on."""
        text: cython.p_char = self._text
        words = []
        start: cython.Py_ssize_t = 1
        end: cython.Py_ssize_t
        for end in range(1, len(self._text)):
            if text[end] == ord("\n"):
                words.append(text[start:end].decode("utf-8"))
                start = end + 1
        return words

    def encode(self, lines: bytes) -> bytes:
        """The words' numbers as u32, with START and END around each line that has any."""
        text: cython.p_uchar = lines
        length: cython.Py_ssize_t = len(lines)
        buffer = bytearray(4 * (length // 2 + 2 * lines.count(b"\n") + 3))
        out = cython.cast(cython.p_uint, first_item(buffer))
        start_id: cython.uint = START
        end_id: cython.uint = END
        size: cython.Py_ssize_t = 0
        line_start: cython.Py_ssize_t = 0
        index: cython.Py_ssize_t = 0
        while index <= length:  # The byte after the last is always 0.
            start: cython.Py_ssize_t = index
            digest: cython.ulonglong = 0
            while text[index] > ord(" "):
                digest = (digest + text[index]) * cython.cast(cython.ulonglong, 0x9E3779B97F4A7C15)
                index += 1
            if index > start:
                if size == line_start:
                    out[size] = start_id
                    size += 1
                out[size] = self._number(text + start, index - start, digest >> 32)
                size += 1
            if size > line_start and (index == length or text[index] == ord("\n")):
                out[size] = end_id
                size += 1
                line_start = size
            index += 1
        return bytes(memoryview(buffer)[: 4 * size])

    @cython.cfunc
    def _number(
        self, word: cython.p_uchar, size: cython.Py_ssize_t, digest: cython.uint
    ) -> cython.uint:
        known: cython.p_uchar = self._text
        used: cython.Py_ssize_t = len(self._text)
        place: cython.size_t = digest & self._mask
        slot: cython.p_uint = self._slots + 3 * place
        while slot[2]:
            if (
                slot[0] == digest
                and slot[2] + size < used
                and known[slot[2] + size] == ord("\n")
                and memcmp(known + slot[2], word, size) == 0
            ):
                return slot[1]
            place = (place + 1) & self._mask
            slot = self._slots + 3 * place
        slot[0], slot[1], slot[2] = digest, self._count, used
        self._text += word[:size]
        self._text.append(ord("\n"))
        self._count += 1
        if 2 * self._count > self._mask:
            self._resize(2 * (self._mask + 1))
        return self._count - 1

    @cython.cfunc
    def _resize(self, capacity: cython.size_t) -> None:
        table = array("I", [0]) * (3 * capacity)
        slots = cython.cast(cython.p_uint, first_item(table))
        old: cython.size_t
        for old in range(self._mask + 1 if self._count else 0):
            if self._slots[3 * old + 2]:
                place: cython.size_t = self._slots[3 * old] & (capacity - 1)
                while slots[3 * place + 2]:
                    place = (place + 1) & (capacity - 1)
                memcpy(slots + 3 * place, self._slots + 3 * old, 12)
        self._table, self._slots, self._mask = table, slots, capacity - 1


def sort_positions(
    ngram_at: Buffer, skipped: cython.uint, cursors: Buffer, positions: Buffer, out: Buffer
) -> None:
    """One pass of a counting sort: the position before each of `positions`, by its n-gram.

    The sort is stable. If `positions` were in the order of their n-grams, `out` is in the order
    of n-grams one word longer, so nothing is ever compared. `cursors` start at the place of each
    n-gram in `out`, and advance.
    """
    ngrams = cython.cast(cython.p_uint, first_item(ngram_at))
    places = cython.cast(cython.p_uint, first_item(cursors))
    source = cython.cast(cython.p_uint, first_item(positions))
    target = cython.cast(cython.p_uint, first_item(out))
    index: cython.Py_ssize_t
    for index in range(len(positions)):
        if source[index]:
            before: cython.uint = source[index] - 1
            ngram: cython.uint = ngrams[before]
            if ngram != skipped:
                target[places[ngram]] = before
                places[ngram] += 1


def group_positions(
    suffix_at: Buffer, positions: Buffer, bounds: Buffer, counts: Buffer, suffixes: Buffer
) -> int:
    """Find the distinct n-grams among sorted positions, and return how many there are.

    `bounds` come in as the end of each context's positions, and leave as the end of its n-grams.
    """
    shorter = cython.cast(cython.p_uint, first_item(suffix_at))
    source = cython.cast(cython.p_uint, first_item(positions))
    ends = cython.cast(cython.p_uint, first_item(bounds))
    tally = cython.cast(cython.p_uint, first_item(counts))
    found = cython.cast(cython.p_uint, first_item(suffixes))
    index: cython.Py_ssize_t
    context: cython.Py_ssize_t
    # A loop with no branches lets the processor overlap these cache misses.
    for index in range(len(positions)):
        found[index] = shorter[source[index] + 1]
    size: cython.Py_ssize_t = 0
    start: cython.Py_ssize_t = 0
    for context in range(len(bounds)):
        for index in range(start, ends[context]):
            if index > start and found[index] == found[size - 1]:
                tally[size - 1] += 1
            else:
                found[size], tally[size] = found[index], 1
                size += 1
        start, ends[context] = ends[context], size
    return size


def label_positions(ngram_at: Buffer, positions: Buffer, counts: Buffer) -> None:
    """Write each n-gram's number at the positions where it starts."""
    ngrams = cython.cast(cython.p_uint, first_item(ngram_at))
    source = cython.cast(cython.p_uint, first_item(positions))
    tally = cython.cast(cython.p_uint, first_item(counts))
    index: cython.Py_ssize_t = 0
    ngram: cython.uint
    for ngram in range(len(counts)):
        for _ in range(tally[ngram]):
            ngrams[source[index]] = ngram
            index += 1


def pack_bits(values: Buffer, bits: cython.uint, out: Buffer) -> None:
    """Write the low `bits` of each u32 in a row, lowest first. `out` has four bytes to spare."""
    source = cython.cast(cython.p_uint, first_item(values))
    target = cython.cast(cython.p_uint, first_item(out))
    waiting: cython.ulonglong = 0
    filled: cython.uint = 0
    index: cython.Py_ssize_t
    for index in range(len(values)):
        waiting |= cython.cast(cython.ulonglong, source[index]) << filled
        filled += bits
        target[0] = cython.cast(cython.uint, waiting)
        target += filled >> 5
        waiting >>= filled & 32
        filled &= 31
    target[0] = cython.cast(cython.uint, waiting)
