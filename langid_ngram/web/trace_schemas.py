"""The JSON of the answers that show all three models' work. Scores follow `languages`' order."""

from collections.abc import Iterable

from typing_extensions import TypedDict  # Pydantic refuses the standard one before Python 3.12.

from langid_ngram.full.explanation import Source
from langid_ngram.web.schemas import Result


class Classification(TypedDict):
    unigram: str
    bigram: str
    full: str
    confidence: float
    letter_candidates: list[str]
    outside_candidates: bool


class _Numbered(TypedDict):
    number: int
    line: int
    sentence: str


class ClassifiedSentence(_Numbered, Classification):
    pass


class ClassifiedText(TypedDict):
    results: Iterable[ClassifiedSentence]


class ClassifiedFile(ClassifiedText):
    notes: list[str]


class LetterStep(TypedDict):
    gram: str
    probabilities: list[float]
    running: list[float]


class LetterTrace(TypedDict):
    language: str
    scores: list[float]
    reason: str
    steps: list[LetterStep]


class LetterEvidence(TypedDict):
    letter: str
    scores: list[float]


class WordEvidence(TypedDict):
    start: int
    end: int
    word: str
    source: Source
    weight: float
    evidence: list[float]
    running: list[float]
    letters: list[LetterEvidence]


class Doubt(TypedDict):
    kind: str
    message: str


class FullTrace(TypedDict):
    result: Result
    languages: list[str]
    priors: list[float]
    totals: list[float]
    words: list[WordEvidence]
    shares: dict[str, float]
    doubts: list[Doubt]
    is_sampled: bool


class Traces(TypedDict):
    unigram: LetterTrace
    bigram: LetterTrace
    full: FullTrace


class Trace(Classification):
    text: str
    traces: Traces


class Curves(TypedDict):
    model: str
    language: str
    reason: str
    languages: list[str]
    offsets: list[int]
    scores: list[list[float]]


class Sketch(TypedDict):
    text: str
    confidence: float
    models: list[Curves]
    candidates_note: str
    outside_note: str
    ranking: list[tuple[str, float]]
    shares: list[tuple[str, float]]
    notes: list[str]
    spans: list[tuple[int, int, str, float]]
    words: list[tuple[int, int, Source, float, list[float]]]
