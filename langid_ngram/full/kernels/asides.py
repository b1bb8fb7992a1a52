# cython: infer_types=True
"""Tell a stretch that makes a text mixed from an *aside*: a name, a quoted title or a loan word."""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    ASIDE,
    CAPITAL,
    CODE_MASK,
    FULL_STOP,
    FULL_WEIGHT,
    HAN,
    LATIN,
    ModelRef,
    StretchesRef,
    StretchRef,
    Units,
    WordRef,
    WorkRef,
    kind_of,
    opens_sentence,
)
from cython.cimports.langid_ngram.full.kernels.scanner import scan
from cython.cimports.libc.stdint import int64_t

_LONGEST_ASIDE = cython.declare(cython.int, 1000)  # In characters. A longer one is not looked at.
# In words. A sentence of its own needs fewest. Texts in other scripts borrow whole Latin phrases.
_SHORTEST_SENTENCE = cython.declare(cython.int, 2)
_SHORTEST_CLAUSE = cython.declare(cython.int, 4)
_SHORTEST_LATIN_CLAUSE = cython.declare(cython.int, 6)
_LONGEST_TITLE = cython.declare(cython.int, 12)
_TITLE_CAPITALS = cython.declare(cython.int, 40)  # Per cent. German prose has about thirty.


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def mark_asides(model: ModelRef, work: WorkRef, found: StretchesRef) -> cython.void:
    """Set each stretch's `part` to ASIDE or 0."""
    has_other_script: cython.bint = False
    for index in range(work.script_count):
        has_other_script |= work.scripts_present[index] != LATIN
    for index in range(found.count):
        stretch: StretchRef = found.items + index
        stretch.part = 0
        if found.count > 1 and stretch.end - stretch.start <= _LONGEST_ASIDE:
            work.word_count = 0
            scan(model, work, stretch.start, stretch.end)
            if work.word_count == 0 or _is_aside(work, stretch, has_other_script):
                stretch.part = ASIDE


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_aside(work: WorkRef, stretch: StretchRef, has_other_script: cython.bint) -> cython.bint:
    first: WordRef = work.words
    last: WordRef = work.words + work.word_count - 1
    halves: cython.int = 0  # Of words. A Han character is about half of one.
    capitals: cython.int = 0
    for index in range(work.word_count):
        word: WordRef = work.words + index
        halves += min(word.weight, 1) if word.script == HAN else 2
        capitals += (
            index > 0 and word.weight < FULL_WEIGHT and work.units[word.start] & CAPITAL != 0
        )
    words: cython.int = halves // 2
    is_title: cython.bint = 100 * capitals >= _TITLE_CAPITALS * work.word_count
    if opens_sentence(work.units, first.start) and _ends_sentence(work, last.end, stretch.end):
        # German has many capitals, so a full stop leaves only a plain name or heading aside.
        if kind_of(work.units[last.end]) == FULL_STOP:
            is_title = capitals == work.word_count - 1 and words > _SHORTEST_SENTENCE
        return words < _SHORTEST_SENTENCE or (is_title and words <= _LONGEST_TITLE // 2)
    if words <= _LONGEST_TITLE and (is_title or _is_quoted(work.units, first.start, last.end)):
        return True
    is_borrowed: cython.bint = first.script == LATIN and has_other_script
    return words < (_SHORTEST_LATIN_CLAUSE if is_borrowed else _SHORTEST_CLAUSE)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _ends_sentence(work: WorkRef, word_end: int64_t, end: int64_t) -> cython.bint:
    return end == work.length or (end > word_end and opens_sentence(work.units, end))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_quoted(units: Units, start: int64_t, end: int64_t) -> cython.bint:
    before: cython.Py_UCS4 = units[start - 1] & CODE_MASK
    further: cython.Py_UCS4 = units[start - 2] & CODE_MASK
    if before not in "\"'«»“„‘‚「『《" and further != "«":
        return False
    for at in range(end, end + 3):  # After a question mark and a space, at the furthest.
        after: cython.Py_UCS4 = units[at] & CODE_MASK
        if after in "\"'«»“”‘’」』》":
            return True
    return False
