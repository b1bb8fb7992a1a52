"""Spread many texts over threads."""

from array import array
from collections.abc import Iterable

from langid_ngram.full.bulk import judge_strings, results
from langid_ngram.full.engine import Engine
from langid_ngram.full.results import Result


def detect_many(engine: Engine, texts: Iterable[str | None], threads: int | None) -> list[Result]:
    batch = tuple(texts)
    lanes, confidences = array("B", bytes(len(batch))), array("H", bytes(2 * len(batch)))
    judge_strings(engine, batch, lanes, confidences)
    return results(engine, lanes, confidences)
