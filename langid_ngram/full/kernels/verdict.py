# cython: infer_types=True
"""Step 4: turn the contenders' totals into confidences.

The confidence is a softmax whose temperature grows with the text, because words are not the
independent witnesses that adding their scores assumes. Languages that are not candidates take part
too: they cannot win, but they drain the confidence of a text that is plainly theirs.
"""

import cython
from cython.cimports.langid_ngram.full.kernels.layout import (
    CERTAIN,
    DOUBLING,
    EVEN,
    FULL_WEIGHT,
    HIGHEST,
    LOWEST,
    NO_CLASS,
    PER_NAT,
    TEMPERATURES,
    WIDEST,
    Halves,
    Limits,
    ModelRef,
    Rival,
    RivalRef,
    Scores,
    ScriptRef,
    Verdict,
    VerdictRef,
    WorkRef,
    first_only,
    in_vectors,
    is_answer,
    total_of,
)
from cython.cimports.libc.math import M_LN2, powf
from cython.cimports.libc.stdint import int16_t, int32_t, int64_t, uint16_t, uint32_t

_FINER = cython.declare(cython.int, 16)  # A scale counts in these parts of a DOUBLING's part.
# In doublings: a lead that leaves a rival half a percent, and one that leaves it no odds at all.
_SURE = cython.declare(cython.int, 15 * DOUBLING * _FINER // 2)
_HORIZON = cython.declare(cython.int, 13 * DOUBLING * _FINER)
# The upper half of EVEN as a float: an exponent of 127 + 12, and seven bits of fraction.
_EVEN_BITS = cython.declare(int16_t, (127 + 12) * DOUBLING)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def odds_scale(model: ModelRef, weight: int32_t) -> int32_t:
    """What one point of deficit takes off a rival's log odds, in a text of this weight."""
    words: cython.float = max(weight / cython.cast(cython.float, FULL_WEIGHT), 1.0)
    temperature = model.settings.temperature * powf(words, model.settings.temperature_growth)
    scale: cython.double = DOUBLING * _FINER / (M_LN2 * temperature * PER_NAT * FULL_WEIGHT)
    return max(cython.cast(int32_t, scale + 0.5), 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _scale(model: ModelRef, work: WorkRef) -> int32_t:
    is_short: cython.bint = work.weight < TEMPERATURES
    return model.odds_scales[work.weight] if is_short else odds_scale(model, work.weight)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def rounded(thousandths: cython.int) -> cython.int:
    """CERTAIN, or hundredths: calibration is no finer. Rounding down keeps a sum within 1."""
    return CERTAIN if thousandths >= CERTAIN else thousandths // 10 * 10


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def verdict_of(model: ModelRef, work: WorkRef) -> Verdict:
    """After `find_leader` and `measure_fit`. A language's chance is that of all its classes."""
    odds = cython.declare(cython.int[WIDEST])
    none: Verdict = Verdict(class_=NO_CLASS, confidence=0)
    if work.leader == NO_CLASS or model.is_noise[work.leader]:
        return none
    lead: int64_t = (cython.cast(int64_t, work.lead) - work.runner_up) * _scale(model, work)
    if lead >= _SURE:
        return _answer(work, 1, 1)
    if lead <= -_SURE:
        return none
    language: uint16_t = model.language_of[work.leader]
    mass: int32_t = 0
    own: int32_t = 0
    column: cython.Py_ssize_t
    for index in range(work.script_count):
        script: ScriptRef = model.alphabet.scripts + work.scripts_present[index]
        _fill_odds(model, work, script.first_class, script.major_count, odds)
        languages: Halves = model.language_of + script.first_class
        for column in range(in_vectors(script.major_count)):
            mass += odds[column]
            own += odds[column] & -(languages[column] == language)
    for index in range(work.minor_count):
        _fill_odds(model, work, work.minors[index], 1, odds)
        mass += odds[0]
        own += odds[0] * (model.language_of[work.minors[index]] == language)
    return _answer(work, own, mass)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _answer(work: WorkRef, odds: int64_t, mass: int64_t) -> Verdict:
    """One with less than a hundredth of a chance is worth less than `und`."""
    confidence: cython.int = _confidence(work, odds, mass)
    return Verdict(class_=work.leader if confidence else NO_CLASS, confidence=confidence)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _confidence(work: WorkRef, odds: int64_t, mass: int64_t) -> cython.int:
    """What the fit leaves is for languages that the model does not know."""
    return rounded(1000 * work.fit.chance * odds // (EVEN * max(mass, 1)))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _fill_odds(
    model: ModelRef, work: WorkRef, first: cython.int, size: cython.int, odds: cython.p_int
) -> cython.void:
    """Of some adjacent classes against the leader, where EVEN is even. Zeros fill the last vector.

    A float's bits are nearly its logarithm, so writing log odds there takes the place of `exp`, to
    within 6% (Schraudolph 1999).
    """
    bits = cython.declare(uint32_t[WIDEST])
    scale: int16_t = _scale(model, work)
    reach: int32_t = _HORIZON // scale
    level: int64_t = cython.cast(int64_t, work.lead) - work.earned[model.script_of[first]]
    top: int16_t = min(max(level, LOWEST + reach), HIGHEST)
    least: int16_t = top - reach
    most: int16_t = min(top + _SURE // scale, HIGHEST)
    if level - reach > HIGHEST:
        most = least
    scores: Scores = work.scores + first
    limits: Limits = first_only(model, size)
    standings: Limits = model.standings + first
    standing: int16_t = model.standings[work.leader]
    nothing: int16_t = 0
    even: int16_t = _EVEN_BITS
    column: cython.Py_ssize_t
    for column in range(in_vectors(size)):
        score: int16_t = min(max(min(scores[column], limits[column]), least), most)
        behind: int16_t = cython.cast(int16_t, (top - score) * scale) >> 4
        gap: int16_t = max(cython.cast(int16_t, standing - standings[column]), nothing)
        bits[column] = cython.cast(uint32_t, cython.cast(uint16_t, even - behind - gap)) << 16
    for column in range(in_vectors(size)):
        odds[column] = cython.cast(int32_t, cython.cast(cython.p_float, bits)[column])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def list_rivals(model: ModelRef, work: WorkRef) -> int32_t:
    """Set `work.rivals` to the contenders' languages, and return the sum of their odds."""
    odds = cython.declare(cython.int[WIDEST])
    work.rival_count = 0
    mass: int32_t = 0
    for index in range(work.script_count):
        script: ScriptRef = model.alphabet.scripts + work.scripts_present[index]
        _fill_odds(model, work, script.first_class, script.major_count, odds)
        for column in range(script.major_count):
            _add_rival(model, work, script.first_class + column, odds[column])
            mass += odds[column]
    for index in range(work.minor_count):
        _fill_odds(model, work, work.minors[index], 1, odds)
        _add_rival(model, work, work.minors[index], odds[0])
        mass += odds[0]
    return mass


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_rival(model: ModelRef, work: WorkRef, class_: cython.int, odds: int32_t) -> cython.void:
    """A language that has several classes is listed once, by the best."""
    language: cython.int = model.language_of[class_]
    total: int32_t = total_of(model, work, class_)
    place: cython.int = work.places[language]
    if place >= work.rival_count or model.language_of[work.rivals[place].class_] != language:
        work.rivals[work.rival_count] = Rival(odds=odds, total=total, class_=class_)
        work.places[language] = work.rival_count
        work.rival_count += 1
        return
    rival: RivalRef = work.rivals + place
    rival.odds += odds
    if total > rival.total:
        rival.total, rival.class_ = total, class_


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def rank(model: ModelRef, work: WorkRef, leaders: VerdictRef, count: cython.int) -> cython.int:
    """Fill in up to `count` candidates whose script is in the text, best first.

    Returns how many: none for a text that is no language, or none of the candidates.
    """
    leaders[0] = verdict_of(model, work)
    if leaders[0].class_ == NO_CLASS or count == 1:
        return leaders[0].class_ != NO_CLASS
    mass: int32_t = list_rivals(model, work)
    found: cython.int = _best_rivals(model, work, count - 1)
    if found < count - 1:
        list_rivals(model, work)
        for index in range(work.script_count):
            script: ScriptRef = model.alphabet.scripts + work.scripts_present[index]
            for column in range(script.major_count, script.class_count):
                _add_rival(model, work, script.first_class + column, 0)
        found = _best_rivals(model, work, count - 1)
    left: cython.int = 1000 - leaders[0].confidence
    for place in range(found):
        confidence: cython.int = _confidence(work, work.rivals[place].odds, mass)
        leaders[place + 1].class_ = work.rivals[place].class_
        leaders[place + 1].confidence = rounded(min(confidence, leaders[place].confidence, left))
        left -= leaders[place + 1].confidence
    return found + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _best_rivals(model: ModelRef, work: WorkRef, most: cython.int) -> cython.int:
    """Sort the best candidates but the leader to the front of the rivals. Returns how many."""
    found: cython.int = 0
    for index in range(work.rival_count):
        rival: Rival = work.rivals[index]
        if found == most and not _beats(rival, work.rivals[found - 1]):
            continue
        is_leader: cython.bint = model.language_of[rival.class_] == model.language_of[work.leader]
        if is_answer(model, rival.class_) and not is_leader:
            found += found < most
            place: cython.int = found - 1
            while place and _beats(rival, work.rivals[place - 1]):
                work.rivals[place] = work.rivals[place - 1]
                place -= 1
            work.rivals[place] = rival
    return found


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _beats(rival: Rival, other: Rival) -> cython.bint:
    if rival.odds != other.odds:
        return rival.odds > other.odds
    return rival.total > other.total or (rival.total == other.total and rival.class_ < other.class_)
