# cython: infer_types=True
"""Find the words of a text that has lost its spaces, as text from a PDF may have.

A run of letters is cut into the likeliest chain of listed words, whatever their languages.
"""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    CAPITAL,
    CODE_MASK,
    COSTS_PER_NAT,
    EXPANDING,
    FULL_WEIGHT,
    IGNORED,
    LINE_BREAK,
    LONGEST_PIECE,
    LONGEST_RUN,
    LONGEST_WORD,
    MOST_WORDS,
    PER_NAT,
    RUN_ENDS,
    WORDS,
    Bytes,
    ModelRef,
    Units,
    WordRef,
    WorkRef,
    bucket_of,
    class_of,
    empty_hash,
    extend_hash,
    is_unlisted,
    key_of,
    kind_of,
    pairs_of,
)
from cython.cimports.langid_ngram.full.kernels.lookup import find_rows, look_up
from cython.cimports.libc.stdint import int32_t, int64_t, uint8_t, uint64_t
from cython.cimports.libc.string import memmove

_SHORTEST_RUN = cython.declare(cython.int, 8)  # In letters, as are the next two.
_FEWEST_IN_RUNS = cython.declare(cython.int, 20)
_FEWEST_FOR_A_SPACE = cython.declare(cython.int, 40)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def split_unspaced(model: ModelRef, work: WorkRef) -> cython.void:
    """After `look_up`: if the words are mostly such runs, replace them by their pieces."""
    if not _lacks_spaces(model, work):
        return
    old_end: WordRef = work.words + work.word_count
    new: WordRef = old_end
    word: WordRef = work.words
    while word < old_end and new + LONGEST_RUN <= work.words + MOST_WORDS:
        last: WordRef = word
        if _is_run(model, word):
            while (
                last + 1 < old_end
                and _continues(last, last + 1)
                and last[1].end - word.start <= LONGEST_RUN
            ):
                last += 1
            new = _split(model, work.units, word, last.end, new)
        else:
            new[0] = word[0]
            new.row = bucket_of(model.words + word.script, word.key)
            new += 1
        word = last + 1
    if word == old_end:  # Otherwise there was no room, and the words stay as they are.
        work.word_count = new - old_end
        memmove(work.words, old_end, work.word_count * cython.sizeof(work.words[0]))
        look_up(model, work)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_run(model: ModelRef, word: WordRef) -> cython.bint:
    has_spaces: cython.bint = model.alphabet.scripts[word.script].longest_word == LONGEST_WORD
    return (
        has_spaces
        and _SHORTEST_RUN <= word.end - word.start <= LONGEST_RUN
        and is_unlisted(model, word)
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _continues(word: WordRef, following: WordRef) -> cython.bint:
    """The scanner cuts a run at LONGEST_WORD."""
    return following.start == word.end and following.script == word.script


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _lacks_spaces(model: ModelRef, work: WorkRef) -> cython.bint:
    in_runs: int64_t = 0
    spaces: int64_t = 0
    for index in range(work.word_count):
        word: WordRef = work.words + index
        for at in range(word.start, word.end if _is_run(model, word) else 0):
            in_runs += kind_of(work.units[at]) >= EXPANDING  # Not a soft hyphen, nor an accent.
        before: int64_t = word.start - 1
        while kind_of(work.units[before]) == IGNORED:
            before -= 1
        spaces += index > 0 and kind_of(work.units[before]) <= LINE_BREAK
    return in_runs >= max(_FEWEST_IN_RUNS, spaces * _FEWEST_FOR_A_SPACE)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _split(
    model: ModelRef,
    units: Units,
    first: WordRef,
    end: int64_t,
    pieces: WordRef,
) -> WordRef:
    """Write the pieces from `first.start` to `end`, and return the next place."""
    costs = cython.declare(int32_t[RUN_ENDS])  # Of the best chain from each letter on.
    lengths = cython.declare(uint8_t[RUN_ENDS])  # Of that chain's first piece.
    best_keys = cython.declare(uint64_t[RUN_ENDS])
    keys = cython.declare(uint64_t[LONGEST_PIECE])
    rows = cython.declare(Bytes[LONGEST_PIECE])
    table = model.words + first.script
    run: Units = units + first.start
    size: cython.int = end - first.start
    costs[size] = 0
    for start in range(size - 1, -1, -1):
        state: uint64_t = empty_hash(first.script)
        count: cython.int = 0
        while count < min(size - start, LONGEST_PIECE):
            if count and run[start + count] & ~run[start + count - 1] & CAPITAL:
                break
            state = extend_hash(state, run[start + count] & CODE_MASK)
            keys[count] = key_of(state)
            count += 1
        find_rows(table, keys, count, rows)
        for index in range(count):
            cost: int32_t = _cost(model, rows[index], index + 1) + costs[start + index + 1]
            if index == 0 or cost < costs[start]:
                costs[start], lengths[start], best_keys[start] = cost, index + 1, keys[index]
    at: cython.int = 0
    while at < size:
        pieces[0] = first[0]
        pieces.key = best_keys[at]
        pieces.row = bucket_of(table, pieces.key)
        pieces.start = first.start + at
        pieces.end = pieces.start + lengths[at]
        pieces.weight = FULL_WEIGHT - (at > 0 and run[at] & CAPITAL != 0)
        pieces.is_piece = True
        at += lengths[at]
        pieces += 1
    return pieces


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _cost(model: ModelRef, row: Bytes, letters: cython.int) -> int32_t:
    """In tenths of a nat, by the word's likeliest language."""
    if row[0] == 0:
        return model.tuning.unlisted_piece + model.tuning.unlisted_letter * letters
    prior: int32_t = model.priors[WORDS][class_of(model, pairs_of(row)[0])] // FULL_WEIGHT
    return row[1] * PER_NAT // COSTS_PER_NAT + model.tuning.piece_cost - min(prior, 0) // 2
