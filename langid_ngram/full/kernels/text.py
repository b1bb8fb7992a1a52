# cython: infer_types=True
"""Step 1: copy a text into a workspace as units, one for each character, and blank its markup."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    MARGIN,
    AlphabetRef,
    Bytes,
    Halves,
    Units,
    Work,
    WorkRef,
    prefetch,
    suspicion,
    unit_of,
)
from cython.cimports.langid_ngram.full.kernels.markup import blank_markup
from cython.cimports.libc.stdint import int64_t, uint32_t
from cython.cimports.libc.stdlib import calloc, free, malloc
from cython.cimports.libc.string import memset


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def new_work() -> WorkRef:
    return cython.cast(WorkRef, calloc(1, cython.sizeof(Work)))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def free_work(work: WorkRef) -> cython.void:
    if work:
        free(work.buffer)
        free(work)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _reserve(work: WorkRef, length: int64_t) -> cython.bint:
    if length >= work.capacity:
        free(work.buffer)
        work.capacity = length + 1024
        work.buffer = cython.cast(Units, malloc((work.capacity + 2 * MARGIN) * 4))
        if not work.buffer:
            work.capacity = 0
            return False
        memset(work.buffer, 0, MARGIN * 4)
        work.units = work.buffer + MARGIN
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _finish(alphabet: AlphabetRef, work: WorkRef, length: int64_t) -> cython.void:
    work.length = length
    units: Units = work.units
    memset(units + length, 0, MARGIN * 4)
    suspect: uint32_t = 0
    at: int64_t
    # A loop of its own, and in whole vectors, so that it takes a few instructions for four units.
    for at in range((length + 3) & ~3):
        suspect |= suspicion(units[at - 1], units[at])
    if suspect:
        blank_markup(alphabet, units, length)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def load_codes(
    alphabet: AlphabetRef, work: WorkRef, data: Bytes, width: cython.int, length: int64_t
) -> cython.bint:
    """Load the code points of a `str`, each `width` bytes. False means out of memory."""
    for line in range(1, 4):
        prefetch(data + 64 * line)
    if not _reserve(work, length):
        return False
    characters = alphabet.characters
    units: Units = work.units
    index: int64_t
    for index in range(length):  # The compiler makes one loop for each width.
        if width == 1:
            units[index] = unit_of(characters, data[index])
        elif width == 2:
            units[index] = unit_of(characters, cython.cast(Halves, data)[index])
        else:
            units[index] = unit_of(characters, cython.cast(Units, data)[index])
    _finish(alphabet, work, length)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def load_utf8(alphabet: AlphabetRef, work: WorkRef, data: Bytes, size: int64_t) -> cython.bint:
    """Load UTF-8 that the caller has validated. Other bytes give odd units, but are safe."""
    if not _reserve(work, size):
        return False
    characters = alphabet.characters
    units: Units = work.units
    length: int64_t = 0
    at: int64_t = 0
    while at < size:
        code: uint32_t = data[at]
        if code < 0xC0:
            at += 1
        elif code < 0xE0 and at + 1 < size:
            code = (code & 0x1F) << 6 | data[at + 1] & 0x3F
            at += 2
        elif code < 0xF0 and at + 2 < size:
            code = (code & 0x0F) << 12 | (data[at + 1] & 0x3F) << 6 | data[at + 2] & 0x3F
            at += 3
        elif at + 3 < size:
            code = (code & 0x07) << 18 | (data[at + 1] & 0x3F) << 12 | (data[at + 2] & 0x3F) << 6
            code = min(code | data[at + 3] & 0x3F, 0x10FFFF)
            at += 4
        else:
            break
        units[length] = unit_of(characters, code)
        length += 1
    _finish(alphabet, work, length)
    return True
