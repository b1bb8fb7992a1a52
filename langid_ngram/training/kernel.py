# cython: infer_types=True
"""Training's loops over words and keys. They call the same scanner and speller as detection."""

import cython
import numpy as np
from cython.cimports.langid_ngram.buffers import Buffers
from cython.cimports.langid_ngram.full.kernels.engine import Engine, return_work
from cython.cimports.langid_ngram.full.kernels.layout import (
    BUCKET_BYTES,
    COLUMNS,
    MOST_READ,
    SLOTS,
    WORD_EDGE,
    Keys,
    Letters,
    Spelling,
    Table,
    WordRef,
    WorkRef,
    bucket_of,
    fingerprint_of,
    minor_fingerprint_of,
    place_of,
    prefetch,
)
from cython.cimports.langid_ngram.full.kernels.lookup import find_slot
from cython.cimports.langid_ngram.full.kernels.scanner import read_letters, scan
from cython.cimports.langid_ngram.full.kernels.speller import hash_ngrams, ngram_key, spell_majors
from cython.cimports.langid_ngram.full.kernels.text import load_units
from cython.cimports.langid_ngram.items import I32s, U8s, U64s
from cython.cimports.libc.stdint import int16_t, int32_t, int64_t, uint64_t
from cython.cimports.libc.string import memcpy

from langid_ngram.training.arrays import Array

_KEYS_AHEAD = cython.declare(cython.int, 16)  # How early a bucket is fetched.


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
        held: Buffers = Buffers()
        keys = held.u64(self.keys, writable=True).at
        scripts = held.u8(self.scripts, writable=True).at
        offsets = held.i64(self.offsets, writable=True).at
        codes = held.u32(self.codes, writable=True).at
        numbers = held.i32(self._numbers, writable=True)
        found = np.empty((2, len(text)), np.int32)
        word_numbers = held.i32(found, writable=True).at
        lines = word_numbers + len(text)
        letters = cython.declare(Letters)
        model = cython.address(engine.model)
        alphabet = cython.address(model.alphabet)
        count: int64_t = 0
        line: int32_t = 0
        at: int64_t = 0
        work: WorkRef = engine.load(text, engine.hinted(None))
        load_units(cython.address(engine.model.alphabet), work)
        cursor: int64_t = 0
        while cursor < work.length:
            work.word_count = 0
            cursor = scan(model, work, cursor, min(cursor + MOST_READ // 4, work.length))
            for index in range(work.word_count):
                prefetch(numbers.at + _home(work.words[index].key, numbers.count))
            for index in range(work.word_count):
                word: WordRef = work.words + index
                slot: int64_t = _place(numbers, keys, word.key)
                if numbers.at[slot] < 0:
                    read_letters(alphabet, work, word.start, cython.address(letters))
                    start: int64_t = offsets[self.size]
                    memcpy(codes + start, letters.codes + 1, 4 * letters.count)
                    keys[self.size] = word.key
                    scripts[self.size] = word.script
                    numbers.at[slot] = self.size
                    self.size += 1
                    offsets[self.size] = start + letters.count
                while at < word.start:
                    line += text[at] == "\n"
                    at += 1
                word_numbers[count] = numbers.at[slot]
                lines[count] = line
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
        held: Buffers = Buffers()
        numbers, keys = held.i32(self._numbers, writable=True), held.u64(self.keys).at
        for number in range(self.size):
            numbers.at[_place(numbers, keys, keys[number])] = number

    def code_points(self, words: Array) -> Array:
        """The words' code points, with a space before, between and after them."""
        held: Buffers = Buffers()
        chosen = held.i32(words)
        offsets, codes = held.i64(self.offsets).at, held.u32(self.codes).at
        size: int64_t = 1
        for index in range(chosen.count):
            size += offsets[chosen.at[index] + 1] - offsets[chosen.at[index]] + 1
        points = np.full(size, WORD_EDGE, np.uint32)
        into = held.u32(points, writable=True).at
        size = 1
        for index in range(chosen.count):
            for at in range(offsets[chosen.at[index]], offsets[chosen.at[index] + 1]):
                into[size] = codes[at]
                size += 1
            size += 1
        return points

    def spellings(self, words: Array) -> list[str]:
        return self.code_points(words).tobytes().decode("utf-32-le").split(" ")[1:-1]

    def lengths(self, words: Array) -> Array:
        lengths: Array = self.offsets[words + 1] - self.offsets[words]
        return lengths

    def spelled_scores(self, engine: Engine, script: cython.int, words: Array) -> Array:
        """For each word, its log probability by each major class of its script, in tenths."""
        held: Buffers = Buffers()
        chosen = held.i32(words)
        offsets, codes = held.i64(self.offsets).at, held.u32(self.codes).at
        width: cython.int = engine.model.alphabet.scripts[script].major_count
        table = np.empty((chosen.count, width), np.int32)
        into = held.i32(table, writable=True).at
        scores = cython.declare(int16_t[COLUMNS])
        spelling = cython.declare(Spelling)
        letters = cython.declare(Letters)
        letters.script = script
        with cython.nogil:
            for index in range(chosen.count):
                start: int64_t = offsets[chosen.at[index]]
                letters.count = offsets[chosen.at[index] + 1] - start
                memcpy(letters.codes + 1, codes + start, 4 * letters.count)
                hash_ngrams(cython.address(letters), 1, letters.count + 1, cython.address(spelling))
                spell_majors(cython.address(engine.model), cython.address(spelling), scores)
                for column in range(width):
                    into[index * width + column] = scores[column]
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
def _place(numbers: I32s, keys: Keys, key: uint64_t) -> int64_t:
    slot: int64_t = _home(key, numbers.count)
    while numbers.at[slot] >= 0 and keys[numbers.at[slot]] != key:
        slot = slot + 1 if slot + 1 < numbers.count else 0
    return slot


def ngram_keys(script: cython.int, codes: Array) -> Array:
    """The key of each row of code points."""
    keys = np.empty(codes.shape[0], np.uint64)
    held: Buffers = Buffers()
    rows, into = held.u32(codes).at, held.u64(keys, writable=True)
    length: cython.int = codes.shape[1]
    for index in range(into.count):
        into.at[index] = ngram_key(script, rows + index * length, length)
    return keys


def minor_slots(keys: Array, bucket_count: cython.int) -> tuple[Array, Array]:
    """Each n-gram's bucket in a minor class's table, and its fingerprint there."""
    held: Buffers = Buffers()
    wanted = held.u64(keys)
    found = np.empty((2, wanted.count), np.int32)
    into = held.i32(found, writable=True).at
    for index in range(wanted.count):
        into[index] = place_of(wanted.at[index], bucket_count)
        into[wanted.count + index] = minor_fingerprint_of(wanted.at[index])
    return found[0], found[1]


def find_slots(buckets: Array, keys: Array) -> Array:
    """Each key's place, as bucket * SLOTS + slot, or -1."""
    held: Buffers = Buffers()
    table, wanted = held.u8(buckets), held.u64(keys)
    places = np.empty(wanted.count, np.int64)
    into = held.i64(places, writable=True).at
    for index in range(wanted.count):
        bucket: int64_t = _bucket(table, wanted, index)
        slot: cython.int = find_slot(table.at + bucket * BUCKET_BYTES, wanted.at[index])
        into[index] = bucket * SLOTS + slot if slot >= 0 else -1
    return places


def claim_slots(buckets: Array, keys: Array, displaceable: Array) -> Array:
    """Give each key in turn a free place in its bucket, else the last whose bit is `displaceable`.

    A key gets -1 if there is neither, or if the bucket could not tell it from an earlier one.
    """
    held: Buffers = Buffers()
    table, wanted = held.u8(buckets, writable=True), held.u64(keys)
    lesser = held.u16(displaceable, writable=True).at
    places = np.full(wanted.count, -1, np.int64)
    into = held.i64(places, writable=True).at
    for index in range(wanted.count):
        bucket: int64_t = _bucket(table, wanted, index)
        if find_slot(table.at + bucket * BUCKET_BYTES, wanted.at[index]) >= 0:
            continue
        fingerprints = cython.cast(cython.p_ushort, table.at + bucket * BUCKET_BYTES)
        slot: cython.int = 0
        while slot < SLOTS and fingerprints[slot]:
            slot += 1
        if slot == SLOTS:
            while slot >= 0 and not lesser[bucket] >> slot & 1:
                slot -= 1
        if slot >= 0:
            fingerprints[slot] = fingerprint_of(wanted.at[index])
            lesser[bucket] &= ~(1 << slot)
            into[index] = bucket * SLOTS + slot
    return places


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _bucket(buckets: U8s, keys: U64s, index: int64_t) -> int64_t:
    table = cython.declare(Table)
    table.buckets = buckets.at
    table.bucket_count = buckets.count // BUCKET_BYTES
    prefetch(bucket_of(cython.address(table), keys.at[min(index + _KEYS_AHEAD, keys.count - 1)]))
    return (bucket_of(cython.address(table), keys.at[index]) - table.buckets) // BUCKET_BYTES
