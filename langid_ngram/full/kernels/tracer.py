# cython: infer_types=True
"""Replay a verdict a word at a time, and write down what each word added."""

import cython
from cython.cimports.langid_ngram.full.kernels.engine import Engine, Hinted, return_work
from cython.cimports.langid_ngram.full.kernels.judge import (
    judge_stretch,
    start_scores,
)
from cython.cimports.langid_ngram.full.kernels.layout import (
    CLASSES,
    COLUMNS,
    EVEN,
    FULL_WEIGHT,
    NO_CLASS,
    PER_NAT,
    Letters,
    LettersRef,
    ModelRef,
    ScriptRef,
    Spelling,
    Verdict,
    WordRef,
    WorkRef,
    is_unlisted,
)
from cython.cimports.langid_ngram.full.kernels.mixture import rank_parts
from cython.cimports.langid_ngram.full.kernels.scanner import letters_of, word_of
from cython.cimports.langid_ngram.full.kernels.scorer import (
    add_heads,
    add_spelling,
    add_tail,
    add_unlisted_minors,
    clear,
)
from cython.cimports.langid_ngram.full.kernels.speller import (
    hash_ngrams,
    spell_majors,
    spell_minor,
)
from cython.cimports.langid_ngram.full.kernels.verdict import list_rivals
from cython.cimports.libc.stdint import int16_t
from cython.cimports.libc.string import memset

from langid_ngram.full.doubts import find_doubts
from langid_ngram.full.explanation import Doubt, Explanation, LetterEvidence, Source, WordEvidence


def explain(
    engine: Engine, text: object, k: cython.Py_ssize_t, hint: object, is_brief: cython.bint = False
) -> Explanation:
    """One that `is_brief` has no doubts and no letters, which take much of the time."""
    if k < 1:
        raise ValueError(f"k must be at least 1, not {k}")
    leaders = cython.declare(Verdict[CLASSES])
    starts = cython.declare(int16_t[CLASSES])
    model: ModelRef = cython.address(engine.model)
    hinted: Hinted = engine.hinted(hint)
    work: WorkRef = engine.load(text, hinted)
    try:
        verdict: Verdict = engine.answer(work, False)
        shares = engine.shares_of(work)
        largest: cython.int = work.parts[0].verdict.class_
        is_withheld: cython.bint = engine.least[largest] > 0 and verdict.class_ != largest
        doubts = () if is_brief else _doubts(engine, work, shares, is_withheld)
        count: cython.int = 0
        if verdict.class_ != NO_CLASS or is_withheld:
            count = rank_parts(model, work, leaders, min(k, CLASSES))
        classes = [leaders[place].class_ for place in range(count)]
        if work.part_count > 1:  # Show every part's words, not only the answer's.
            judge_stretch(model, work, 0, work.length)
        start_scores(model, work, starts)
        priors = [starts[class_] for class_ in classes]
        words = _words(model, work, classes, priors, is_brief)
        languages = tuple([engine.varieties[class_].language for class_ in classes])
        totals = words[len(words) - 1].running if words else _nats(priors)
        return Explanation(
            engine.result(verdict),
            languages,
            _nats(priors),
            totals,
            tuple(words),
            shares,
            doubts,
            work.is_sampled,
        )
    finally:
        return_work(work)


def measured_fit(engine: Engine, text: object) -> tuple[int, float, float, float]:
    """The leader's class, and the words, gain and coverage of its fit. For training."""
    work: WorkRef = engine.load(text, engine.hinted(None))
    try:
        engine.answer(work, False)
        return (work.leader, work.fit.words, work.fit.gain, work.fit.coverage)
    finally:
        return_work(work)


@cython.cfunc
def _doubts(
    engine: Engine, work: WorkRef, shares: dict[str, float], is_withheld: cython.bint
) -> tuple[Doubt, ...]:
    model: ModelRef = cython.address(engine.model)
    if work.leader == NO_CLASS:
        return find_doubts(None, [], 1, shares, False, model.has_non_candidates)
    mass: cython.double = list_rivals(model, work)
    rivals = []
    for place in range(work.rival_count):
        class_: cython.int = work.rivals[place].class_
        is_other: cython.bint = model.language_of[class_] != model.language_of[work.leader]
        if is_other and work.rivals[place].odds:
            chance = work.rivals[place].odds / mass
            rivals.append((engine.varieties[class_].language, chance, model.ceilings[class_] > 0))
    leader = engine.varieties[work.leader].language
    fit = work.fit.chance / float(EVEN)
    return find_doubts(leader, rivals, fit, shares, is_withheld, model.has_non_candidates)


@cython.cfunc
def _words(
    model: ModelRef, work: WorkRef, classes: list[int], running: list[int], is_brief: cython.bint
) -> list[WordEvidence]:
    letters = cython.declare(Letters)
    words = []
    for index in range(work.word_count):
        word: WordRef = work.words + index
        gains = _gains(model, work, word, classes)
        running = [before + gain for before, gain in zip(running, gains, strict=True)]
        letters_of(model, work, word, cython.address(letters))
        has_letters: cython.bint = not is_brief and word.counted and is_unlisted(model, word)
        words.append(
            WordEvidence(
                start=word.start,
                end=word.end,
                word=word_of(cython.address(letters)),
                source=_source(model, word),
                weight=word.weight / cython.cast(cython.double, FULL_WEIGHT),
                evidence=_nats(gains),
                running=_nats(running),
                letters=_letters(model, cython.address(letters), classes) if has_letters else (),
            )
        )
    return words


@cython.cfunc
def _source(model: ModelRef, word: WordRef) -> Source:
    if not word.counted:
        return "repeat" if word.weight else "name"
    if is_unlisted(model, word):
        return "spelled" if word.is_spelled else "unlisted"
    return "listed" if model.alphabet.scripts[word.script].class_count > 1 else "script"


@cython.cfunc
def _gains(model: ModelRef, work: WorkRef, word: WordRef, classes: list[int]) -> list[int]:
    """Take one word through the steps that the verdict took."""
    if not word.counted:
        return [0] * len(classes)
    memset(work.scores, 0, 2 * model.class_count)
    clear(work)
    add_heads(model, work, word, word + 1)
    if work.has_tails_added:
        add_tail(model, work, word)
    if word.is_spelled:
        add_spelling(model, work, word)
    elif work.has_minors_spelled and word.row != model.no_row:
        add_unlisted_minors(model, work, word)
    earned: cython.int = work.earned[word.script]
    return [
        work.scores[class_] + (earned if model.script_of[class_] == word.script else 0)
        for class_ in classes
    ]


@cython.cfunc
def _letters(
    model: ModelRef, letters: LettersRef, classes: list[int]
) -> tuple[LetterEvidence, ...]:
    spelling = cython.declare(Spelling)
    majors = cython.declare(int16_t[COLUMNS])
    script: ScriptRef = model.alphabet.scripts + letters.script
    found = []
    for place, letter in enumerate(word_of(letters) + " ", 1):
        hash_ngrams(letters, place, place, cython.address(spelling))
        spell_majors(model, cython.address(spelling), majors)
        scores = []
        for class_ in classes:
            column: cython.int = class_ - script.first_class
            if not 0 <= column < script.class_count:
                scores.append(-spelling.unseen)
            elif column < script.major_count:
                scores.append(majors[column])
            else:
                scores.append(spell_minor(model, cython.address(spelling), class_))
        found.append(LetterEvidence(letter, tuple([score / float(PER_NAT) for score in scores])))
    return tuple(found)


@cython.cfunc
def _nats(scores: list[int]) -> tuple[float, ...]:
    return tuple([score / float(PER_NAT * FULL_WEIGHT) for score in scores])
