# cython: infer_types=True
"""Step 1: copy a text into a workspace as units, one for each character, and blank its markup."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    CHARACTERS,
    MARGIN,
    OCTET,
    PROSE,
    STRIDE,
    UTF8,
    AlphabetRef,
    Bytes,
    Fields,
    Halves,
    Passage,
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
from cython.cimports.langid_ngram.full.kernels.passages import skip_characters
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
@cython.nogil
@cython.exceptval(check=False)
def open_text(work: WorkRef, passage: Passage) -> cython.bint:
    """Make room for a text, which must outlive its work. False means out of memory.

    UTF-8 is for the caller to validate: other bytes give odd units, but are safe. Its length
    counts bytes until it is read.
    """
    for line in range(6):
        prefetch(passage.data + 64 * line)
    length: int64_t = passage.length
    work.passage, work.length = passage, length
    work.is_loaded = work.is_out_of_memory = False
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
@cython.nogil
@cython.exceptval(check=False)
def load_units(alphabet: AlphabetRef, work: WorkRef) -> cython.void:
    """Load all of the opened text, unless that is done."""
    if not work.is_loaded:
        work.is_loaded = True
        _finish(alphabet, work, _load(alphabet.characters, work.units, work.passage))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def load_stride(alphabet: AlphabetRef, passage: Passage, data: Bytes, units: Units) -> cython.void:
    """Load STRIDE characters from `data` on, with their markup. The passage has them."""
    end: Bytes = skip_characters(passage, data, STRIDE)
    passage.data, passage.length = data, end - data if passage.width == UTF8 else STRIDE
    _load(alphabet.characters, units, passage)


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
def _load(characters: Fields, units: Units, passage: Passage) -> int64_t:
    """Returns the number of units."""
    if passage.width == UTF8:
        return _copy_utf8(characters, units, passage.data, passage.length)
    if passage.width == 1:
        _copy(characters, units, passage.data, 1, passage.length)
    elif passage.width == 2:
        _copy(characters, units, passage.data, 2, passage.length)
    else:
        _copy(characters, units, passage.data, 4, passage.length)
    return passage.length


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
def _copy_utf8(characters: Fields, units: Units, data: Bytes, size: int64_t) -> int64_t:
    unit: Units = units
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
    return unit - units
