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

# A bucket is compared as three vectors of halves, of which only the first twelve are fingerprints.
# With just two, compilers unroll the loop before they think of vectors.
_SLOT_NUMBERS = cython.declare(
    uint16_t[COMPARED_HALVES], [*range(1, SLOTS + 1), *[0] * (COMPARED_HALVES - SLOTS)]
)
_FEWEST_SEEN_SLOTS = cython.declare(cython.int, 256)  # Few for a short text, to stay in the cache.


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _slot(bucket: Bytes, key: uint64_t) -> cython.int:
    # No branch: whether and where a word is listed cannot be predicted.
    wanted: uint16_t = fingerprint_of(key)
    number: uint16_t = 0
    for slot in range(COMPARED_HALVES):
        number |= _SLOT_NUMBERS[slot] & -(cython.cast(Halves, bucket)[slot] == wanted)
    return min(cython.cast(cython.int, number), SLOTS) - 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def find_slot(bucket: Bytes, key: uint64_t) -> cython.int:
    """The key's slot in its bucket, or -1."""
    return _slot(bucket, key)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _row(rows: Bytes, last_row: uint32_t, bucket: Bytes, key: uint64_t) -> Bytes:
    """The key's row, or the empty row 0. It starts to come from memory."""
    number: uint32_t = 0
    slot: cython.int = _slot(bucket, key)
    memcpy(cython.address(number), bucket + 2 * SLOTS + 3 * slot, 4)
    number &= cython.cast(uint32_t, ~slot >> 31) & 0xFFFFFF
    row: Bytes = rows + 2 * min(number, last_row)
    prefetch(row)
    prefetch(row + 2 * HEAD + 1)
    return row


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def find_rows(table: TableRef, keys: Keys, count: cython.int, rows: Rows) -> cython.void:
    for index in range(count):
        rows[index] = _row(table.rows, table.last_row, bucket_of(table, keys[index]), keys[index])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def look_up(model: ModelRef, work: WorkRef) -> cython.void:
    """Find each scanned word's row, and count a word only the first time that it comes."""
    work.seen_serial += 1  # Entries with an older number count as free.
    if work.seen_serial == 0:
        memset(work.seen, 0, 8 * SEEN_SLOTS)
        work.seen_serial = 1
    serial: uint32_t = work.seen_serial
    slots: uint32_t = _FEWEST_SEEN_SLOTS
    while slots < min(8 * work.word_count, SEEN_SLOTS):
        slots *= 4
    rows: Bytes = model.no_row
    last_row: uint32_t = model.words[0].last_row
    word: WordRef
    for index in range(work.word_count):
        word = work.words + index
        key: uint64_t = word.key
        word.row = _row(rows, last_row, word.row, key)
        word.counted = word.weight & -_is_new(work.seen, slots - 1, serial, key)
    if model.has_non_candidates:
        for index in range(work.word_count):
            word = work.words + index
            if not _lists_a_candidate(model, word.row):
                word.row = rows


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
