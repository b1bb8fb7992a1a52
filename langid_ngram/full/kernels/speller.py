# cython: infer_types=True
"""Step 4, for unlisted words only: score a word by its character n-grams.

Training rewrites each language's back-off model as one weight for each n-gram, so that a word's
log probability is the plain sum of the weights of all its n-grams (see training/ngrams.py).
"""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    DENSE,
    DENSE_BIAS,
    DENSE_GROUP,
    LONGEST_SPELLING,
    ORDER,
    PADDED_CLASSES,
    TRUST_BITS,
    UNSEEN_LETTER,
    WORD_EDGE,
    Bytes,
    Fields,
    Letters,
    LettersRef,
    ModelRef,
    Rows,
    Scores,
    ScriptRef,
    WordRef,
    WorkRef,
    bucket_of,
    empty_hash,
    extend_hash,
    key_of,
    prefetch,
)
from cython.cimports.langid_ngram.full.kernels.lookup import find_rows
from cython.cimports.langid_ngram.full.kernels.scanner import read_letters
from cython.cimports.libc.stdint import int8_t, int32_t, uint16_t, uint64_t
from cython.cimports.libc.string import memcpy, memset


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def ngram_key(script: cython.int, codes: Fields, length: cython.int) -> uint64_t:
    state: uint64_t = empty_hash(script)
    for index in range(length - 1, -1, -1):  # Backwards, so that an n-gram extends its suffix.
        state = extend_hash(state, codes[index])
    return key_of(state)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def spell(
    model: ModelRef, letters: LettersRef, first: cython.int, last: cython.int, scores: Scores
) -> cython.void:
    """Set each class of the word's script to the log probability of letters `first` to `last`.

    Letters count from 1, and the word's end is one more.
    """
    keys = cython.declare(uint64_t[LONGEST_SPELLING])
    rows = cython.declare(Bytes[LONGEST_SPELLING])
    dense_rows = cython.declare(Bytes[LONGEST_SPELLING])
    sums = cython.declare(uint16_t[PADDED_CLASSES])
    script: ScriptRef = model.alphabet.scripts + letters.script
    letters.codes[0] = letters.codes[letters.count + 1] = WORD_EDGE
    count: cython.int = 0
    index: cython.int
    class_: cython.Py_ssize_t
    for end in range(first, last + 1):
        state: uint64_t = empty_hash(letters.script)
        for index in range(min(ORDER, end + 1)):
            state = extend_hash(state, letters.codes[end - index])
            keys[count] = key_of(state)
            prefetch(bucket_of(cython.address(model.ngrams), keys[count]))
            count += 1
    find_rows(cython.address(model.ngrams), keys, count, rows)

    # Sorting the rows by their form first spares a mispredicted branch for each.
    dense_count: cython.int = 0
    sparse_count: cython.int = 0
    row: Bytes
    for index in range(count):
        row = dense_rows[dense_count] = rows[sparse_count] = rows[index]
        # A fingerprint can match by chance, and another script's dense row has other classes.
        dense_count += (row[0] == DENSE) & (row[1] == letters.script)
        sparse_count += (row[0] != DENSE) & (row[0] != 0)
        prefetch(row + 64 * (row[0] == DENSE))
        prefetch(row + 128 * (row[0] == DENSE))

    # Sixteen-bit sums wrap, but the true ones fit: LONGEST_SPELLING * 128 < 2 ** 15.
    memset(sums, 0, 2 * PADDED_CLASSES)
    dense_rows[dense_count] = cython.NULL
    class_ = 0
    while class_ < script.class_count:
        _add_dense(dense_rows, class_, sums + script.first_class + class_)
        class_ += DENSE_GROUP
    for index in range(sparse_count):
        row = rows[index]
        for class_ in range(row[0]):
            sums[row[2 * class_ + 2]] += cython.cast(int8_t, row[2 * class_ + 3])
    bias: uint16_t = dense_count * DENSE_BIAS
    unseen: int32_t = (last - first + 1) * UNSEEN_LETTER
    for class_ in range(script.first_class, script.first_class + script.class_count):
        scores[class_] = cython.cast(cython.short, sums[class_] - bias) - unseen


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_dense(rows: Rows, first: cython.Py_ssize_t, sums: cython.p_ushort) -> cython.void:
    """Sum one group of classes over the rows before NULL."""
    block = cython.declare(uint16_t[DENSE_GROUP])
    memset(block, 0, 2 * DENSE_GROUP)
    class_: cython.Py_ssize_t
    while rows[0]:  # A counted loop would be fused with the next, and lose its vectors.
        weights: Bytes = rows[0] + 2 + first
        rows += 1
        for class_ in range(DENSE_GROUP):
            block[class_] += weights[class_]
    memcpy(sums, block, 2 * DENSE_GROUP)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def spelled_gains(model: ModelRef, work: WorkRef, word: WordRef, gains: Scores) -> cython.void:
    """Set the gain of each class of the word's script: the cap for the best, down to 0."""
    letters = cython.declare(Letters)
    read_letters(cython.address(model.alphabet), work, word.start, cython.address(letters))
    spell(model, cython.address(letters), 1, letters.count + 1, gains)
    first: cython.int = model.alphabet.scripts[letters.script].first_class
    end: cython.int = first + model.alphabet.scripts[letters.script].class_count
    best: int32_t = -(1 << 20)
    class_: cython.Py_ssize_t
    for class_ in range(first, end):
        # Measuring from the best candidate keeps candidates apart on a word that suits none.
        best = max(
            best, gains[class_] - (model.non_candidate[class_] & model.settings.non_candidate_reach)
        )
    trust: int32_t = model.settings.spelled_trust
    cap: int32_t = model.settings.spelled_cap
    for class_ in range(first, end):
        gains[class_] = max(cap + ((gains[class_] - best) * trust >> TRUST_BITS), 0)
