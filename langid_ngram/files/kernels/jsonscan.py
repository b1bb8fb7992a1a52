# cython: infer_types=True
"""Checks lines of JSON (RFC 8259, with Python's NaN and Infinity) and extracts one text field.

Parsing each record into objects would take longer than identifying its language, and writing it
again could alter it. Each `_skip` function returns where its value ends, or NULL if that is
malformed. None can pass a line break, so the one that ends every line is their bounds check.

A column's name is a path, such as `post.body`. Each value is skipped with the `path` that is left
to follow within it: NULL if the column is elsewhere, and the path's end if this is the column.
"""

from typing import Any

import cython
from cython.cimports.cpython.bytes import PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cython.cimports.langid_ngram.buffers import Buffers
from cython.cimports.langid_ngram.files.kernels.structures import (
    Bytes,
    Offsets,
    Scan,
    ScanRef,
    Space,
)
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcmp, memcpy, strchr, strncmp

DEEPEST = 500

_DEEPEST = cython.declare(cython.int, DEEPEST)
_ONES = cython.declare(uint64_t, 0x0101010101010101)


def scan_records(
    data: bytes, bounds: Any, column: bytes, taken: list[bytes], required: cython.bint
) -> tuple[list[int], bool, memoryview, list[memoryview]]:
    """Read the objects on the lines between `bounds`, passing over blank lines.

    A line is broken if it is malformed, has a key in `taken`, has an object in its `column`, or
    has no text there although that is `required`. Returns the indices of those lines; whether any
    record had text; the texts; and five columns: the texts' offsets, then each record's start,
    last value's end, end, and line's index.
    """
    held: Buffers = Buffers()
    bound = held.i64(bounds)
    lines: cython.Py_ssize_t = max(bound.count - 1, 0)
    source: Bytes = data
    for line in range(lines):
        if not 0 <= bound.at[line] < bound.at[line + 1] <= len(data):
            raise ValueError("the offsets do not fit the data")
        if not _ends_line(source[bound.at[line + 1] - 1]):
            raise ValueError("a line has no end")
    # No string grows as its escapes are undone. The 8 are for copying a word at a time.
    texts = PyBytes_FromStringAndSize(cython.NULL, len(data) + 8)
    table = PyBytes_FromStringAndSize(cython.NULL, 8 * (5 * lines + 1))
    names = b"".join([bytes([len(name)]) + name for name in taken])
    starts = cython.cast(Offsets, PyBytes_AS_STRING(table))
    cuts, ends, indices = starts + lines, starts + 2 * lines, starts + 3 * lines
    offsets = starts + 4 * lines
    path: Bytes = column
    scan = cython.declare(Scan)
    scan.limit, scan.out = source + len(data), cython.cast(Space, PyBytes_AS_STRING(texts))
    scan.path_end, scan.taken = path + len(column), names
    any_text: cython.bint = False
    count: int64_t = 0
    first_broken: int64_t = lines  # They are listed backwards, from the end of `indices`.
    offsets[0] = 0
    with cython.nogil:
        for line in range(lines):
            at: Bytes = _skip_space(source + bound.at[line])
            if _ends_line(at[0]):
                continue
            scan.text_size, scan.has_text, scan.is_null = 0, False, False
            is_object: cython.bint = at[0] == ord("{")
            at = _skip_object(cython.address(scan), at, 0, path) if is_object else cython.NULL
            is_missing: cython.bint = required and not (scan.has_text or scan.is_null)
            if not at or not _ends_line(_skip_space(at)[0]) or is_missing:
                first_broken -= 1
                indices[first_broken] = line
                continue
            any_text |= scan.has_text
            starts[count], ends[count], indices[count] = bound.at[line], bound.at[line + 1], line
            cuts[count] = scan.cut - source
            offsets[count + 1] = offsets[count] + scan.text_size
            scan.out += scan.text_size
            count += 1
    view = memoryview(table).cast("q")
    columns = [view[4 * lines :][: count + 1], *[view[n * lines :][:count] for n in range(4)]]
    broken = sorted(view[3 * lines + first_broken : 4 * lines])
    return broken, bool(any_text), memoryview(texts)[: offsets[count]], columns


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _ends_line(byte: cython.int) -> cython.bint:
    return byte == 10 or byte == 13


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _skip_space(at: Bytes) -> Bytes:
    while at[0] == 32 or at[0] == 9:
        at += 1
    return at


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _skip_object(scan: ScanRef, at: Bytes, depth: cython.int, path: Bytes) -> Bytes:
    text_before: int64_t = scan.text_size
    scan.cut = at + 1
    at = _skip_space(at + 1)
    if at[0] == ord("}"):
        return at + 1
    size = cython.declare(int64_t, 0)
    has_whole_name: cython.bint = False  # A key `a.b` goes before a key `a` that holds `b`.
    while at[0] == ord('"'):
        key: Space = scan.out + scan.text_size
        at = _skip_string(scan, at, key, cython.address(size))
        if not at or (depth == 0 and _is_taken(scan.taken, key, size)):
            break
        at = _skip_space(at)
        if at[0] != ord(":"):
            break
        at = _skip_space(at + 1)
        rest: Bytes = _follow(scan, path, key, size) if path else cython.NULL
        if rest and (rest == scan.path_end or not has_whole_name):
            has_whole_name = rest == scan.path_end
            scan.text_size = text_before  # Of two equal keys, the last counts.
        else:
            rest = cython.NULL
        at = _skip_value(scan, at, depth + 1, rest)
        if not at:
            break
        scan.cut = at
        at = _skip_space(at)
        if at[0] != ord(","):
            return at + 1 if at[0] == ord("}") else cython.NULL
        at = _skip_space(at + 1)
    return cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_taken(names: Bytes, key: Bytes, size: int64_t) -> cython.bint:
    while names[0]:
        if names[0] == size and memcmp(names + 1, key, size) == 0:
            return True
        names += names[0] + 1
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _follow(scan: ScanRef, path: Bytes, key: Bytes, size: int64_t) -> Bytes:
    """What is left of the path after this key, or NULL if it does not start with it."""
    if size > scan.path_end - path or memcmp(key, path, size) != 0:
        return cython.NULL
    rest: Bytes = path + size
    if rest == scan.path_end:
        return rest
    return rest + 1 if rest[0] == ord(".") and rest + 1 < scan.path_end else cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_text(scan: ScanRef, at: Bytes) -> Bytes:
    """The strings of an array are paragraphs. Their quotes leave room for the blank line."""
    size = cython.declare(int64_t, 0)
    if scan.text_size:
        memcpy(scan.out + scan.text_size, b"\n\n", 2)
        scan.text_size += 2
    at = _skip_string(scan, at, scan.out + scan.text_size, cython.address(size))
    scan.text_size += size
    return at


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _skip_value(scan: ScanRef, at: Bytes, depth: cython.int, path: Bytes) -> Bytes:
    """A number or a truth value in the column is in no language, but an object may hide one."""
    size = cython.declare(int64_t)
    is_column: cython.bint = path == scan.path_end
    if path:
        is_empty: cython.bint = at[0] == ord("[") and _skip_space(at + 1)[0] == ord("]")
        is_null: cython.bint = at[0] == ord("n") or is_empty
        scan.is_null |= is_null
        scan.has_text |= is_column and (is_null or at[0] == ord('"'))
    if at[0] == ord('"'):
        if is_column:
            return _add_text(scan, at)
        return _skip_string(scan, at, scan.out + scan.text_size, cython.address(size))
    if at[0] == ord("{"):
        if is_column or depth >= _DEEPEST:
            return cython.NULL
        return _skip_object(scan, at, depth, path)
    if at[0] == ord("["):
        return _skip_array(scan, at, depth, path) if depth < _DEEPEST else cython.NULL
    if _starts(at, b"null", 4) or _starts(at, b"true", 4):
        return at + 4
    if _starts(at, b"false", 5):
        return at + 5
    return at + 3 if _starts(at, b"NaN", 3) else _skip_number(at)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _starts(at: Bytes, word: cython.p_const_char, size: cython.int) -> cython.bint:
    return at[0] == word[0] and strncmp(cython.cast(cython.p_const_char, at), word, size) == 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _skip_array(scan: ScanRef, at: Bytes, depth: cython.int, path: Bytes) -> Bytes:
    at = _skip_space(at + 1)
    if at[0] == ord("]"):
        return at + 1
    while True:
        at = _skip_value(scan, at, depth + 1, path)
        if not at:
            return at
        at = _skip_space(at)
        if at[0] != ord(","):
            return at + 1 if at[0] == ord("]") else cython.NULL
        at = _skip_space(at + 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _skip_number(at: Bytes) -> Bytes:
    at += at[0] == ord("-")
    if _starts(at, b"Infinity", 8):
        return at + 8
    at = at + 1 if at[0] == ord("0") else _skip_digits(at)
    if at and at[0] == ord("."):
        at = _skip_digits(at + 1)
    if at and at[0] | 32 == ord("e"):
        at = _skip_digits(at + 1 + (at[1] == ord("+") or at[1] == ord("-")))
    return at


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _skip_digits(start: Bytes) -> Bytes:
    at = start
    while ord("0") <= at[0] <= ord("9"):
        at += 1
    return at if at > start else cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _skip_string(scan: ScanRef, at: Bytes, start: Space, size: Offsets) -> Bytes:
    """Also copy it to `start` as UTF-8, and give its `size` there."""
    out, limit = start, scan.limit
    word = cython.declare(uint64_t)
    at += 1
    while True:
        while at + 8 <= limit:
            memcpy(cython.address(word), at, 8)
            if _has_special_byte(word):
                break
            memcpy(out, at, 8)
            at, out = at + 8, out + 8
        while at[0] >= 32 and at[0] != ord('"') and at[0] != ord("\\"):
            out[0] = at[0]
            at, out = at + 1, out + 1
        if at[0] != ord("\\"):
            size[0] = out - start
            return at + 1 if at[0] == ord('"') else cython.NULL
        while at[0] == ord("\\"):
            code: cython.int = _escaped_code(at)
            if code < 0:
                return cython.NULL
            at += 6 if at[1] == ord("u") else 2
            if code >> 10 == 0xD800 >> 10 and at[0] == ord("\\"):
                low: cython.int = _escaped_code(at)
                if low >> 10 == 0xDC00 >> 10:
                    code = 0x10000 + ((code & 0x3FF) << 10 | low & 0x3FF)
                    at += 6
            out = _put_utf8(out, code)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _has_special_byte(word: uint64_t) -> cython.bint:
    """A quote, a backslash or a control: subtraction borrows from the top bit of such a byte."""
    quotes: uint64_t = word ^ _ONES * 0x22
    backslashes: uint64_t = word ^ _ONES * 0x5C
    borrows: uint64_t = (quotes - _ONES) | (backslashes - _ONES) | (word - _ONES * 32)
    return borrows & ~word & _ONES * 0x80 != 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _escaped_code(at: Bytes) -> cython.int:
    code: cython.int = 0
    if at[1] != ord("u"):
        letters: cython.p_const_char = b'"\\/bfnrt'
        meanings: cython.p_const_char = b'"\\/\b\f\n\r\t'
        found: cython.p_const_char = strchr(letters, at[1])
        return meanings[found - letters] if found and at[1] else -1
    for place in range(2, 6):
        byte: uint32_t = at[place]
        if (byte - 48 > 9) & ((byte | 32) - 97 > 5):
            return -1
        code = code << 4 | (byte & 15) + 9 * (byte >> 6)
    return code


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _put_utf8(out: Space, code: uint32_t) -> Space:
    if code < 0x80:
        out[0] = code
        return out + 1
    size: cython.int = 2 + (code >= 0x800) + (code >= 0x10000)
    for place in range(size - 1, 0, -1):
        out[place] = 0x80 | code & 0x3F
        code >>= 6
    out[0] = (0xF00 >> size) & 0xFF | code
    return out + size
