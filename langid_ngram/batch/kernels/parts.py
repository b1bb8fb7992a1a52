# cython: infer_types=True
"""Reads all of a text once, for what adds up over a file's pieces and `shares` would round away."""

from cython.cimports.langid_ngram.full.kernels.answer_layout import if_sure
from cython.cimports.langid_ngram.full.kernels.engine import Engine, Hinted, return_work
from cython.cimports.langid_ngram.full.kernels.layout import WorkRef

from langid_ngram.full.results import Result


def parts_of(engine: Engine, text: object, hint: object) -> list[tuple[Result, int]]:
    """Each language's own verdict and characters, in a text that is longer than MOST_GLANCED."""
    hinted: Hinted = engine.hinted(hint)
    work: WorkRef = engine.load(text, hinted)
    try:
        engine.answer(work, True)
        return [
            (
                engine.result(if_sure(engine.least, work.parts[place].verdict)),
                work.parts[place].size,
            )
            for place in range(work.part_count if work.word_count else 0)
        ]
    finally:
        return_work(work)
