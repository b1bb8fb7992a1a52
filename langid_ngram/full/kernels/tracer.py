# cython: infer_types=True
"""Run the scorer a word at a time, and write down what each word adds."""

import cython
from cython.cimports.langid_ngram.full.kernels.engine import Engine, return_work
from cython.cimports.langid_ngram.full.kernels.layout import (
    CLASSES,
    FULL_WEIGHT,
    PER_NAT,
    SPELLED,
    UNSEEN_LETTER,
    Letters,
    LettersRef,
    ModelRef,
    Verdict,
    WordRef,
    WorkRef,
)
from cython.cimports.langid_ngram.full.kernels.scanner import read_letters, word_of
from cython.cimports.langid_ngram.full.kernels.scorer import (
    add_word,
    begin,
    look_up,
    next_block,
    score_all,
)
from cython.cimports.langid_ngram.full.kernels.speller import spell
from cython.cimports.langid_ngram.full.kernels.verdict import rank, totals
from cython.cimports.libc.stdint import int32_t

from langid_ngram.full.explanation import SOURCES, Explanation, LetterEvidence, WordEvidence


def explain(engine: Engine, text: object, k: cython.Py_ssize_t) -> Explanation:
    if k < 1:
        raise ValueError(f"k must be at least 1, not {k}")
    leaders = cython.declare(Verdict[CLASSES])
    model: ModelRef = cython.address(engine.model)
    work: WorkRef = engine.load(text)
    try:
        result = engine.result(engine.judge_part(work, 0, work.length))
        begin(model, work, 0, work.length)
        score_all(model, work)
        count: cython.int = rank(model, work, leaders, min(k, CLASSES))
        classes = [leaders[place].class_ for place in range(count)]
        begin(model, work, 0, work.length)
        priors = _totals(model, work, classes)
        words = _words(model, work, classes)
        languages = tuple([engine.varieties[class_].language for class_ in classes])
        return Explanation(
            result, languages, _nats(priors), _nats(_totals(model, work, classes)), tuple(words)
        )
    finally:
        return_work(work)


@cython.cfunc
def _words(model: ModelRef, work: WorkRef, classes: list[int]) -> list[WordEvidence]:
    letters = cython.declare(Letters)
    words = []
    while True:
        look_up(model, work, True)
        after = _totals(model, work, classes)
        for index in range(work.word_count):
            word: WordRef = work.words + index
            add_word(model, work, index)
            before, after = after, _totals(model, work, classes)
            read_letters(cython.address(model.alphabet), work, word.start, cython.address(letters))
            words.append(
                WordEvidence(
                    start=word.start,
                    end=word.end,
                    word=word_of(cython.address(letters)),
                    source=SOURCES[word.source],
                    weight=word.weight / cython.cast(cython.double, FULL_WEIGHT),
                    evidence=_nats([new - old for old, new in zip(before, after, strict=True)]),
                    running=_nats(after),
                    letters=(
                        _letters(model, cython.address(letters), classes)
                        if word.source == SPELLED
                        else ()
                    ),
                )
            )
        if not next_block(model, work):
            return words


@cython.cfunc
def _letters(
    model: ModelRef, letters: LettersRef, classes: list[int]
) -> tuple[LetterEvidence, ...]:
    scores = cython.declare(int32_t[CLASSES])
    found = []
    for place, letter in enumerate(word_of(letters) + " ", 1):
        for class_ in range(CLASSES):
            scores[class_] = -UNSEEN_LETTER  # For a language of another script.
        spell(model, letters, place, place, scores)
        nats = [scores[class_] / cython.cast(cython.double, PER_NAT) for class_ in classes]
        found.append(LetterEvidence(letter, tuple(nats)))
    return tuple(found)


@cython.cfunc
def _totals(model: ModelRef, work: WorkRef, classes: list[int]) -> list[int]:
    scores = cython.declare(int32_t[CLASSES])
    totals(model, work, scores)
    return [scores[class_] for class_ in classes]


@cython.cfunc
def _nats(scores: list[int]) -> tuple[float, ...]:
    return tuple([score / float(PER_NAT * FULL_WEIGHT) for score in scores])
