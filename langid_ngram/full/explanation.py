"""The evidence behind a verdict. Scores are in nats, in the order of `Explanation.languages`."""

from typing import Literal, NamedTuple

from langid_ngram.full.results import Result

Source = Literal["listed", "spelled", "script", "repeat", "name", "unlisted"]


class LetterEvidence(NamedTuple):
    """One letter's share of a spelled word's log probability. The word's end is a space."""

    letter: str
    scores: tuple[float, ...]


class WordEvidence(NamedTuple):
    """What `text[start:end]` adds to each language's score, and the scores after it."""

    start: int
    end: int
    word: str
    source: Source
    weight: float
    evidence: tuple[float, ...]
    running: tuple[float, ...]
    letters: tuple[LetterEvidence, ...]


class Doubt(NamedTuple):
    """One reason for a low confidence, and a sentence that says it."""

    kind: Literal["rival", "fit", "mix", "candidates", "noise", "no-words", "threshold"]
    message: str


class Explanation(NamedTuple):
    """`totals` are `priors` plus every word's evidence. `languages` is empty for no language.

    `is_sampled` says that the text was long, and that `words` are only those that were read.
    """

    result: Result
    languages: tuple[str, ...]
    priors: tuple[float, ...]
    totals: tuple[float, ...]
    words: tuple[WordEvidence, ...]
    shares: dict[str, float]
    doubts: tuple[Doubt, ...]
    is_sampled: bool
