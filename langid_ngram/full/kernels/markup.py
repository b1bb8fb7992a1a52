# cython: infer_types=True
"""Blank what is not language: tags, links, addresses, handles, hashtags and code.

Units are overwritten in place, so offsets into the text hold. Every rule moves forward past what
it has read, or reads a bounded distance, so the time is linear on any input.
"""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    ASCII_LETTER,
    CAPITAL,
    CODE_MASK,
    DIGIT,
    EXPANDING,
    HAN,
    IGNORED,
    KIND_SHIFT,
    LATIN,
    LETTER,
    LINE_BREAK,
    PUNCTUATION,
    AlphabetRef,
    Units,
    extend_hash,
    key_of,
    kind_of,
    suspicion,
    unit_of,
)
from cython.cimports.langid_ngram.full.kernels.lookup import find_record
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t

_LONGEST_ENTITY = cython.declare(cython.int, 32)
_LONGEST_ESCAPED_TAG = cython.declare(cython.int, 200)
_LONGEST_INLINE_CODE = cython.declare(cython.int, 200)
_LONGEST_HAN_HASHTAG = cython.declare(cython.int, 16)  # No space shows where one ends.
_LONGEST_SUFFIX = cython.declare(cython.int, 4)  # .com, .html; "merci.beaucoup" is two words.
_SHORTEST_HASH = cython.declare(cython.int, 6)
_MOST_DIGITS = cython.declare(cython.int, 3)  # In a word that uses them as letters.
_LONGEST_BEFORE_DIGIT = cython.declare(cython.int, 5)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def blank_markup(alphabet: AlphabetRef, units: Units, length: int64_t) -> cython.void:
    at: int64_t = 0
    done: int64_t = 0
    while at < length:
        if not suspicion(units[at - 1], units[at]):
            at += 1
            continue
        start: int64_t = at
        end: int64_t = at
        if _is(units[at], "&"):
            at = max(_decode_entity(alphabet, units, at), at + 1)
            continue
        if _is(units[at], "<"):
            end = _tag_end(units, at, length)
        elif _starts_with(units + at, b"```"):
            end = _fence_end(units, at, length)
        elif _is(units[at], "`"):
            end = _inline_code_end(units, at, length)
        elif _is(units[at], "#") or (_is(units[at], "@") and not _in_token(units[at + 1])):
            end = _hashtag_end(units, at)
        else:
            if _is(units[at], "_"):
                _blank_face(units, at)
            while start > done and _in_token(units[start - 1]):
                start -= 1
            while _in_token(units[end]):
                end += 1
            if _is_link(units, start, end):
                end = _link_end(units, end)
            else:
                _read_digits_as_letters(units, start, end)
                if not _is_code(units, start, end):
                    start = end
        for at in range(start, end):
            units[at] = PUNCTUATION << KIND_SHIFT
        at = done = end if end > at else at + 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _char(unit: uint32_t) -> cython.Py_UCS4:
    return unit & CODE_MASK


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is(unit: uint32_t, char: cython.Py_UCS4) -> cython.bint:
    return _char(unit) == char


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_alphanumeric(unit: uint32_t) -> cython.bint:
    return kind_of(unit) == DIGIT or kind_of(unit) == LETTER + LATIN


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_small(unit: uint32_t) -> cython.bint:
    return unit & (ASCII_LETTER | CAPITAL) == ASCII_LETTER


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _in_token(unit: uint32_t) -> cython.bint:
    """Other scripts end a token, since they may touch a link without a space."""
    return (
        _is_alphanumeric(unit)
        or IGNORED <= kind_of(unit) < LETTER
        or _char(unit) in "@_./\\:=+-$%~"
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _starts_with(units: Units, prefix: cython.p_const_char) -> cython.bint:
    index: cython.int = 0
    while prefix[index] and units[index] & CODE_MASK == cython.cast(uint32_t, prefix[index]):
        index += 1
    return prefix[index] == 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _blank_face(units: Units, mouth: int64_t) -> cython.void:
    """Faces such as ಠ_ಠ are drawn with lone letters of other scripts around an underscore."""
    for at in range(mouth - 2, mouth + 3):
        is_alone: cython.bint = max(kind_of(units[at - 1]), kind_of(units[at + 1])) < EXPANDING
        if is_alone and kind_of(units[at]) >= LETTER and not units[at] & ASCII_LETTER:
            units[at] = PUNCTUATION << KIND_SHIFT


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_link(units: Units, start: int64_t, end: int64_t) -> cython.bint:
    at: int64_t
    for at in range(start, end):
        if _starts_with(units + at, b"://") or _starts_with(units + at, b"www."):
            return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _link_end(units: Units, at: int64_t) -> int64_t:
    """A path may be in any script, but Chinese and Japanese go on after a link with no space."""
    while kind_of(units[at]) > LINE_BREAK and _char(units[at]) not in '<>"。、':
        turns_han: cython.bint = kind_of(units[at]) == LETTER + HAN != kind_of(units[at - 1])
        if turns_han and not _is(units[at - 1], "/"):
            break
        at += 1
    return at


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _read_digits_as_letters(units: Units, start: int64_t, end: int64_t) -> cython.void:
    """Arabic, Greek and Bulgarian typed in Latin letters use digits too: wa9t, 8elw, ni6to."""
    while start < end:
        word: Units = units + start
        size: int64_t = 0
        digits: int64_t = 0
        while start + size < end and _is_alphanumeric(word[size]):
            digits += kind_of(word[size]) == DIGIT
            size += 1
        if digits == 1 and size > 4 and _is(word[size - 1], "2") and _is_small(word[size - 2]):
            word[size - 1] = PUNCTUATION << KIND_SHIFT  # Malay writes "anak2" for "anak-anak".
        elif 0 < digits < size and _is_chat_spelling(word, size, digits):
            for at in range(size):
                if kind_of(word[at]) == DIGIT:
                    word[at] = (LETTER + LATIN) << KIND_SHIFT | word[at] & CODE_MASK
        start += size + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_chat_spelling(word: Units, size: int64_t, digits: int64_t) -> cython.bint:
    if size == 2:
        return _char(word[0]) in "38" and _is(word[1], "a") and _is_small(word[1])
    capitals: int64_t = 0
    vowels: int64_t = 0
    may_be_hexadecimal: cython.bint = size >= _SHORTEST_HASH
    at: int64_t
    for at in range(size):
        capitals += word[at] & CAPITAL != 0
        vowels += _is_vowel(word[at])
        may_be_hexadecimal &= _char(word[at]) <= "f"
        if kind_of(word[at]) == DIGIT and not _may_be_letter(word, at, size, digits):
            return False
    if capitals > 1 or digits > min(size // 2, _MOST_DIGITS) or may_be_hexadecimal:
        return False
    if kind_of(word[0]) == DIGIT and _is_measure(word + digits, size - digits):
        return False
    # Moroccans leave out short vowels, as in "3ndk" and "b3d".
    return vowels > 0 or (size > 3 or kind_of(word[1]) == DIGIT) and _has_guttural(word, size)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _may_be_letter(word: Units, at: int64_t, size: int64_t, digits: int64_t) -> cython.bint:
    if _char(word[at]) in "01" or _char(word[at]) > "9":
        return False
    if kind_of(word[at + 1]) == DIGIT:  # ma33andouche, ma39ol
        is_pair: cython.bint = kind_of(word[at + 2]) != DIGIT and size - digits > 2
        return is_pair and _is_guttural(word[at]) and _is_guttural(word[at + 1])
    if _is(word[at], "2"):  # so2al and li9a2, but not h2o, 2pcs or pdf2text.
        return at > 1 and _is_vowel(word[at - 1]) and (at + 1 < size or digits > 1)
    if at + 1 == size:  # ga3 and ima6, but not mp3 or iphone7.
        is_short: cython.bint = size <= _LONGEST_BEFORE_DIGIT + 1 or digits > 1
        return is_short and _is_vowel(word[at - 1]) and _char(word[at]) in "3679"
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_measure(units: Units, size: int64_t) -> cython.bint:
    """Whether the letters after a number are a common unit or the ending of an ordinal."""
    known: cython.p_const_char = b"am eme er hrs in inch kbps mbps min mins mph oz pack pcs sec "
    while known[0]:
        at: int64_t = 0
        while at < size and units[at] & CODE_MASK == cython.cast(uint32_t, known[at]):
            at += 1
        if at == size and known[at] == ord(" "):
            return True
        while known[0] != ord(" "):
            known += 1
        known += 1
    return _starts_with(units + 1, b"me") and _is(units[0], "è")


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_vowel(unit: uint32_t) -> cython.bint:
    return _char(unit) in "aeiouyéèw"  # Greeklish writes omega as w.


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_guttural(unit: uint32_t) -> cython.bint:
    return _char(unit) in "379"


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has_guttural(word: Units, size: int64_t) -> cython.bint:
    for at in range(size):
        if _is_guttural(word[at]):
            return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_code(units: Units, start: int64_t, end: int64_t) -> cython.bint:
    """Whether a token is an address, a path, an identifier or a placeholder."""
    if _is(units[start - 1], "{") or _starts_with(units + end, b"()"):
        return True
    if _char(units[start]) in "/\\$%" and units[start + 1] & ASCII_LETTER:
        return True
    if _is(units[start], ":") and _is(units[end - 1], ":"):
        return True
    if end - start == 2 and units[start + 1] & CAPITAL and not units[start] & CAPITAL:
        return True  # :D, xD, pH
    colons: cython.int = 0
    dots: cython.int = 0
    slashes: cython.int = 0
    last_dot: int64_t = start
    at: int64_t
    for at in range(start, end):
        if not _is_alphanumeric(units[at + 1]):
            if _is(units[at], "=") and _is_alphanumeric(units[at - 1]):
                return True
        elif _char(units[at]) in "@=" or (_is(units[at], ":") and _is(units[at - 1], ":")):
            return True
        elif _is_alphanumeric(units[at]):
            if (kind_of(units[at]) == DIGIT) != (kind_of(units[at + 1]) == DIGIT) or _is_hump(
                units, at
            ):
                return True
        elif _is(units[at], "_") and _is_alphanumeric(units[at - 1]):
            return True
        elif _is(units[at], ":"):
            colons += 1
        elif _char(units[at]) in "/\\":
            slashes += 1
        elif (
            _is(units[at], ".") and _is_alphanumeric(units[at - 1]) and units[at + 1] & ASCII_LETTER
        ):
            lost_its_space: cython.bint = units[at + 1] & CAPITAL and _is_small(units[at + 2])
            if not lost_its_space:  # As "end.Next" has.
                dots += 1
                last_dot = at
    if colons >= 3 or dots + slashes >= 2 or (dots and _is(units[end], "(")):
        return True
    at = last_dot + 1
    while _is_alphanumeric(units[at]) and at < end:
        at += 1
    return dots and at - last_dot - 1 <= _LONGEST_SUFFIX


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_hump(units: Units, at: int64_t) -> cython.bint:
    """camelCase, but not the prefixes of "hÉireann" and "eThekwini", nor aLtErNaTiNg case."""
    return (
        units[at] & CAPITAL
        and _is_small(units[at - 2])
        and _is_small(units[at - 1])
        and _is_small(units[at + 1])
        and not units[at + 2] & CAPITAL
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _hashtag_end(units: Units, start: int64_t) -> int64_t:
    at: int64_t = start + 1
    if kind_of(units[at]) == LETTER + HAN:
        while kind_of(units[at]) >= DIGIT and at - start <= _LONGEST_HAN_HASHTAG:
            at += 1
        return at + _is(units[at], "#")  # Weibo closes its hashtags.
    while kind_of(units[at]) >= DIGIT or _is(units[at], "_"):
        at += 1
    return at


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _fence_end(units: Units, start: int64_t, length: int64_t) -> int64_t:
    """Past a Markdown code block, whose opening fence starts a line; else `start`."""
    at: int64_t
    if start == 0 or kind_of(units[start - 1]) == LINE_BREAK:
        for at in range(start + 3, length):
            if _starts_with(units + at, b"```"):
                return at + 3
    return start


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _inline_code_end(units: Units, start: int64_t, length: int64_t) -> int64_t:
    """After a letter or before a space, a backtick is an apostrophe or a closing quote."""
    at: int64_t
    opens: cython.bint = kind_of(units[start - 1]) < DIGIT and not _is(units[start - 1], "`")
    if opens and units[start + 1] & ASCII_LETTER:
        for at in range(start + 1, min(start + _LONGEST_INLINE_CODE, length)):
            if _is(units[at], "`"):
                return at + 1 if kind_of(units[at + 1]) < DIGIT else start
    return start


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tag_end(units: Units, start: int64_t, length: int64_t) -> int64_t:
    """Past a tag or comment, and past the content of a script or a style; else `start`."""
    name: Units = units + start + 1
    if not (name[0] & ASCII_LETTER or _char(name[0]) in "/!?"):
        return start
    spaced: cython.bint = False
    has_attribute: cython.bint = not name[0] & ASCII_LETTER
    at: int64_t = start + 1
    # The next "&lt;" is not decoded yet, and so would not end the search.
    escaped: cython.bint = kind_of(units[start - 1]) == IGNORED
    limit: int64_t = min(start + _LONGEST_ESCAPED_TAG, length) if escaped else length
    while at < limit and _char(units[at]) not in "<>":
        if escaped and _starts_with(units + at, b"&gt;"):
            return at + 4 if has_attribute or not spaced else start
        spaced |= kind_of(units[at]) <= LINE_BREAK
        has_attribute |= _char(units[at]) in "=/"
        at += 1
    # "<Bonjour tout le monde>" is a quotation.
    if not _is(units[at], ">") or (spaced and not has_attribute):
        return start
    if _starts_with(name, b"script") or _starts_with(name, b"style") or _starts_with(name, b"code"):
        while at < length and not _starts_with(units + at, b"</"):
            at += 1
        return at
    return at + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _decode_entity(alphabet: AlphabetRef, units: Units, start: int64_t) -> int64_t:
    """Replace "&eacute;", "&#233;" or "&#xE9;" by its character. Returns its end, or `start`."""
    numeric: cython.bint = _is(units[start + 1], "#")
    base: uint32_t = 16 if numeric and _is(units[start + 2], "x") else 10
    first: int64_t = start + 1 + numeric + (base == 16)
    end: int64_t = first
    code: uint32_t = 0
    state: uint64_t = 0
    while _is_alphanumeric(units[end]) and end - start < _LONGEST_ENTITY:
        char: uint32_t = units[end] & CODE_MASK
        code = min(code * base + (char & 15) + (9 if char > 0x40 else 0), 0x10FFFF)
        state = extend_hash(state, char)
        end += 1
    if end == first or not _is(units[end], ";"):
        return start
    if not numeric:
        record = find_record(cython.address(alphabet.entities), 2, key_of(state) >> 32, 0)
        if not record:
            return start
        code = min(record[1], 0x10FFFF)
    # The character comes last, so that a word which it ends covers the whole entity.
    for first in range(start, end):
        units[first] = IGNORED << KIND_SHIFT
    units[end] = unit_of(alphabet.characters, code)
    return end if _is(units[end], "<") else end + 1


def entity_hash(name: str) -> int:
    """The key of a lower-case entity name in the `entities` section."""
    state: uint64_t = 0
    for char in name:
        state = extend_hash(state, ord(char))
    return int(key_of(state) >> 32)
