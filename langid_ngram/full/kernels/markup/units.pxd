# What the rules share. A call into another module cannot be inlined.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from langid_ngram.full.kernels.layout cimport (
    ASCII_LETTER, CAPITAL, CODE_MASK, DIGIT, EXPANDING, IGNORED, KIND_MASK, KIND_SHIFT, LATIN,
    LETTER, LINE_BREAK, MARK, ORNAMENT, PUNCTUATION, SUSPECT_SHIFT, Units, kind_of, suspicion,
)

cdef enum:
    # Blanks are punctuation, with a code that tells what was there.
    SKIPPED = PUNCTUATION << KIND_SHIFT | ORNAMENT  # A link or a tag, such as prose has.
    IDENTIFIER = PUNCTUATION << KIND_SHIFT | 1  # A piece of code, which counts against its line.
    INVISIBLE = IGNORED << KIND_SHIFT

    SWEEP = 24  # The units searched for suspects at once. GCC unrolls 16 or fewer without vectors.
    OCTET = 8  # The units that are copied, or probed, at once.
    SHORTEST_SEQUENCE = 20
    NEARBY = 6  # The line breaks that may lie between two lines of one piece of code.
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
    int64_t dividers  # Between the cells of a row.
    bint opens_as_sentence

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
    # A space ends each of `words`, and "?" stands for any letter outside ASCII.
    cdef int64_t at
    while words[0]:
        at = 0
        while at < size and words[at] > 32 and (
            word[at] & CODE_MASK == <uint8_t>words[at] if words[at] != c"?"
            else word[at] & CODE_MASK > 127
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
    return _pair(units) & _pair(units + 2) & twice(CAPITAL) == twice(CAPITAL)

cdef inline bint is_quoted(Units units, int64_t start, int64_t end) noexcept nogil:
    # Not ">50 people", ">= 3" or ">_<".
    cdef Units mark = units + indent_end(units, start, end)
    return mark < units + end and is_char(mark[0], ">") and (
        is_space(mark[1]) or in_word(mark[1]) or is_char(mark[1], ">")
    )
