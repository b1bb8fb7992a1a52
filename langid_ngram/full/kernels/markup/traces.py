# cython: infer_types=True
"""Lines of logs, and the frames, messages and set phrases of stack traces."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import ASCII_LETTER, CAPITAL, Units
from cython.cimports.langid_ngram.full.kernels.markup.units import (
    ERROR_COLON,
    IDENTIFIER,
    TallyRef,
    char_of,
    in_word,
    is_among,
    is_char,
    is_digit,
    is_small,
    is_time,
    starts_with,
    word_end,
)
from cython.cimports.libc.stdint import int64_t

# A log line's time and level come within so many characters.
_LOG_HEAD = cython.declare(cython.int, 64)
_FRAME_WORDS = cython.declare(cython.int, 5)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_log(units: Units, line: TallyRef) -> cython.bint:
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
def is_frame(units: Units, line: TallyRef) -> cython.bint:
    """A line that says where a program was, and is part of a trace wherever it stands."""
    first: Units = units + line.first
    if starts_with(first, b'file "'):  # Python.
        return (
            _has(units, line, b'", line ') and line.numbers > 0 and line.words <= 2 * _FRAME_WORDS
        )
    if starts_with(first, b"at "):  # Java, JavaScript, C# and Rust.
        is_placed: cython.bint = first[3] == IDENTIFIER and (
            _is_indented(first) or is_char(units[line.last], ")")
        )
        is_placed |= is_char(units[line.last], ")") and (_is_indented(first) or line.words <= 2)
        most_words: int64_t = 2 * line.identifiers + _is_indented(first)
        return is_placed and line.identifiers > 0 and line.words <= most_words
    if starts_with(first, b"thread '"):  # Rust.
        return line.identifiers > 0 and _has(units, line, b" panicked at ")
    return (
        starts_with(first, b"traceback (most recent")
        or starts_with(first, b'exception in thread "')
        or (starts_with(first, b"node:") and is_digit(units[line.last]) and is_small(first[5]))
        or (starts_with(first, b"goroutine ") and is_digit(first[10]))
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has(units: Units, line: TallyRef, phrase: cython.p_const_char) -> cython.bint:
    at: int64_t = line.first
    while at < line.last and not starts_with(units + at, phrase):
        at += 1
    return at < line.last


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def names_error(units: Units, line: TallyRef) -> cython.bint:
    """As "KeyError: ..." and "Uncaught TypeError: ..." do. A question is somebody's own."""
    at: int64_t
    words: int64_t = 0
    for at in range(line.first, line.last + 1):
        words += in_word(units[at]) and not in_word(units[at - 1])
        if units[at] == ERROR_COLON:
            is_program: cython.bint = words == 0 or _has_label(units + line.first)
            return is_program and not _asks(units, line)
    return False


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _asks(units: Units, line: TallyRef) -> cython.bint:
    """Not with Python's "Did you mean: 'name'?"."""
    return is_char(units[line.last], "?") and not is_char(units[line.last - 1], "'")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_message(units: Units, line: TallyRef, touches: cython.bint) -> cython.bint:
    """Whether a line beside a trace is the program's own."""
    first: Units = units + line.first
    return (
        (touches and _has_label(first) and not _asks(units, line))
        or (touches and _is_indented(first) and not line.opens_as_sentence)
        or starts_with(first, b"panic: ")
        or starts_with(first, b"during handling of the above exception")
        or starts_with(first, b"the above exception was the direct cause")
        or starts_with(first, b"--- end of ")
        or starts_with(first, b"note: run with ")
        or starts_with(first, b"note: some details are omitted")
        or starts_with(first, b"stack backtrace:")
        or starts_with(first, b"require stack:")
        or starts_with(first, b"exit status ")
        or (starts_with(first, b"created by ") and line.words <= _FRAME_WORDS)
        or (starts_with(first, b"... ") and is_digit(first[4]) and line.words <= _FRAME_WORDS)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has_label(first: Units) -> cython.bint:
    size: int64_t = word_end(first, 0)
    if is_char(first[size], ":"):
        return is_among(first, size, b"error exception fatal suppressed warning ")
    return (
        starts_with(first, b"caused by: ")
        or starts_with(first, b"fatal error: ")
        or starts_with(first, b"uncaught ")
        or starts_with(first, b"unhandled exception")
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def awaits_message(units: Units, line: TallyRef) -> cython.bint:
    """Rust puts the message on the line after "thread 'main' panicked at main.rs:2:5:"."""
    return starts_with(units + line.first, b"thread '") and is_char(units[line.last], ":")


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_indented(first: Units) -> cython.bint:
    """The margin before a text is no indent: its code is 0."""
    return char_of(first[-1]) in " \t"
