# cython: infer_types=True
"""Score a word by its character n-grams, where no list can.

Training rewrites each language's back-off model as one weight for each n-gram, so that a word's
log probability is the plain sum of the weights of all its n-grams (see training/ngrams.py). The
major classes share one table, and are spelled together. Each minor class has a small table of its
own, and is spelled only for a text whose listed words have spoken for it.
"""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    COLUMNS,
    DENSE,
    DENSE_BIAS,
    DENSE_GROUP,
    LONGEST_SPELLING,
    ORDER,
    UNSEEN_LETTER,
    WORD_EDGE,
    Bytes,
    Fields,
    Halves,
    LettersRef,
    ModelRef,
    Rows,
    Scores,
    ScriptRef,
    SpellingRef,
    TableRef,
    empty_hash,
    extend_hash,
    key_of,
    minor_fingerprint_of,
    place_of,
    prefetch,
)
from cython.cimports.langid_ngram.full.kernels.lookup import find_rows
from cython.cimports.libc.stdint import int8_t, int16_t, int32_t, uint16_t, uint32_t, uint64_t

# No word is less probable than this, so that the difference of two scores fits in 16 bits.
_LEAST_SCORE = cython.declare(int16_t, -12_000)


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
def hash_ngrams(
    letters: LettersRef, first: cython.int, last: cython.int, spelling: SpellingRef
) -> cython.void:
    """The n-grams that end in letters `first` to `last`, which count from 1 to the word's end."""
    letters.codes[0] = letters.codes[letters.count + 1] = WORD_EDGE
    count: cython.int = 0
    for end in range(first, last + 1):
        state: uint64_t = empty_hash(letters.script)
        for index in range(min(ORDER, end + 1)):
            state = extend_hash(state, letters.codes[end - index])
            spelling.keys[count] = key_of(state)
            count += 1
    spelling.count = count
    spelling.script = letters.script
    spelling.unseen = (last - first + 1) * UNSEEN_LETTER


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def spell_majors(model: ModelRef, spelling: SpellingRef, scores: Scores) -> cython.void:
    """Set the log probability by each major class of the script, from `scores[0]` on."""
    rows = cython.declare(Bytes[LONGEST_SPELLING])
    dense_rows = cython.declare(Bytes[LONGEST_SPELLING])
    sums = cython.declare(uint16_t[COLUMNS])
    script: ScriptRef = model.alphabet.scripts + spelling.script
    table: TableRef = model.ngrams + spelling.script
    index: cython.int
    column: cython.Py_ssize_t
    find_rows(table, spelling.keys, spelling.count, rows)

    # Sorting the rows by their form first spares a mispredicted branch for each.
    dense_count: cython.int = 0
    sparse_count: cython.int = 0
    row: Bytes
    for index in range(spelling.count):
        row = dense_rows[dense_count] = rows[sparse_count] = rows[index]
        # A fingerprint can match by chance, and another script's dense row has other classes.
        dense_count += (row[0] == DENSE) & (row[1] == spelling.script)
        sparse_count += (row[0] != DENSE) & (row[0] != 0)
    for index in range(dense_count):
        prefetch(dense_rows[index] + 64)
        prefetch(dense_rows[index] + 128)

    # Sixteen-bit sums wrap, but the true ones fit: LONGEST_SPELLING * 128 < 2 ** 15.
    start: uint16_t = -(dense_count * DENSE_BIAS + spelling.unseen)
    dense_rows[dense_count] = cython.NULL
    column = 0
    while column < script.major_count:
        _add_dense(dense_rows, column, start, sums + script.first_column + column)
        column += DENSE_GROUP
    for index in range(sparse_count):
        row = rows[index]
        for column in range(row[0]):
            sums[row[2 * column + 2]] += cython.cast(int8_t, row[2 * column + 3])
    own: Halves = sums + script.first_column
    least: int16_t = _LEAST_SCORE
    for column in range(script.major_count):
        scores[column] = max(cython.cast(int16_t, own[column]), least)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_dense(
    rows: Rows, first: cython.Py_ssize_t, start: uint16_t, sums: cython.p_ushort
) -> cython.void:
    """Sum one group of classes over the rows before NULL."""
    block = cython.declare(uint16_t[DENSE_GROUP])
    column: cython.Py_ssize_t
    for column in range(DENSE_GROUP):
        block[column] = start
    while rows[0]:  # A counted loop would be fused with the next, and lose its vectors.
        weights: Bytes = rows[0] + 2 + first
        rows += 1
        for column in range(DENSE_GROUP):
            block[column] += weights[column]
    for column in range(DENSE_GROUP):
        sums[column] = block[column]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fetch_minor(model: ModelRef, spelling: SpellingRef, class_: cython.int) -> cython.void:
    """Have memory send what `spell_minor` will read."""
    buckets: Fields = model.minor_ngrams + model.profiles[class_].first_bucket
    bucket_count: uint32_t = model.profiles[class_].bucket_count
    for index in range(spelling.count):
        prefetch(buckets + place_of(spelling.keys[index], bucket_count))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def spell_minor(model: ModelRef, spelling: SpellingRef, class_: cython.int) -> int32_t:
    """The log probability by one minor class."""
    found = cython.declare(uint32_t[LONGEST_SPELLING])
    buckets: Fields = model.minor_ngrams + model.profiles[class_].first_bucket
    bucket_count: uint32_t = model.profiles[class_].bucket_count
    index: cython.Py_ssize_t
    for index in range(spelling.count):
        found[index] = buckets[place_of(spelling.keys[index], bucket_count)]
    score: int32_t = -spelling.unseen
    for index in range(spelling.count):  # Apart from the loads, so that it makes vectors.
        wanted: uint32_t = minor_fingerprint_of(spelling.keys[index])
        score += _weight_if(found[index] << 16, wanted) + _weight_if(found[index], wanted)
    return max(score, _LEAST_SCORE)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _weight_if(pair: uint32_t, fingerprint: uint32_t) -> int32_t:
    """Of the pair in the upper half, if it has this fingerprint."""
    return cython.cast(int32_t, pair) >> 24 & -(pair >> 16 & 0xFF == fingerprint)
