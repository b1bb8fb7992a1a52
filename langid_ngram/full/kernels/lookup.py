# cython: infer_types=True
"""Look-ups in the model's hash tables and sorted records. Each is bounded, whatever the bytes."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    COMPARED_HALVES,
    HEAD,
    SEEN_SLOTS,
    SLOTS,
    Bytes,
    Fields,
    Halves,
    Keys,
    ModelRef,
    RecordsRef,
    Rows,
    TableRef,
    WordRef,
    WorkRef,
    bucket_of,
    class_of,
    fingerprint_of,
    is_answer,
    pairs_of,
    prefetch,
)
from cython.cimports.libc.stdint import uint16_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memset

# Where each slot's row number lies in its bucket. The bytes after the last are 0, for no row.
_NUMBER_PLACES = cython.declare(
    uint16_t[COMPARED_HALVES], [2 * SLOTS + 3 * min(n, SLOTS) for n in range(COMPARED_HALVES)]
)
_FEWEST_SEEN_SLOTS = cython.declare(cython.int, 1024)  # Few for a short text, to stay in the cache.


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _number_place(bucket: Bytes, key: uint64_t) -> uint16_t:
    """No branch, since nothing predicts the slot. A vector's least u16 takes one instruction."""
    wanted: uint16_t = fingerprint_of(key)
    place: uint16_t = 0xFFFF
    slot: cython.Py_ssize_t
    for slot in range(COMPARED_HALVES):
        is_other: uint16_t = -(cython.cast(Halves, bucket)[slot] != wanted)
        place = min(place, cython.cast(uint16_t, _NUMBER_PLACES[slot] | is_other))
    return min(place, cython.cast(uint16_t, 5 * SLOTS))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def find_slot(bucket: Bytes, key: uint64_t) -> cython.int:
    """The key's slot in its bucket, or -1."""
    slot: cython.int = (_number_place(bucket, key) - 2 * SLOTS) // 3
    return slot if slot < SLOTS else -1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _row(rows: Bytes, last_row: uint32_t, bucket: Bytes, key: uint64_t) -> Bytes:
    """The key's row, or the empty row 0."""
    number: uint32_t = 0
    memcpy(cython.address(number), bucket + _number_place(bucket, key), 4)
    return rows + 2 * cython.cast(cython.size_t, min(number & 0xFFFFFF, last_row))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def find_rows(table: TableRef, keys: Keys, count: cython.int, rows: Rows) -> cython.void:
    """The rows start to come from memory. `fetch_buckets` says why each step has its loop."""
    index: cython.Py_ssize_t
    for index in range(count):
        rows[index] = bucket_of(table, keys[index])
    for index in range(count):
        prefetch(rows[index])
    pool: Bytes = table.rows
    last_row: uint32_t = table.last_row
    for index in range(count):
        rows[index] = _row(pool, last_row, rows[index], keys[index])
    for index in range(count):
        prefetch(rows[index])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def look_up(model: ModelRef, work: WorkRef) -> cython.void:
    """Find each scanned word's row, and count a word only the first time that it comes."""
    fetch_buckets(work)
    find_word_rows(model, work)
    fetch_rows(work)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fetch_buckets(work: WorkRef) -> cython.void:
    """The processor waits while it finds a prefetch's page, and finds neighbours' together."""
    for index in range(work.word_count):
        prefetch(work.words[index].row)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fetch_rows(work: WorkRef) -> cython.void:
    for index in range(work.word_count):
        prefetch(work.words[index].row)
        prefetch(work.words[index].row + 2 * HEAD + 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def find_word_rows(model: ModelRef, work: WorkRef) -> cython.void:
    _mark_repeats(work)  # First, while the buckets are on their way.
    no_row: Bytes = model.no_row
    last_row: uint32_t = model.words[0].last_row
    word: WordRef
    for index in range(work.word_count):
        word = work.words + index
        word.row = _row(no_row, last_row, word.row, word.key)
    if model.has_non_candidates:
        fetch_rows(work)
        for index in range(work.word_count):
            word = work.words + index
            if not _lists_a_candidate(model, word.row):
                word.row = no_row


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _mark_repeats(work: WorkRef) -> cython.void:
    work.seen_serial += 1  # Entries with an older number count as free.
    if work.seen_serial == 0:
        memset(work.seen, 0, 8 * SEEN_SLOTS)
        work.seen_serial = 1
    serial: uint32_t = work.seen_serial
    slots: uint32_t = _FEWEST_SEEN_SLOTS
    while slots < min(16 * work.word_count, SEEN_SLOTS):
        slots *= 4
    for index in range(work.word_count):
        word: WordRef = work.words + index
        word.counted = word.weight & -_is_new(work.seen, slots - 1, serial, word.key)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_new(seen: Keys, last_slot: uint32_t, serial: uint32_t, key: uint64_t) -> cython.int:
    entry: uint64_t = key >> 32 << 32 | serial
    slot: uint32_t = key >> 20 & last_slot
    while (cython.cast(uint32_t, seen[slot]) == serial) & (seen[slot] != entry):
        slot = (slot + 1) & last_slot
    is_new: cython.int = seen[slot] != entry
    seen[slot] = entry
    return is_new


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _lists_a_candidate(model: ModelRef, row: Bytes) -> cython.bint:
    for index in range(row[0]):
        class_: uint32_t = class_of(model, pairs_of(row)[index])
        if is_answer(model, class_):
            return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def find_record(
    records: RecordsRef, width: cython.int, first: uint32_t, second: uint32_t
) -> Fields:
    """The record that starts with `first`, and with `second` too unless that is 0; or NULL."""
    low: cython.int = 0
    high: cython.int = records.count
    while low < high:
        middle: cython.int = (low + high) >> 1
        record: Fields = records.fields + middle * width
        if record[0] == first and (second == 0 or record[1] == second):
            return record
        if record[0] < first or (record[0] == first and record[1] < second):
            low = middle + 1
        else:
            high = middle
    return cython.NULL
