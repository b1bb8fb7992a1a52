# cython: infer_types=True
"""Look-ups in the model's hash tables and sorted records. Each is bounded, whatever the bytes."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    COMPARED_HALVES,
    SLOTS,
    WORD_ROW,
    Bytes,
    Fields,
    Halves,
    Keys,
    RecordsRef,
    Rows,
    TableRef,
    bucket_of,
    fingerprint_of,
    prefetch,
)
from cython.cimports.libc.stdint import uint16_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcpy

# A bucket is compared as three vectors of halves, of which only the first twelve are fingerprints.
# With just two, compilers unroll the loop before they think of vectors.
_SLOT_NUMBERS = cython.declare(
    uint16_t[COMPARED_HALVES], [*range(1, SLOTS + 1), *[0] * (COMPARED_HALVES - SLOTS)]
)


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
@cython.nogil
@cython.exceptval(check=False)
def find_rows(table: TableRef, keys: Keys, count: cython.int, rows: Rows) -> cython.void:
    """Point at each key's row, or at the empty row 0, and start to fetch it."""
    number: uint32_t = 0
    index: cython.int
    for index in range(count):
        bucket: Bytes = bucket_of(table, keys[index])
        slot: cython.int = _slot(bucket, keys[index])
        memcpy(cython.address(number), bucket + 2 * SLOTS + 3 * slot, 4)
        number &= cython.cast(uint32_t, ~slot >> 31) & 0xFFFFFF
        rows[index] = table.rows + 2 * min(number, table.last_row)
        prefetch(rows[index])
        prefetch(rows[index] + 2 * WORD_ROW + 1)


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
