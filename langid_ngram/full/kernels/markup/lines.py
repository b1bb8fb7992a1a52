# cython: infer_types=True
"""Lines of source code, SQL, shell commands, logs, stack traces and tables of numbers.

A line is weighed by its syntax against its words. Even in a line of code, a phrase stays: several
words in a row, or any word with a letter outside ASCII.
"""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    ASCII_LETTER,
    CAPITAL,
    FULL_STOP,
    Units,
    kind_of,
)
from cython.cimports.langid_ngram.full.kernels.markup.units import (
    IDENTIFIER,
    NEARBY,
    SKIPPED,
    Tally,
    TallyRef,
    char_of,
    fill,
    in_word,
    indent_end,
    is_among,
    is_break,
    is_char,
    is_digit,
    is_letter,
    is_small,
    is_space,
    is_time,
    line_start,
    starts_with,
    word_end,
)
from cython.cimports.libc.stdint import int64_t, uint32_t
from cython.cimports.libc.string import memset

_PHRASE = cython.declare(cython.int, 5)  # Words in a row.
_SHORT_PHRASE = cython.declare(cython.int, 3)
_LONGEST_CODE = cython.declare(cython.int, 6)  # Capitals, as in a table's "ATOM" or "USD".
_LONGEST_KEYWORD = cython.declare(cython.int, 10)
_LOG_HEAD = cython.declare(
    cython.int, 64
)  # A log line's time and level come within so many characters.


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def blank_code_line(units: Units, start: int64_t, end: int64_t, code_end: int64_t) -> cython.bint:
    """Whether the line is code. The last one that was ends at `code_end`, or that is -1."""
    tally = cython.declare(Tally)
    line: TallyRef = cython.address(tally)
    _count(units, start, end, line)
    if line.first > line.last:
        return False
    gap: int64_t = start - code_end if code_end >= 0 else NEARBY + 1
    if gap <= NEARBY and _blank_beside_code(units, start, line, _touches(units, code_end, start)):
        return True
    if _is_log(units, line) or _is_sql(units, line):
        _blank_words(units, line.first, line.first, end, False)
    elif _is_code(units, line):
        _blank_code(units, line)
    else:
        _blank_row(units, line)
        return False
    _blank_lines_above(units, start, code_end)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _count(units: Units, start: int64_t, end: int64_t, line: TallyRef) -> cython.void:
    memset(line, 0, cython.sizeof(Tally))
    line.first = indent_end(units, start, end)
    line.last = end - 1
    while line.last >= line.first and is_space(units[line.last]):
        line.last -= 1
    at: int64_t = line.first
    while at <= line.last:
        unit: uint32_t = units[at]
        if is_letter(unit):
            size: int64_t = word_end(units, at) - at
            if line.words + line.codes + line.identifiers + line.syntax == 0:
                line.opens_as_sentence = _opens_as_sentence(units, at, size)
            line.codes += _is_abbreviation(units + at, size)
            line.words += _is_word(units, at, size)
            at += size
            continue
        if unit == IDENTIFIER:
            line.identifiers += units[at - 1] != IDENTIFIER
        elif line.syntax > 0 and _opens_string(units, at):
            line.identifiers += 1
            at = _string_end(units, at, line.last)
        elif is_digit(unit):
            is_fraction: cython.bint = is_char(units[at - 1], ".") and is_digit(units[at - 2])
            line.numbers += not is_digit(units[at - 1]) and not is_fraction
        elif unit != SKIPPED:
            line.syntax += _syntax_weight(units, at, at == line.first, at == line.last)
            line.syntax += line.syntax > 0 and starts_with(units + at, b"; ")
            line.dividers += _is_divider(units, at)
        at += 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _opens_as_sentence(units: Units, at: int64_t, size: int64_t) -> cython.bint:
    """With a capitalised word that stands free."""
    after: uint32_t = units[at + size]
    is_free: cython.bint = (
        is_space(after) or char_of(after) in ",:'’!?" or kind_of(after) == FULL_STOP
    )
    capitals: int64_t = 0
    for index in range(at + 1, at + size):
        capitals += units[index] & CAPITAL != 0
    return is_free and units[at] & CAPITAL and capitals == 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_word(units: Units, at: int64_t, size: int64_t) -> cython.bint:
    """Of two letters or more. "font-family" is one."""
    return size > 1 and not (is_char(units[at - 1], "-") and is_letter(units[at - 2]))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _opens_string(units: Units, at: int64_t) -> cython.bint:
    """A program's message, which is part of its code. A value of JSON may be somebody's text."""
    before: uint32_t = units[at - 1 - is_char(units[at - 1], " ")]
    return char_of(units[at]) in "\"'" and char_of(before) in "(=,"


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _string_end(units: Units, start: int64_t, last: int64_t) -> int64_t:
    """The closing quote, or `last`."""
    at: int64_t = start + 1
    while at < last and char_of(units[at]) != char_of(units[start]):
        at += 1
    return min(at, last)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_abbreviation(word: Units, size: int64_t) -> cython.bint:
    is_short: cython.bint = size == 1 or (size <= _LONGEST_CODE and word[size - 1] & CAPITAL)
    return is_short and word[0] & word[size - 1] & ASCII_LETTER


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_name(unit: uint32_t) -> cython.bint:
    return unit == IDENTIFIER or unit & ASCII_LETTER


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _syntax_weight(
    units: Units, at: int64_t, is_first: cython.bint, is_last: cython.bint
) -> cython.int:
    """2 for a sign that nearly proves code, and 1 for one that prose may have too."""
    char: cython.Py_UCS4 = char_of(units[at])
    if char == "{" and is_letter(units[at + 1]):
        after: int64_t = word_end(units, at + 1)
        if is_space(units[after]) and is_letter(units[after + 1]):
            return -1  # Words in braces, as in LaTeX. This cancels the closing one.
    if char in "{}":
        is_outer: cython.bint = is_first or (is_last and not is_letter(units[at - 1]))
        return 1 + (is_outer or char_of(units[at - 1]) in ");")
    if char == ";":  # Not the wink of ";)".
        if char_of(units[at - 1]) in ")]" or units[at - 1] in (IDENTIFIER, SKIPPED):
            return 1 + is_last
        return is_last or is_small(units[at + 1]) or starts_with(units + at, b"; }")
    if char == "=":  # Not the smile of "=)", nor a ruler.
        is_operator: cython.bint = char_of(units[at - 1]) in " =!<>+-:"
        return is_operator and char_of(units[at + 1]) in " >" and not is_char(units[at - 2], "=")
    if char in "([" and char_of(units[at + 1]) != ")":  # Not a function's name, "f()".
        if char == "[" and units[at + 1] == IDENTIFIER and units[at - 1] != IDENTIFIER:
            return 0  # A forum's "word[/b]".
        # Not the note of "fact[1]", nor the ending of "amigo(a)".
        is_note: cython.bint = is_digit(units[at + 1])
        is_note |= is_small(units[at + 1]) and is_char(units[at + 2], ")")
        return (units[at - 1] == IDENTIFIER) + (_is_name(units[at - 1]) and not is_note)
    if char == ":":
        is_key: cython.bint = char_of(units[at - 1]) in "\"'" and _is_name(units[at - 2])
        return is_key + (is_last and is_char(units[at - 1], ")"))
    if char == "-":  # An option.
        is_long: cython.bint = is_char(units[at + 1], "-") and is_small(units[at + 2])
        return is_space(units[at - 1]) and not is_first and (is_long or is_small(units[at + 1]))
    if char == "$":  # A prompt, or a command's result.
        return 2 * (
            (is_first and is_space(units[at + 1]) and _is_name(units[at + 2]))
            or is_char(units[at + 1], "(")
        )
    return char in "&|" and char_of(units[at + 1]) == char


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_divider(units: Units, at: int64_t) -> cython.bint:
    if is_char(units[at], " "):
        return is_char(units[at + 1], " ") and not is_char(units[at - 1], " ")
    if char_of(units[at]) in ",;":  # Not in "1,000" or "2,50 €".
        return not is_space(units[at + 1]) and not (
            is_digit(units[at - 1]) and is_digit(units[at + 2])
        )
    return char_of(units[at]) in "\t|"


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_code(units: Units, line: TallyRef) -> cython.bint:
    last: uint32_t = units[line.last]
    if line.opens_as_sentence:
        if starts_with(units + line.first, b'file "'):  # A frame of Python's traceback.
            return line.identifiers > 0 and line.numbers > 0 and line.words <= _PHRASE
        if char_of(last) not in ";{}" or line.syntax < 3:
            return False
    elif kind_of(last) == FULL_STOP and line.syntax < 2 * line.words:
        return False
    syntax: int64_t = line.syntax + 2 * _is_declaration(units, line)
    signs: int64_t = syntax + line.identifiers
    if signs and _opens_with_keyword(units, line):
        signs += 1
        syntax += char_of(last) in ":;" or _is_import(units, line)
    elif syntax <= 2 < line.words and (is_letter(last) or kind_of(last) == FULL_STOP):
        return False  # "why does table.get(x) fail"
    return syntax > 0 and signs >= 2 and 2 * signs + syntax > line.words + 2


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_declaration(units: Units, line: TallyRef) -> cython.bint:
    """As "font-family: serif;" is, but not "nota: solo los lunes;"."""
    at: int64_t = word_end(units, line.first)
    has_hyphen: cython.bint = is_char(units[at], "-")
    while is_small(units[at]) or is_char(units[at], "-"):
        at += 1
    is_labelled: cython.bint = is_char(units[at], ":") and is_char(units[line.last], ";")
    return is_labelled and (has_hyphen or line.words <= 2)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_import(units: Units, line: TallyRef) -> cython.bint:
    at: int64_t = line.first
    if starts_with(units + at, b"from "):
        at += 5
        while not is_space(units[at]):
            at += 1
        return starts_with(units + at, b" import ")
    return starts_with(units + at, b"import ") and line.words <= 2


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _opens_with_keyword(units: Units, line: TallyRef) -> cython.bint:
    size: int64_t = word_end(units, line.first) - line.first
    return is_small(units[line.first]) and is_among(
        units + line.first,
        size,
        b"break case catch cd class const continue curl def docker done echo elif else esac "
        b"except export fi finally for from func function git grep if import int let ls "
        b"namespace npm package pass pip private public raise return rm static struct sudo then "
        b"throw try typedef var void while yield ",
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_sql(units: Units, line: TallyRef) -> cython.bint:
    """Keywords that stand out in capitals, or come with syntax; and no article."""
    at: int64_t = line.first
    size: int64_t = word_end(units, at) - at
    if line.opens_as_sentence or not is_space(units[at + size]):
        return False
    if not is_among(
        units + at, size, b"alter create delete drop grant insert select update where "
    ):
        return False
    keywords: int64_t = 0
    has_small: cython.bint = line.identifiers > 0
    has_star: cython.bint = is_char(units[at + size + 1], "*")
    while at <= line.last:
        size = word_end(units, at) - at
        if 0 < size <= _LONGEST_KEYWORD:
            if is_among(units + at, size, b"an my our the this you your "):
                return False
            keywords += is_among(
                units + at, size, b"by from function index into join null on set table view where "
            )
        has_small |= is_small(units[at])
        at += size + 1
    stands_out: cython.bint = has_small and units[line.first] & CAPITAL
    return keywords > 0 and (stands_out or has_star or line.syntax > 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_clause(word: Units) -> cython.bint:
    """Whether it is a word in capitals that goes on with a statement of SQL."""
    return word[1] & CAPITAL and is_among(
        word,
        word_end(word, 0),
        b"and as from group having inner join left limit order returns select set values ",
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_log(units: Units, line: TallyRef) -> cython.bint:
    """A time with a level, a process's number or identifiers. A chat has only the time."""
    has_time: cython.bint = False
    has_source: cython.bint = False
    at: int64_t
    if line.numbers < 3 and (line.opens_as_sentence or not line.identifiers):
        return False
    for at in range(line.first, min(line.last, line.first + _LOG_HEAD)):
        if is_char(units[at], ":"):
            has_time |= is_time(units, at)
            has_source |= (
                is_char(units[at - 1], "]")
                and is_digit(units[at - 2])
                and not is_char(units[at - 4], ":")
            )
        elif units[at] & ASCII_LETTER and not in_word(units[at - 1]):
            size: int64_t = word_end(units, at) - at
            stands_out: cython.bint = units[at + 1] & CAPITAL or is_char(units[at + size], "]")
            has_source |= stands_out and is_among(
                units + at,
                size,
                b"critical debug error fatal info notice severe trace warn warning ",
            )
    has_source |= line.identifiers >= 2 and line.words <= 2 * line.identifiers and has_time
    # A stamp such as 2024-05-01T12:00:00Z has been blanked as an identifier.
    return has_source and (
        has_time or units[line.first + is_char(units[line.first], "[")] == IDENTIFIER
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _touches(units: Units, above_end: int64_t, start: int64_t) -> cython.bint:
    """Whether no empty line comes between two lines."""
    return start - above_end <= 1 + is_char(units[above_end], "\r")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _blank_lines_above(units: Units, start: int64_t, code_end: int64_t) -> cython.void:
    tally = cython.declare(Tally)
    while True:
        end: int64_t = start
        while end > 0 and is_break(units[end - 1]):
            end -= 1
        if end <= max(code_end, 0) or start - end > NEARBY:
            return
        touches: cython.bint = _touches(units, end, start)
        start = line_start(units, end)
        _count(units, start, end, cython.address(tally))
        if not _blank_beside_code(units, start, cython.address(tally), touches):
            return


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _blank_beside_code(
    units: Units, start: int64_t, line: TallyRef, touches: cython.bint
) -> cython.bint:
    """Beside code, less proves a line to be code too: an indent, a keyword or a comment's mark."""
    first: Units = units + line.first
    is_indented: cython.bint = line.first > start
    is_comment: cython.bint = starts_with(first, b"//") or starts_with(first, b"/*")
    is_comment |= touches and (starts_with(first, b"# ") or starts_with(first, b"-- "))
    is_comment |= touches and is_indented and is_char(first[0], "*")
    name_end: int64_t = 0
    while first[name_end] == IDENTIFIER:
        name_end += 1
    is_error: cython.bint = touches and name_end > 0 and is_char(first[name_end], ":")
    if (
        is_comment
        or is_error
        or starts_with(first, b"traceback (")
        or starts_with(first, b"exception in thread")
    ):
        _blank_words(units, line.first, line.first, line.last + 1, False)
        return True
    if line.opens_as_sentence or is_char(units[line.last], "?"):
        return False
    signs: int64_t = line.syntax + line.identifiers
    is_terse: cython.bint = line.words < _PHRASE + signs
    is_marked: cython.bint = is_indented or _opens_with_keyword(units, line)
    is_marked |= line.syntax > 0 or signs >= line.words or (touches and _is_clause(first))
    if is_terse and is_marked:
        _blank_code(units, line)
    return is_terse and is_marked


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _blank_code(units: Units, line: TallyRef) -> cython.void:
    comment: int64_t = line.first
    while comment <= line.last and not (
        starts_with(units + comment, b"/*")
        or starts_with(units + comment, b" // ")
        or starts_with(units + comment, b"  # ")
    ):
        comment += 1
    _blank_words(units, line.first, comment, line.last + 1, line.opens_as_sentence)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _blank_row(units: Units, line: TallyRef) -> cython.void:
    """Among many numbers, codes are no words. In cells that are mostly numbers, nothing is."""
    figures: int64_t = line.numbers + line.identifiers
    if (
        line.dividers >= 3
        and line.numbers >= 3
        and figures + line.codes >= 3 * (line.words - line.codes)
    ):
        _blank_words(units, line.first, line.last + 1, line.last + 1, line.opens_as_sentence)
    elif line.numbers >= 6 and figures >= line.words and line.codes >= 3:
        at: int64_t = line.first
        while at <= line.last:
            end: int64_t = word_end(units, at)
            if end > at and _is_abbreviation(units + at, end - at):
                fill(units, at, end, IDENTIFIER)
            at = end + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _blank_words(
    units: Units, at: int64_t, comment: int64_t, end: int64_t, keeps_opening: cython.bint
) -> cython.void:
    """Blank all but phrases. In a string and from `comment` on, only foreign letters make one."""
    string_end: int64_t = 0
    while at < end:
        start: int64_t = at
        words: int64_t = 0
        small_words: int64_t = 0
        is_foreign: cython.bint = False
        while at < end and (in_word(units[at]) or _may_join_words(units, at)):
            first: int64_t = at
            while in_word(units[at]):
                is_foreign |= is_letter(units[at]) and not units[at] & ASCII_LETTER
                at += 1
            if _is_word(units, first, at - first) and not units[at - 1] & CAPITAL:
                words += 1
                small_words += not units[first] & CAPITAL
            at += at == first
        # "Error: ..." and "why does this fail: ..." lead in to the code.
        leads_in: cython.bint = is_char(units[at], ":") and is_space(units[at + 1])
        is_sentence: cython.bint = small_words and units[indent_end(units, start, at)] & CAPITAL
        needed: int64_t = _SHORT_PHRASE if leads_in or is_sentence else _PHRASE
        if keeps_opening:
            needed = 1 if leads_in else 2
        if not is_foreign and (words < needed or start >= comment or start < string_end):
            fill(units, start, at, IDENTIFIER)
        if string_end < at < end and _opens_string(units, at):
            string_end = _string_end(units, at, end)
        at += 1
        keeps_opening = False


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _may_join_words(units: Units, at: int64_t) -> cython.bint:
    if char_of(units[at]) in "'’-":
        return is_letter(units[at - 1]) and is_letter(units[at + 1])
    return is_char(units[at], " ")
