# cython: infer_types=True
"""Step 3: add up the words' evidence for every class. judge.py decides how much of it is needed.

Scores are 16 bits wide, so that eight fit in a vector. What a word gives a whole script is kept
apart, in `work.earned`.
"""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    COLUMNS,
    DONORS,
    HEAD,
    MOST_MINORS,
    NARROW_BITS,
    QUEUED_PAIRS,
    QUEUED_WORDS,
    TRUST_BITS,
    WIDE_BITS,
    Bytes,
    Halves,
    Letters,
    Limits,
    ModelRef,
    ProfileRef,
    Scores,
    ScriptRef,
    Spelling,
    SpellingRef,
    WordRef,
    WorkRef,
    floor_of,
    gain_in,
    gain_of,
    pairs_of,
)
from cython.cimports.langid_ngram.full.kernels.scanner import letters_of
from cython.cimports.langid_ngram.full.kernels.speller import (
    fetch_minor,
    hash_ngrams,
    spell_majors,
    spell_minor,
)
from cython.cimports.libc.stdint import int16_t, int32_t, uint16_t

_HEADROOM = cython.declare(cython.int, 120)  # This much weight, at a gain of 255, fits in 16 bits.
_LOWEST = cython.declare(int32_t, -30_000)  # A class never falls further behind its script's best.
_WORST_SPELLING = cython.declare(int16_t, -1000)  # Far past the cap, yet safe to multiply.


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def clear(work: WorkRef) -> cython.void:
    """Start a tally from the scores that `work` holds."""
    for index in range(work.script_count):
        work.script_weights[work.scripts_present[index]] = 0
    work.script_count = work.weight = work.unspelled_weight = work.tailed_weight = 0
    work.headroom = _HEADROOM
    work.is_rebased = False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def add_heads(model: ModelRef, work: WorkRef, word: WordRef, end: WordRef) -> cython.void:
    """Add the heads of the rows of the words up to `end`, and what they earn their scripts."""
    while word < end:
        word = _add_some_heads(model, work, word, min(word + QUEUED_WORDS, end))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_some_heads(model: ModelRef, work: WorkRef, word: WordRef, end: WordRef) -> WordRef:
    """Up to `end`, or to a word of another script. Returns where it stopped.

    Rows differ in length, and a loop over each would end in a mispredicted branch. So they are
    first unpacked end to end, each as if it were the longest.
    """
    classes = cython.declare(cython.ushort[QUEUED_PAIRS])
    gains = cython.declare(cython.ushort[QUEUED_PAIRS])
    is_wide: cython.bint = model.encoding.class_bits == WIDE_BITS
    step: uint16_t = model.encoding.gain_step
    no_row: Bytes = model.no_row
    script: cython.int = word.script
    count: cython.Py_ssize_t = 0
    weight: int32_t = 0
    unlisted: int32_t = 0
    tailed: int32_t = 0
    while word < end and word.script == script:
        counted: int32_t = word.counted
        length: int32_t = word.row[0]
        _unpack(pairs_of(word.row), is_wide, step * counted, classes + count, gains + count)
        count += min(length, HEAD)
        weight += counted
        unlisted += counted & -(word.row == no_row)
        tailed += counted & -(length > HEAD)
        word += 1
    if weight:
        _credit_script(model, work, script, weight, unlisted)
        _make_room(model, work, weight)
        work.tailed_weight += tailed
        _add_pairs(work.scores, classes, gains, count)
    return word


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _unpack(
    pairs: Halves,
    is_wide: cython.bint,
    scale: uint16_t,
    classes: cython.p_ushort,
    gains: cython.p_ushort,
) -> cython.void:
    """The next HEAD pairs. Only a constant shift makes vectors."""
    if is_wide:
        _unpack_at(pairs, WIDE_BITS, scale, classes, gains)
    else:
        _unpack_at(pairs, NARROW_BITS, scale, classes, gains)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _unpack_at(
    pairs: Halves,
    class_bits: cython.int,
    scale: uint16_t,
    classes: cython.p_ushort,
    gains: cython.p_ushort,
) -> cython.void:
    class_mask: uint16_t = (1 << class_bits) - 1
    index: cython.Py_ssize_t
    for index in range(HEAD):
        pair: uint16_t = pairs[index]
        classes[index] = pair & class_mask
        gains[index] = cython.cast(uint16_t, pair >> class_bits) * scale


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_pairs(
    scores: Scores, classes: cython.p_ushort, gains: cython.p_ushort, count: cython.Py_ssize_t
) -> cython.void:
    index: cython.Py_ssize_t
    for index in range(4):  # So that the next loop can take four at a time.
        classes[count + index] = gains[count + index] = 0
    for index in range(0, count, 4):
        scores[classes[index]] += gains[index]
        scores[classes[index + 1]] += gains[index + 1]
        scores[classes[index + 2]] += gains[index + 2]
        scores[classes[index + 3]] += gains[index + 3]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _credit_script(
    model: ModelRef, work: WorkRef, script: cython.int, weight: int32_t, unlisted: int32_t
) -> cython.void:
    if work.script_weights[script] == 0:
        work.scripts_present[work.script_count] = script
        work.script_count += 1
        work.earned[script] = 0
    unspelled: int32_t = unlisted if model.alphabet.scripts[script].class_count > 1 else 0
    work.script_weights[script] += weight
    work.earned[script] += model.alphabet.scripts[script].presence * weight
    work.earned[script] += model.tuning.unspelled_credit * unspelled
    work.weight += weight
    work.unspelled_weight += unspelled


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _make_room(model: ModelRef, work: WorkRef, weight: int32_t) -> cython.void:
    if weight > work.headroom:
        _rebase(model, work)
    work.headroom -= weight


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _rebase(model: ModelRef, work: WorkRef) -> cython.void:
    """Move each script's best score from its classes to what it has earned."""
    class_: cython.Py_ssize_t
    for index in range(work.script_count):
        script: ScriptRef = model.alphabet.scripts + work.scripts_present[index]
        scores: Scores = work.scores + script.first_class
        best: int16_t = 0
        for class_ in range(script.class_count):
            best = max(best, scores[class_])
        least: int16_t = _LOWEST + best
        for class_ in range(script.class_count):
            scores[class_] = max(scores[class_], least) - best
        work.earned[work.scripts_present[index]] += best
    work.headroom = _HEADROOM
    work.is_rebased = True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def add_tail(model: ModelRef, work: WorkRef, word: WordRef) -> cython.void:
    classes = cython.declare(cython.ushort[QUEUED_PAIRS])
    gains = cython.declare(cython.ushort[QUEUED_PAIRS])
    _make_room(model, work, word.counted)
    is_wide: cython.bint = model.encoding.class_bits == WIDE_BITS
    scale: uint16_t = model.encoding.gain_step * word.counted
    tail: Halves = pairs_of(word.row) + HEAD
    size: cython.Py_ssize_t = max(word.row[0] - HEAD, 0)
    done: cython.Py_ssize_t = 0
    while done < size:
        _unpack(tail + done, is_wide, scale, classes + done, gains + done)
        done += HEAD
    _add_pairs(work.scores, classes, gains, size)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _hash_word(model: ModelRef, work: WorkRef, word: WordRef, spelling: SpellingRef) -> cython.void:
    letters = cython.declare(Letters)
    letters_of(model, work, word, cython.address(letters))
    hash_ngrams(cython.address(letters), 1, letters.count + 1, spelling)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def add_unlisted_minors(model: ModelRef, work: WorkRef, word: WordRef) -> cython.void:
    """Score a listed word for those of `work.minors` that its row lacks: as spelled, or as lent.

    Training did this for the major classes, whose places in rows the model can afford.
    """
    spelling = cython.declare(Spelling)
    lacking = cython.declare(cython.int[MOST_MINORS])
    lead: int32_t = gain_of(model, pairs_of(word.row)[0])
    floor: int32_t = floor_of(model, word.row)
    _make_room(model, work, word.counted)
    count: cython.int = 0
    for place in range(work.minor_count):
        class_: cython.int = work.minors[place]
        if model.script_of[class_] != word.script or floor >= model.profiles[class_].rarity:
            continue
        if gain_in(model, word.row, class_):
            continue
        if count == 0:
            _hash_word(model, work, word, cython.address(spelling))
        fetch_minor(model, cython.address(spelling), class_)
        lacking[count] = class_
        count += 1
    for place in range(count):
        class_ = lacking[place]
        profile: ProfileRef = model.profiles + class_
        score: int32_t = spell_minor(model, cython.address(spelling), class_)
        score = min(score, profile.rarity - model.tuning.unseen_discount)
        for number in range(DONORS):
            lent: int32_t = gain_in(model, word.row, profile.loans[number].donor)
            if lent:
                score = max(
                    score, min(floor + lent, profile.rarity) - profile.loans[number].discount
                )
        work.scores[class_] += max(min(score - floor, lead), 0) * word.counted


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def add_spelling(model: ModelRef, work: WorkRef, word: WordRef) -> cython.void:
    """Replace what an unlisted word has earned its whole script by each class's own gain."""
    gains = cython.declare(int16_t[COLUMNS])
    minor_gains = cython.declare(int16_t[MOST_MINORS])
    spelled_gains(model, work, word, gains, minor_gains)
    _make_room(model, work, word.counted)
    script: ScriptRef = model.alphabet.scripts + word.script
    scores: Scores = work.scores + script.first_class
    counted: int16_t = word.counted
    column: cython.Py_ssize_t
    for column in range(script.major_count):
        scores[column] += gains[column] * counted
    for place in range(work.minor_count):
        work.scores[work.minors[place]] += minor_gains[place] * counted
    work.earned[word.script] -= model.tuning.unspelled_credit * counted
    work.unspelled_weight -= counted
    word.is_spelled = True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def spelled_gains(
    model: ModelRef, work: WorkRef, word: WordRef, gains: Scores, minor_gains: Scores
) -> cython.void:
    """For the script's major classes, and for `work.minors`: the cap for the best, down to 0."""
    spelling = cython.declare(Spelling)
    _hash_word(model, work, word, cython.address(spelling))
    for place in range(work.minor_count):
        fetch_minor(model, cython.address(spelling), work.minors[place])
    spell_majors(model, cython.address(spelling), gains)
    script: ScriptRef = model.alphabet.scripts + word.script
    # Measuring from the best candidate keeps candidates apart on a word that suits none.
    reach: int16_t = model.tuning.non_candidate_reach
    ceilings: Limits = model.ceilings + script.first_class
    best: int16_t = -(1 << 14)
    column: cython.Py_ssize_t
    for column in range(script.major_count):
        best = max(best, cython.cast(int16_t, gains[column] - (reach & -(ceilings[column] < 0))))
    for place in range(work.minor_count):
        class_: cython.int = work.minors[place]
        minor_gains[place] = -(1 << 14)
        if model.script_of[class_] == word.script:
            minor_gains[place] = spell_minor(model, cython.address(spelling), class_)
            best = max(best, minor_gains[place] - (reach & -(model.ceilings[class_] < 0)))
    _cap(model, gains, script.major_count, best)
    _cap(model, minor_gains, work.minor_count, best)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _cap(model: ModelRef, scores: Scores, count: cython.int, best: int16_t) -> cython.void:
    trust: int16_t = model.tuning.spelled_trust
    cap: int16_t = model.tuning.spelled_cap
    worst: int16_t = _WORST_SPELLING
    nothing: int16_t = 0
    index: cython.Py_ssize_t
    for index in range(count):
        lead: int16_t = max(cython.cast(int16_t, scores[index] - best), worst) * trust
        scores[index] = max(cython.cast(int16_t, cap + (lead >> TRUST_BITS)), nothing)
