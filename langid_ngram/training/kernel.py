# cython: infer_types=True
"""Training's loops over words and keys. They call the same scanner and speller as detection."""

import cython
import numpy as np
from cython.cimports.langid_ngram.full.kernels.engine import Engine, return_work
from cython.cimports.langid_ngram.full.kernels.layout import (
    BUCKET_BYTES,
    LANES,
    SLOTS,
    WORD_EDGE,
    Letters,
    Table,
    WordRef,
    WorkRef,
    bucket_of,
    fingerprint_of,
    prefetch,
)
from cython.cimports.langid_ngram.full.kernels.scanner import read_letters, scan_block
from cython.cimports.langid_ngram.full.kernels.speller import ngram_key, spell
from cython.cimports.langid_ngram.full.kernels.table import find_slot
from cython.cimports.libc.stdint import int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcpy

from langid_ngram.training.arrays import Array


@cython.cclass
class Vocabulary:
    """Numbers every distinct word, so that the rest of training works on arrays of numbers.

    Word `n` has `keys[n]`, `scripts[n]` and the code points `codes[offsets[n]:offsets[n + 1]]`.
    """

    size = cython.declare(int64_t, visibility="readonly")
    keys = cython.declare(object, visibility="readonly")
    scripts = cython.declare(object, visibility="readonly")
    offsets = cython.declare(object, visibility="readonly")
    codes = cython.declare(object, visibility="readonly")
    _numbers: object  # Open addressing; -1 is free.

    def __init__(self) -> None:
        self.size = 0
        self.keys = np.zeros(0, np.uint64)
        self.scripts = np.zeros(0, np.uint8)
        self.offsets = np.zeros(1, np.int64)
        self.codes = np.zeros(0, np.uint32)
        self._numbers = np.zeros(0, np.int32)

    def add(self, engine: Engine, text: str) -> tuple[Array, Array]:
        """The number of each word of the text, and the line that it is on."""
        self._reserve(len(text))
        keys: uint64_t[::1] = self.keys
        scripts: uint8_t[::1] = self.scripts
        offsets: int64_t[::1] = self.offsets
        codes: uint32_t[::1] = self.codes
        numbers: int32_t[::1] = self._numbers
        found = np.empty((2, len(text)), np.int32)
        columns: int32_t[:, ::1] = found
        letters = cython.declare(Letters)
        alphabet = cython.address(engine.model.alphabet)
        count: int64_t = 0
        line: int32_t = 0
        at: int64_t = 0
        work: WorkRef = engine.load(text)
        work.start = work.cursor = 0
        work.end = work.length
        while scan_block(alphabet, work, cython.address(engine.model.words)):
            for index in range(work.word_count):
                prefetch(cython.address(numbers[_home(work.words[index].key, numbers.shape[0])]))
            for index in range(work.word_count):
                word: WordRef = work.words + index
                slot: int64_t = _place(numbers, keys, word.key)
                if numbers[slot] < 0:
                    read_letters(alphabet, work, word.start, cython.address(letters))
                    start: int64_t = offsets[self.size]
                    memcpy(cython.address(codes[start]), letters.codes + 1, 4 * letters.count)
                    keys[self.size] = word.key
                    scripts[self.size] = word.script
                    numbers[slot] = self.size
                    self.size += 1
                    offsets[self.size] = start + letters.count
                while at < word.start:
                    line += text[at] == "\n"
                    at += 1
                columns[0, count] = numbers[slot]
                columns[1, count] = line
                count += 1
        return_work(work)
        return found[0, :count].copy(), found[1, :count].copy()

    def _reserve(self, characters: int64_t) -> None:
        """Make room for a text whose every character is a new word, or expands to three."""
        if self.offsets[self.size] + 3 * characters >= len(self.codes):
            self.codes = _grown(self.codes, self.offsets[self.size] * 3 // 2 + 3 * characters + 1)
        if self.size + characters < len(self.keys):
            return
        room = self.size * 3 // 2 + 2 * characters + 1
        self.keys = _grown(self.keys, room)
        self.scripts = _grown(self.scripts, room)
        self.offsets = _grown(self.offsets, room + 1)
        self._numbers = np.full(2 * room, -1, np.int32)
        numbers: int32_t[::1] = self._numbers
        keys: uint64_t[::1] = self.keys
        for number in range(self.size):
            numbers[_place(numbers, keys, keys[number])] = number

    def spell_out(self, words: int32_t[::1]) -> Array:
        """The words' code points, with a space before, between and after them."""
        offsets: int64_t[::1] = self.offsets
        codes: uint32_t[::1] = self.codes
        size: int64_t = 1
        for index in range(words.shape[0]):
            size += offsets[words[index] + 1] - offsets[words[index]] + 1
        spelled = np.full(size, WORD_EDGE, np.uint32)
        into: uint32_t[::1] = spelled
        size = 1
        for index in range(words.shape[0]):
            for at in range(offsets[words[index]], offsets[words[index] + 1]):
                into[size] = codes[at]
                size += 1
            size += 1
        return spelled

    def spelled_scores(self, engine: Engine, script: cython.int, words: int32_t[::1]) -> Array:
        """For each word, its log probability by each lane of its script, in tenths of a nat."""
        offsets: int64_t[::1] = self.offsets
        codes: uint32_t[::1] = self.codes
        first: cython.int = engine.model.alphabet.scripts[script].first_lane
        width: cython.int = engine.model.alphabet.scripts[script].lane_count
        table = np.empty((words.shape[0], width), np.int32)
        into: int32_t[:, ::1] = table
        scores = cython.declare(int32_t[LANES])
        letters = cython.declare(Letters)
        letters.script = script
        with cython.nogil:
            for index in range(words.shape[0]):
                start: int64_t = offsets[words[index]]
                letters.count = offsets[words[index] + 1] - start
                memcpy(letters.codes + 1, cython.address(codes[start]), 4 * letters.count)
                spell(
                    cython.address(engine.model),
                    cython.address(letters),
                    1,
                    letters.count + 1,
                    scores,
                )
                memcpy(cython.address(into[index, 0]), scores + first, 4 * width)
        return table


def _grown(array: Array, size: int) -> Array:
    grown = np.zeros(size, array.dtype)
    grown[: len(array)] = array
    return grown


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _home(key: uint64_t, size: uint64_t) -> int64_t:
    return (key >> 32) * size >> 32


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _place(numbers: int32_t[::1], keys: uint64_t[::1], key: uint64_t) -> int64_t:
    slot: int64_t = _home(key, numbers.shape[0])
    while numbers[slot] >= 0 and keys[numbers[slot]] != key:
        slot = slot + 1 if slot + 1 < numbers.shape[0] else 0
    return slot


def ngram_keys(script: cython.int, codes: uint32_t[:, ::1]) -> Array:
    """The key of each row of code points."""
    keys = np.empty(codes.shape[0], np.uint64)
    into: uint64_t[::1] = keys
    for index in range(codes.shape[0]):
        into[index] = ngram_key(script, cython.address(codes[index, 0]), codes.shape[1])
    return keys


def find_slots(buckets: uint8_t[:, ::1], keys: uint64_t[::1]) -> Array:
    """Each key's place, as bucket * SLOTS + slot, or -1."""
    places = np.empty(keys.shape[0], np.int64)
    into: int64_t[::1] = places
    for index in range(keys.shape[0]):
        bucket: int64_t = _bucket(buckets, keys, index)
        slot: cython.int = find_slot(cython.address(buckets[bucket, 0]), keys[index])
        into[index] = bucket * SLOTS + slot if slot >= 0 else -1
    return places


def claim_slots(
    buckets: uint8_t[:, ::1], keys: uint64_t[::1], displaceable: uint16_t[::1]
) -> Array:
    """Give each key in turn a free place in its bucket, else the last whose bit is `displaceable`.

    A key gets -1 if there is neither, or if the bucket could not tell it from an earlier one.
    """
    places = np.full(keys.shape[0], -1, np.int64)
    into: int64_t[::1] = places
    for index in range(keys.shape[0]):
        bucket: int64_t = _bucket(buckets, keys, index)
        if find_slot(cython.address(buckets[bucket, 0]), keys[index]) >= 0:
            continue
        fingerprints = cython.cast(cython.p_ushort, cython.address(buckets[bucket, 0]))
        slot: cython.int = 0
        while slot < SLOTS and fingerprints[slot]:
            slot += 1
        if slot == SLOTS:
            while slot >= 0 and not displaceable[bucket] >> slot & 1:
                slot -= 1
        if slot >= 0:
            fingerprints[slot] = fingerprint_of(keys[index])
            displaceable[bucket] &= ~(1 << slot)
            into[index] = bucket * SLOTS + slot
    return places


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _bucket(buckets: uint8_t[:, ::1], keys: uint64_t[::1], index: int64_t) -> int64_t:
    table = cython.declare(Table)
    table.buckets = cython.address(buckets[0, 0])
    table.bucket_count = buckets.shape[0]
    prefetch(bucket_of(cython.address(table), keys[min(index + 16, keys.shape[0] - 1)]))
    return (bucket_of(cython.address(table), keys[index]) - table.buckets) // BUCKET_BYTES
