# cython: language_level=3
"""A model's words. They are numbered in sorted order, so those with one prefix form a range."""

import cython
from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.cpython.unicode import PyUnicode_DecodeUTF8
from cython.cimports.langid_ngram.buffers import first_item
from cython.cimports.libc.string import memcmp

from langid_ngram.words.symbols import FIRST_WORD, UNKNOWN

RECENT_BITS = cython.declare(cython.int, 15)
MULTIPLIER = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _mix(digest: cython.ulonglong, byte: cython.uchar) -> cython.ulonglong:
    return (digest ^ byte) * MULTIPLIER


@cython.final
@cython.cclass
class Vocabulary:
    """Reads the `words` and `word starts` sections. Raises ValueError if they cannot be such."""

    _sections: object
    _text: cython.p_char
    _text_size: cython.uint
    _starts: cython.p_uint
    _count: cython.uint
    _first: cython.uint
    _unknown: cython.uint
    # The 64-bit hashes and numbers of words lately found. They spare the file a hash table.
    _recent: bytes

    def __init__(self, text: memoryview, starts: memoryview) -> None:
        if not FIRST_WORD < starts.nbytes // 4 <= text.nbytes < 1 << 32:
            raise ValueError("its vocabulary is cut short")
        self._sections = text, starts
        self._text = cython.cast(cython.p_char, first_item(text))
        self._starts = cython.cast(cython.p_uint, first_item(starts))
        self._text_size, self._count = text.nbytes, starts.nbytes // 4 - 1
        self._first, self._unknown = FIRST_WORD, UNKNOWN
        self._recent = bytes(16 << RECENT_BITS)

    def __len__(self) -> int:
        return self._count

    def word(self, number: cython.uint) -> str:
        if number >= self._count:
            number = self._unknown
        size: cython.Py_ssize_t = self._size(number)
        start: cython.uint = self._starts[number] if size else 0
        word: str = PyUnicode_DecodeUTF8(self._text + start, size, "replace")
        return word

    def find(self, word: str) -> int:
        """A word's number, or UNKNOWN."""
        encoded: bytes = word.encode("utf-8", "replace")
        text: cython.p_uchar = encoded
        digest: cython.ulonglong = 0
        index: cython.Py_ssize_t
        for index in range(len(encoded)):
            digest = _mix(digest, text[index])
        return self._recall(digest, encoded, len(encoded))

    def starting_with(self, prefix: str) -> tuple[int, int]:
        """The range of the numbers of the words that start so."""
        if not prefix:
            return self._first, self._count
        # No byte of UTF-8 is as high as 0xFF.
        encoded: bytes = prefix.encode("utf-8", "replace") + b"\xff"
        return self._place(encoded, len(encoded) - 1), self._place(encoded, len(encoded))

    def encode(self, line: str) -> bytes:
        """The numbers, as u32, of the words between a line's spaces."""
        encoded: bytes = line.encode("utf-8", "replace")
        text: cython.p_uchar = encoded
        length: cython.Py_ssize_t = len(encoded)
        buffer: bytes = PyBytes_FromStringAndSize(cython.NULL, 2 * length + 4)
        out = cython.cast(cython.p_uint, cython.cast(cython.p_char, buffer))
        count: cython.Py_ssize_t = 0
        index: cython.Py_ssize_t = 0
        while index < length:
            start: cython.Py_ssize_t = index
            digest: cython.ulonglong = 0
            while text[index] > ord(" "):  # The byte after the last is always 0.
                digest = _mix(digest, text[index])
                index += 1
            if index > start:
                word = cython.cast(cython.p_char, text + start)
                out[count] = self._recall(digest, word, index - start)
                count += 1
            index += 1
        return buffer[: 4 * count]

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _recall(
        self, digest: cython.ulonglong, word: cython.p_char, size: cython.Py_ssize_t
    ) -> cython.uint:
        recent = cython.cast(cython.p_ulonglong, cython.cast(cython.p_char, self._recent))
        slot: cython.p_ulonglong = recent + 2 * (digest >> (64 - RECENT_BITS))
        if slot[0] != digest:
            slot[0], slot[1] = digest, self._find(word, size)
        return slot[1]

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _size(self, number: cython.uint) -> cython.Py_ssize_t:
        start: cython.uint = self._starts[number]
        end: cython.uint = self._starts[number + 1]
        return end - start - 1 if start < end <= self._text_size and end - start < 1024 else 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _compare(
        self, number: cython.uint, word: cython.p_char, size: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        own: cython.Py_ssize_t = self._size(number)
        start: cython.uint = self._starts[number] if own else 0
        return memcmp(self._text + start, word, min(own, size)) or own - size

    @cython.cfunc
    @cython.exceptval(check=False)
    def _place(self, word: cython.p_char, size: cython.Py_ssize_t) -> cython.uint:
        low: cython.uint = self._first
        high: cython.uint = self._count
        while low < high:
            middle: cython.uint = low + (high - low) // 2
            if self._compare(middle, word, size) < 0:
                low = middle + 1
            else:
                high = middle
        return low

    @cython.cfunc
    @cython.exceptval(check=False)
    def _find(self, word: cython.p_char, size: cython.Py_ssize_t) -> cython.uint:
        place: cython.uint = self._place(word, size)
        is_known: cython.bint = place < self._count and self._compare(place, word, size) == 0
        return place if is_known else self._unknown
