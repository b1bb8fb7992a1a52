# What the rules share. A call into another module cannot be inlined.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from langid_ngram.full.kernels.layout cimport (
    ASCII_LETTER, CAPITAL, CODE_MASK, DIGIT, EXPANDING, IGNORED, KIND_MASK, KIND_SHIFT, LATIN,
    LETTER, LINE_BREAK, MARK, OCTET, ORNAMENT, PUNCTUATION, SUSPECT_SHIFT, Units, kind_of,
    suspicion,
)

cdef enum:
    # Blanks are punctuation, with a code that tells what was there.
    SKIPPED = PUNCTUATION << KIND_SHIFT | ORNAMENT  # A link or a tag, such as prose has.
    IDENTIFIER = PUNCTUATION << KIND_SHIFT | 1  # A piece of code, which counts against its line.
    ERROR_COLON = PUNCTUATION << KIND_SHIFT | 2  # The one after a name such as "KeyError".
    INVISIBLE = IGNORED << KIND_SHIFT

    SWEEP = 32  # The units searched for suspects at once.
    SHORTEST_SEQUENCE = 20
    NEARBY = 6  # The line breaks that may lie between two lines of one piece of code.
    PHRASE = 5  # Words in a row.
    SHORT_PHRASE = 3
    SOLID = KIND_MASK & -(MARK << KIND_SHIFT) | ORNAMENT  # Some bit of it is set in a letter.
    NOT_IN_ACGT = CODE_MASK & ~0x77  # The bits that "a", "c", "g", "t" and a space all lack.
    SMALL_ASCII = CAPITAL << SUSPECT_SHIFT  # Only a small ASCII letter makes a capital suspect.

cdef struct Tally:  # What a line is made of.
    int64_t first  # Past the indent.
    int64_t last
    int64_t syntax  # The weight of the signs that prose seldom has.
    int64_t identifiers
    int64_t words
    int64_t codes  # Lone letters, and short words in capitals.
    int64_t numbers
    bint opens_as_sentence

cdef struct Row:  # A line, read as the cells of a table.
    Py_UCS4 divider  # A space if the cells are aligned, or have nothing else between them.
    int64_t cells
    int64_t figures  # Cells with a number, an identifier or "NA", and no word.
    int64_t gaps  # Of two spaces or more.

cdef struct SqlCount:  # A line, read as SQL.
    int64_t keywords
    int64_t capitals  # Keywords in capitals.
    int64_t phrases
    int64_t comparisons
    int64_t brackets
    int64_t most_names  # With only spaces between them.
    bint has_small

cdef struct Block:  # The code that the lines so far have shown.
    int64_t end  # Of its last line, or -1.
    bint is_trace
    bint awaits_message
    bint has_signs  # Whether any line that was examined had syntax, an identifier or numbers.

ctypedef Block* BlockRef
ctypedef Tally* TallyRef


cdef inline Py_UCS4 char_of(uint32_t unit) noexcept nogil:
    return unit & CODE_MASK

cdef inline bint is_char(uint32_t unit, Py_UCS4 char) noexcept nogil:
    return char_of(unit) == char

cdef inline bint is_letter(uint32_t unit) noexcept nogil:
    return kind_of(unit) >= EXPANDING

cdef inline bint is_digit(uint32_t unit) noexcept nogil:
    return kind_of(unit) == DIGIT

cdef inline bint is_space(uint32_t unit) noexcept nogil:
    return kind_of(unit) <= LINE_BREAK

cdef inline bint is_break(uint32_t unit) noexcept nogil:
    return kind_of(unit) == LINE_BREAK

cdef inline bint in_word(uint32_t unit) noexcept nogil:
    return kind_of(unit) >= IGNORED

cdef inline bint is_alphanumeric(uint32_t unit) noexcept nogil:
    return kind_of(unit) == DIGIT or kind_of(unit) == LETTER + LATIN

cdef inline bint is_small(uint32_t unit) noexcept nogil:
    return unit & (ASCII_LETTER | CAPITAL) == ASCII_LETTER

cdef inline bint is_time(Units units, int64_t at) noexcept nogil:
    # At the first colon of "12:00:31".
    return is_char(units[at], ":") and is_digit(units[at + 1]) and is_char(units[at + 3], ":")

cdef inline bint is_word(Units units, int64_t at, int64_t size) noexcept nogil:
    # Of two letters or more. "font-family" is one.
    return size > 1 and not (is_char(units[at - 1], "-") and is_letter(units[at - 2]))

cdef inline bint opens_string(Units units, int64_t at) noexcept nogil:
    # A program's message, which is part of its code. A value of JSON may be somebody's text.
    cdef uint32_t before = units[at - 1 - (char_of(units[at - 1]) in " f")]  # Or Python's f"".
    return char_of(units[at]) in "\"'" and char_of(before) in "(=,"

cdef inline int64_t string_end(Units units, int64_t start, int64_t last) noexcept nogil:
    # The closing quote, or `last`.
    cdef int64_t at = start + 1
    while at < last and char_of(units[at]) != char_of(units[start]):
        at += 1
    return min(at, last)

cdef inline void fill(Units units, int64_t start, int64_t end, uint32_t blank) noexcept nogil:
    cdef int64_t at
    for at in range(start, end):
        units[at] = blank

cdef inline int64_t word_end(Units units, int64_t at) noexcept nogil:
    while in_word(units[at]):
        at += 1
    return at

cdef inline int64_t line_start(Units units, int64_t at) noexcept nogil:
    while at > 0 and not is_break(units[at - 1]):
        at -= 1
    return at

cdef inline int64_t indent_end(Units units, int64_t at, int64_t end) noexcept nogil:
    while at < end and (is_space(units[at]) or kind_of(units[at]) == IGNORED):
        at += 1
    return at

cdef inline bint starts_with(Units units, const char* prefix) noexcept nogil:
    cdef int at = 0
    while prefix[at] and units[at] & CODE_MASK == <uint8_t>prefix[at]:
        at += 1
    return prefix[at] == 0

cdef inline bint is_among(Units word, int64_t size, const char* words) noexcept nogil:
    # A space ends each of `words`. "_" stands for a space, and "?" for any letter outside ASCII.
    cdef int64_t at
    while words[0]:
        at = 0
        while at < size and words[at] > 32 and (
            word[at] & CODE_MASK > 127 if words[at] == c"?"
            else word[at] & CODE_MASK == <uint8_t>(c" " if words[at] == c"_" else words[at])
        ):
            at += 1
        if at == size and words[at] == c" ":
            return True
        while words[at] != c" ":
            at += 1
        words += at + 1
    return False


# These run on every text, and have no branch on a single character.

cdef inline uint32_t _suspicions(Units units, int count) noexcept nogil:
    cdef uint32_t found = 0
    cdef int at
    for at in range(count):  # The compiler makes vectors of this.
        found |= suspicion(units[at - 1], units[at])
    return found

cdef inline int64_t next_suspect(Units units, int64_t at, int64_t length) noexcept nogil:
    # The text must be followed by SWEEP spaces. Returns `length` if there is no suspect.
    while at < length:
        if _suspicions(units + at, SWEEP):
            while not suspicion(units[at - 1], units[at]):
                at += 1
            return at
        at += SWEEP
    return length

cdef inline uint64_t _pair(Units units) noexcept nogil:
    cdef uint64_t pair
    memcpy(&pair, units, sizeof(pair))
    return pair

cdef inline uint64_t twice(uint64_t bits) noexcept nogil:
    return bits << 32 | bits

cdef inline uint64_t merged(Units octet) noexcept nogil:
    # One half has every bit of the units at even places, and the other of those at odd places.
    return _pair(octet) | _pair(octet + 2) | _pair(octet + 4) | _pair(octet + 6)

cdef inline uint64_t _hollows(Units octet) noexcept nogil:
    # Not 0 if every other unit is no letter: taking 1 from an empty half sets its top bit.
    return ((merged(octet) & twice(SOLID)) - twice(1)) & twice(1U << 31)

cdef inline bint is_sparse(Units units, int64_t size) noexcept nogil:
    # Whether a quarter of the octets have hollows, as in tables, code and s p a c e d text.
    cdef int64_t octets = (size + 1) >> 3, step = (size >> 2) - 1, sparse = 0, index
    if octets > 4 and not (  # Four samples are enough to let prose pass.
        _hollows(units) | _hollows(units + step)
        | _hollows(units + 2 * step) | _hollows(units + 3 * step)
    ):
        return False
    for index in range(octets):
        sparse += _hollows(units + OCTET * index) != 0
    return sparse > 0 and 4 * sparse >= octets

cdef inline bint may_be_sequence(Units units, int64_t size) noexcept nogil:
    # A sequence that is most of a line covers its middle: with capitals, or with "acgt" alone.
    if size < SHORTEST_SEQUENCE:
        return False
    cdef uint64_t bits = merged(units + (size >> 1) - OCTET // 2)
    bits |= bits >> 32
    return not bits & NOT_IN_ACGT or bits & (ASCII_LETTER | SMALL_ASCII) == ASCII_LETTER

cdef inline bint may_be_sql(Units units) noexcept nogil:
    # It opens with four capitals, or with "select".
    if _pair(units) & _pair(units + 2) & twice(CAPITAL) == twice(CAPITAL):
        return True
    return is_char(units[4], "c") and starts_with(units, b"select ")

cdef inline bint is_quoted(Units units, int64_t start, int64_t end) noexcept nogil:
    # Not ">50 people", ">= 3" or ">_<".
    cdef Units mark = units + indent_end(units, start, end)
    return mark < units + end and is_char(mark[0], ">") and (
        is_space(mark[1]) or in_word(mark[1]) or is_char(mark[1], ">")
    )
