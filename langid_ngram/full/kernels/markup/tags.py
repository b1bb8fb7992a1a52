# cython: infer_types=True
"""HTML, XML and Markdown. What is not closed hides nothing after it."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    ASCII_LETTER,
    CODE_MASK,
    DIGIT,
    SPACE,
    AlphabetRef,
    Units,
    extend_hash,
    key_of,
    kind_of,
    unit_of,
)
from cython.cimports.langid_ngram.full.kernels.lookup import find_record
from cython.cimports.langid_ngram.full.kernels.markup.units import (
    INVISIBLE,
    char_of,
    fill,
    indent_end,
    is_alphanumeric,
    is_among,
    is_break,
    is_char,
    is_digit,
    is_letter,
    is_space,
    starts_with,
    word_end,
)
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t

_LONGEST_ENTITY = cython.declare(cython.int, 32)
_LONGEST_NAME = cython.declare(cython.int, 40)
_LONGEST_ESCAPED_TAG = cython.declare(cython.int, 200)
_LONGEST_INLINE_CODE = cython.declare(cython.int, 200)
_MOST_BARE_ATTRIBUTES = cython.declare(cython.int, 6)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def tag_end(alphabet: AlphabetRef, units: Units, start: int64_t, length: int64_t) -> int64_t:
    """Past a tag, and past the content of a script, a style or code; else `start`."""
    if starts_with(units + start, b"<![cdata["):
        return start + 9
    is_opening: cython.bint = char_of(units[start + 1]) not in "/!?|"
    name: int64_t = start + 2 - is_opening
    if not units[name] & ASCII_LETTER:
        return start
    limit: int64_t = length
    if units[start - 1] == INVISIBLE:  # It was "&lt;", and so the rest is escaped too.
        limit = min(start + _LONGEST_ESCAPED_TAG, length)
        _decode_tag(alphabet, units, name, limit)
    at: int64_t = name
    while is_alphanumeric(units[at]) or char_of(units[at]) in ":_.-|":
        at += 1
    size: int64_t = at - name
    is_whole: cython.bint = is_space(units[at]) or units[at] == INVISIBLE
    if size > _LONGEST_NAME or not (is_whole or char_of(units[at]) in "/>"):
        return start
    end: int64_t = _attributes_end(units, start, at, limit)
    has_content: cython.bint = is_char(units[end - 1], ">") and not is_char(units[end - 2], "/")
    has_content &= is_opening and end > start
    if has_content and is_among(units + name, size, b"code script style "):
        return _content_end(units, units + name, size, end, length)
    return end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _attributes_end(units: Units, start: int64_t, at: int64_t, length: int64_t) -> int64_t:
    """Words without values are prose, as in "<Bonjour à tous>" and "x<y and so n>0".

    A tag that breaks off ends with its last quoted value.
    """
    sure: int64_t = start
    is_declaration: cython.bint = char_of(units[start + 1]) in "!?"
    words: int64_t = 0
    values: int64_t = 0
    while at < length and not is_char(units[at], "<") and words - values <= _MOST_BARE_ATTRIBUTES:
        if starts_with(units + at, b"&lt;") or starts_with(units + at, b"&#"):
            break  # It may be the next "<", not yet decoded.
        if is_char(units[at], ">"):
            bare: int64_t = words - values
            if sure > start or is_declaration:
                return at + 1
            return at + 1 if bare <= (values > 0 or is_char(units[at - 1], "/")) else start
        if is_char(units[at], "="):
            values += 1
            at = indent_end(units, at + 1, length)
            if char_of(units[at]) not in "\"'":
                continue
        if char_of(units[at]) in "\"'" and (values or is_declaration):
            closed: int64_t = _value_end(units, at, length)
            if closed > at:
                at = sure = closed
                continue
        words += is_space(units[at - 1]) and (is_letter(units[at]) or is_digit(units[at]))
        at += 1
    return sure


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _value_end(units: Units, start: int64_t, length: int64_t) -> int64_t:
    """Past a quoted value, or `start` if its closing quote is missing."""
    holds_bracket: cython.bint = False
    at: int64_t
    for at in range(start + 1, length):
        if char_of(units[at]) == char_of(units[start]):
            # With a ">" inside, this may be a quote of the prose after the tag.
            after: Units = units + indent_end(units, at + 1, length)
            if holds_bracket and char_of(after[0]) not in "/>":
                return at + 1 if char_of(after[word_end(after, 0)]) in "=>" else start
            return at + 1
        if is_char(units[at], "<"):
            break
        holds_bracket |= is_char(units[at], ">")
    return start


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _content_end(
    units: Units, name: Units, size: int64_t, start: int64_t, length: int64_t
) -> int64_t:
    """Past the closing tag, if it comes before the next opening one of that name; else `start`."""
    at: int64_t
    for at in range(start, length):
        if char_of(units[at]) in "<;":  # The latter may end "&lt;".
            closes: cython.bint = is_char(units[at + 1], "/")
            other: Units = units + at + 1 + closes
            same: int64_t = 0
            while same < size and char_of(other[same]) == char_of(name[same]):
                same += 1
            if same == size and not is_alphanumeric(other[size]):
                # "Put <code> before it and </code> after it" only speaks of the tags.
                is_mention: cython.bint = is_char(units[start], " ") and is_char(units[at - 1], " ")
                if not closes or (is_mention and is_char(name[0], "c")):
                    return start
                return at + 2 + size + is_char(other[size], ">")
    return start


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def comment_end(units: Units, start: int64_t, length: int64_t) -> int64_t:
    """Past a comment, or `start` if nothing closes it."""
    at: int64_t
    for at in range(start + 2, length):
        if starts_with(units + at, b"-->") or starts_with(units + at, b"--&gt;"):
            return at + 2 + is_char(units[at + 2], ">")
    return start


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def backticks_end(units: Units, start: int64_t, length: int64_t) -> int64_t:
    """Past Markdown's inline code or code block; else `start`."""
    if starts_with(units + start, b"```"):
        return _fence_end(units, start, length)
    at: int64_t
    # After a letter or before a space, a backtick is an apostrophe or a closing quote.
    opens: cython.bint = kind_of(units[start - 1]) < DIGIT and not is_char(units[start - 1], "`")
    if opens and units[start + 1] & ASCII_LETTER:
        for at in range(start + 1, min(start + _LONGEST_INLINE_CODE, length)):
            if is_char(units[at], "`"):
                closes: cython.bint = kind_of(units[at + 1]) < DIGIT and not is_space(units[at - 1])
                return at + 1 if closes else start
            if is_break(units[at]):
                break
    return start


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _fence_end(units: Units, start: int64_t, length: int64_t) -> int64_t:
    """A fence opens at the start of a line, and one that names a language closes nothing."""
    at: int64_t = start
    while at > 0 and kind_of(units[at - 1]) == SPACE:
        at -= 1
    if at > 0 and not is_break(units[at - 1]):
        return start
    opened: int64_t = start
    while is_char(units[opened], "`"):
        opened += 1
    for at in range(opened, length):
        if starts_with(units + at, b"```"):
            if not (units[at + 3] & ASCII_LETTER and is_space(units[at - 1])):
                return at + 3
            break
    named: int64_t = word_end(units, opened)
    return named if is_break(units[named]) else opened


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _decode_tag(alphabet: AlphabetRef, units: Units, at: int64_t, limit: int64_t) -> cython.void:
    while at < limit and char_of(units[at]) not in "<>":
        if is_char(units[at], "&"):
            decode_entity(alphabet, units, at)
        at += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def decode_entity(alphabet: AlphabetRef, units: Units, start: int64_t) -> int64_t:
    """Replace "&eacute;", "&#233;" or "&#xE9;" by its character. Returns where to go on."""
    numeric: cython.bint = is_char(units[start + 1], "#")
    base: uint32_t = 16 if numeric and is_char(units[start + 2], "x") else 10
    first: int64_t = start + 1 + numeric + (base == 16)
    end: int64_t = first
    code: uint32_t = 0
    state: uint64_t = 0
    while is_alphanumeric(units[end]) and end - start < _LONGEST_ENTITY:
        char: uint32_t = units[end] & CODE_MASK
        code = min(code * base + (char & 15) + (9 if char > 0x40 else 0), 0x10FFFF)
        state = extend_hash(state, char)
        end += 1
    if end == first or not is_char(units[end], ";"):
        return start
    if not numeric:
        record = find_record(cython.address(alphabet.entities), 2, key_of(state) >> 32, 0)
        if not record:
            return start
        code = min(record[1], 0x10FFFF)
    # The character comes last, so that a word which it ends covers the whole entity.
    fill(units, start, end, INVISIBLE)
    units[end] = unit_of(alphabet.characters, code)
    return end if is_char(units[end], "<") else end + 1


def entity_hash(name: str) -> int:
    """The key of a lower-case entity name in the `entities` section."""
    state: uint64_t = 0
    for char in name:
        state = extend_hash(state, ord(char))
    return int(key_of(state) >> 32)
