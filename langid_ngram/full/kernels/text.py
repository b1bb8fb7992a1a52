# cython: infer_types=True
"""Step 1: copy a text into a workspace as units, one for each character, and blank its markup."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    CHARACTERS,
    MARGIN,
    OCTET,
    PROSE,
    STRIDE,
    AlphabetRef,
    Bytes,
    Fields,
    Halves,
    Units,
    Work,
    WorkRef,
    prefetch,
    unit_of,
)
from cython.cimports.langid_ngram.full.kernels.markup.suspects import blank_markup
from cython.cimports.langid_ngram.full.kernels.markup.units import (
    is_sparse,
    may_be_sequence,
    may_be_sql,
    merged,
    next_suspect,
    twice,
)
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t
from cython.cimports.libc.stdlib import calloc, free, malloc
from cython.cimports.libc.string import memcpy, memset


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
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _reserve(work: WorkRef, length: int64_t) -> cython.bint:
    if length >= work.capacity:
        free(work.buffer)
        work.capacity = length + 1024
        work.buffer = cython.cast(Units, malloc((work.capacity + MARGIN + STRIDE) * 4))
        if not work.buffer:
            work.capacity = 0
            return False
        memset(work.buffer, 0, MARGIN * 4)
        work.units = work.buffer + MARGIN
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _finish(alphabet: AlphabetRef, work: WorkRef, length: int64_t) -> cython.void:
    """Most texts have no suspect and the shape of prose, and are left as they are."""
    work.length, work.remains = length, PROSE
    units: Units = work.units
    for quarter in range(4):  # Or GCC picks an instruction that is slow to start.
        memset(units + length + quarter * (STRIDE // 4), 0, STRIDE)
    suspect: int64_t = next_suspect(units, 0, length)
    if (
        suspect < length
        or is_sparse(units, length)
        or may_be_sequence(units, length)
        or may_be_sql(units)
    ):
        work.remains = blank_markup(alphabet, units, suspect, length)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy_run(
    characters: Fields, units: Units, data: Bytes, width: cython.int, count: int64_t
) -> cython.void:
    """A constant `width` and `count` leave four instructions a character, and no loop."""
    index: int64_t
    codes: Units = cython.cast(Units, data)
    if width == 1:
        for index in range(count):
            units[index] = unit_of(characters, data[index])
    elif width == 2:
        for index in range(count):
            units[index] = unit_of(characters, cython.cast(Halves, data)[index])
    elif count == OCTET and not merged(codes) & twice(cython.cast(uint32_t, -CHARACTERS)):
        for index in range(OCTET):  # All eight have an entry of their own, which saves a test each.
            units[index] = characters[codes[index]] ^ codes[index]
    else:
        for index in range(count):
            units[index] = unit_of(characters, codes[index])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy(
    characters: Fields, units: Units, data: Bytes, width: cython.int, length: int64_t
) -> cython.void:
    if length < OCTET:
        _copy_run(characters, units, data, width, length)
        return
    last: int64_t = length - OCTET
    at: int64_t = 0
    while at < last:
        _copy_run(characters, units + at, data + width * at, width, OCTET)
        at += OCTET
    # The last octet overlaps the one before, which is cheaper than a loop for what is left.
    _copy_run(characters, units + last, data + width * last, width, OCTET)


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
    if width == 1:
        _copy(alphabet.characters, work.units, data, 1, length)
    elif width == 2:
        _copy(alphabet.characters, work.units, data, 2, length)
    else:
        _copy(alphabet.characters, work.units, data, 4, length)
    _finish(alphabet, work, length)
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_ascii_octet(data: Bytes) -> cython.bint:
    octet: uint64_t = 0
    memcpy(cython.address(octet), data, OCTET)
    return not octet & cython.cast(uint64_t, 0x8080808080808080)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _decode(characters: Fields, unit: Units, data: Bytes) -> Bytes:
    """Write the unit of a character that has up to four bytes to read, and return its end."""
    lead: uint32_t = data[0]
    if lead < 0xC0:
        unit[0] = unit_of(characters, lead)
        return data + 1
    if lead < 0xE0:  # XOR takes out the bit that marks a following byte, with no mask for each.
        unit[0] = unit_of(characters, (lead << 6 ^ data[1] ^ 0x80) & 0x7FF)
        return data + 2
    code: uint32_t = ((lead << 6 ^ data[1]) << 6 ^ data[2] ^ 0x2080) & 0xFFFF
    if lead < 0xF0:
        unit[0] = unit_of(characters, code)
        return data + 3
    unit[0] = unit_of(characters, min(code << 6 | data[3] & 0x3F, 0x10FFFF))
    return data + 4


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def load_utf8(alphabet: AlphabetRef, work: WorkRef, data: Bytes, size: int64_t) -> cython.bint:
    """Load UTF-8 that the caller has validated. Other bytes give odd units, but are safe."""
    if not _reserve(work, size):
        return False
    characters = alphabet.characters
    unit: Units = work.units
    end: Bytes = data + size
    if size >= OCTET:
        last: Bytes = end - OCTET
        while data <= last:
            if _is_ascii_octet(data):
                _copy_run(characters, unit, data, 1, OCTET)
                data, unit = data + OCTET, unit + OCTET
                continue
            while data[0] < 0x80:
                unit[0] = unit_of(characters, data[0])
                data, unit = data + 1, unit + 1
            # A lone space between words of another alphabet is not worth a try at an octet.
            while data <= last and (data[0] >= 0x80 or data[1] >= 0x80):
                data, unit = _decode(characters, unit, data), unit + 1
    while data < end:
        if data[0] >= 0xC0 and end - data < 2 + (data[0] >= 0xE0) + (data[0] >= 0xF0):
            break
        data, unit = _decode(characters, unit, data), unit + 1
    _finish(alphabet, work, unit - work.units)
    return True
