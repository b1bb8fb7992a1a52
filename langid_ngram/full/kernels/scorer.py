# cython: infer_types=True
"""Step 3: add up the words' evidence for every language.

A listed word was scored in training, so it costs one look-up. Spelling an unlisted one costs twenty
times that, and `judge` does it only while the capped evidence still to come could change the
verdict or its confidence.
"""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    BLOCK,
    BLOCK_PAIRS,
    CLASSES,
    FULL_WEIGHT,
    LISTED,
    NAME_PART,
    NO_CLASS,
    REPEATED,
    SCRIPT_ALONE,
    SEEN_SLOTS,
    SPELLED,
    WORD_ROW,
    Bytes,
    ModelRef,
    Scores,
    Verdict,
    WordRef,
    WorkRef,
)
from cython.cimports.langid_ngram.full.kernels.lookup import find_rows
from cython.cimports.langid_ngram.full.kernels.scanner import scan_block
from cython.cimports.langid_ngram.full.kernels.speller import spelled_gains
from cython.cimports.langid_ngram.full.kernels.verdict import weigh
from cython.cimports.libc.stdint import int32_t, int64_t, uint16_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memset

# Past this weight (a million distinct words) scores are halved, so that they never overflow.
_HEAVIEST = cython.declare(cython.int, 1 << 21)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def begin(model: ModelRef, work: WorkRef, start: int64_t, end: int64_t) -> cython.void:
    """Start to score the loaded text from `start` to `end`, and read its first block."""
    work.start = work.cursor = start
    work.end = end
    scan_block(cython.address(model.alphabet), work, cython.address(model.words))
    memcpy(work.scores, model.priors, 4 * CLASSES)
    for index in range(work.script_count):
        work.script_weights[work.scripts_present[index]] = 0
    work.script_count = work.weight = work.unspelled_weight = 0
    _forget_words(work)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def next_block(model: ModelRef, work: WorkRef) -> cython.bint:
    if work.cursor >= work.end:
        return False
    if work.seen_count > SEEN_SLOTS // 4:
        _forget_words(work)
    if work.weight > _HEAVIEST:
        work.weight >>= 1
        work.unspelled_weight >>= 1
        for index in range(CLASSES):
            work.scores[index] >>= 1
        for index in range(work.script_count):
            script = work.scripts_present[index]
            work.script_weights[script] = (work.script_weights[script] + 1) >> 1
    scan_block(cython.address(model.alphabet), work, cython.address(model.words))
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _forget_words(work: WorkRef) -> cython.void:
    """Empty the set of seen words: entries with an old serial number count as free."""
    work.seen_count = 0
    work.seen_serial += 1
    if work.seen_serial == 0:
        memset(work.seen, 0, 8 * SEEN_SLOTS)
        work.seen_serial = 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_repeat(work: WorkRef, key: uint64_t) -> cython.bint:
    entry: uint64_t = key >> 32 << 32 | work.seen_serial
    slot: uint32_t = (key >> 20) % SEEN_SLOTS
    while (cython.cast(uint32_t, work.seen[slot]) == work.seen_serial) & (work.seen[slot] != entry):
        slot = (slot + 1) % SEEN_SLOTS
    repeat: cython.bint = work.seen[slot] == entry
    work.seen[slot] = entry
    work.seen_count += not repeat
    return repeat


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _lists_a_candidate(model: ModelRef, row: Bytes) -> cython.bint:
    all_non_candidates: int32_t = -1
    for index in range(row[0]):
        all_non_candidates &= model.non_candidate[row[2 * index + 2]]
    return not all_non_candidates


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def look_up(model: ModelRef, work: WorkRef, skip_repeats: cython.bint) -> cython.void:
    """Find the row and the source of each word of the block. Only a listed word has a row."""
    keys = cython.declare(uint64_t[BLOCK])
    rows = cython.declare(Bytes[BLOCK])
    places = cython.declare(cython.int[BLOCK])
    count: cython.int = 0
    index: cython.int
    word: WordRef
    for index in range(work.word_count):
        word = work.words + index
        # Saying a word again says nothing new about its language.
        repeat: cython.bint = skip_repeats and _is_repeat(work, word.key)
        word.source = NAME_PART if word.weight == 0 else SCRIPT_ALONE + repeat
        work.rows[index] = model.words.rows
        keys[count] = word.key
        places[count] = index
        count += (model.alphabet.scripts[word.script].class_count > 1) & (
            word.source == SCRIPT_ALONE
        )
    find_rows(cython.address(model.words), keys, count, rows)
    for index in range(count):
        row: Bytes = rows[index]
        if model.has_non_candidates and not _lists_a_candidate(model, row):
            row = model.words.rows
        work.rows[places[index]] = row
        work.words[places[index]].source = LISTED + (row == model.words.rows)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_listed(work: WorkRef, first: cython.int, end: cython.int) -> cython.void:
    """Add all of some words' evidence but their spelling.

    Rows differ in length, and a loop over each would end in a mispredicted branch. So they are
    first copied end to end, each as if it were the longest, in one queue for each weight.
    """
    names = cython.declare(uint16_t[BLOCK_PAIRS])
    others = cython.declare(uint16_t[BLOCK_PAIRS])
    name_count: cython.Py_ssize_t = 0
    other_count: cython.Py_ssize_t = 0
    total: int32_t = 0
    unspelled: int32_t = 0
    index: cython.Py_ssize_t
    for index in range(first, end):
        word: WordRef = work.words + index
        weight: int32_t = word.weight * (word.source != REPEATED)
        if work.script_weights[word.script] == 0 and weight:
            work.scripts_present[work.script_count] = word.script
            work.script_count += 1
        work.script_weights[word.script] += weight
        total += weight
        unspelled += weight * (word.source == SPELLED)
        row: Bytes = work.rows[index]
        length: cython.Py_ssize_t = min(cython.cast(cython.int, row[0]), WORD_ROW)
        for pair in range(length, row[0]):  # Only `extend` makes a row longer.
            work.scores[row[2 * pair + 2]] += row[2 * pair + 3] * weight
        memcpy(names + name_count, row + 2, 2 * WORD_ROW)
        memcpy(others + other_count, row + 2, 2 * WORD_ROW)
        name_count += length & -(weight & 1)
        other_count += length & -(weight >> 1)
    work.weight += total
    work.unspelled_weight += unspelled
    scores: Scores = work.scores
    pairs: Bytes = cython.cast(Bytes, names)
    for index in range(name_count):
        scores[pairs[2 * index]] += pairs[2 * index + 1]
    pairs = cython.cast(Bytes, others)
    for index in range(other_count):
        scores[pairs[2 * index]] += pairs[2 * index + 1] * FULL_WEIGHT
    # The leader nearly always heads some word's row.
    best: int32_t = min(scores[work.favourite], 1 << 22) * CLASSES + work.favourite
    for index in range(first, end):
        class_: int32_t = work.rows[index][2]
        best = max(best, min(scores[class_], 1 << 22) * CLASSES + class_)
    work.favourite = best & CLASSES - 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_spelling(model: ModelRef, work: WorkRef, word: WordRef) -> cython.void:
    gains = cython.declare(int32_t[CLASSES])
    spelled_gains(model, work, word, gains)
    first: cython.int = model.alphabet.scripts[word.script].first_class
    doubling: cython.int = word.weight - 1
    for class_ in range(first, first + model.alphabet.scripts[word.script].class_count):
        work.scores[class_] += gains[class_] << doubling
    work.unspelled_weight -= word.weight


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def add_word(model: ModelRef, work: WorkRef, index: cython.int) -> cython.void:
    _add_listed(work, index, index + 1)
    if work.words[index].source == SPELLED:
        _add_spelling(model, work, work.words + index)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def score_all(model: ModelRef, work: WorkRef) -> cython.void:
    """After `begin`, add the evidence of every word."""
    while True:
        look_up(model, work, True)
        for index in range(work.word_count):
            add_word(model, work, index)
        if not next_block(model, work):
            return


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def judge(model: ModelRef, work: WorkRef) -> Verdict:
    """After `begin` and `look_up`: the verdict of `score_all`, with the least spelling."""
    fits_one_block: cython.bint = work.cursor >= work.end
    _add_listed(work, 0, work.word_count)
    while next_block(model, work):
        look_up(model, work, True)
        _add_listed(work, 0, work.word_count)
    verdict: Verdict = weigh(model, work)
    if not fits_one_block and verdict.class_ == NO_CLASS and work.unspelled_weight:
        begin(model, work, work.start, work.end)
        score_all(model, work)
        return weigh(model, work)
    for index in range(work.word_count):
        if verdict.class_ != NO_CLASS:
            break
        if work.words[index].source == SPELLED:
            _add_spelling(model, work, work.words + index)
            verdict = weigh(model, work)
    return verdict
