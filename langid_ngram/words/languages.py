"""Asks the identifier which language a corpus, or the text being typed, is in."""

import re
from functools import cache
from string import ascii_letters

from langid_ngram.full.detector import Detector
from langid_ngram.tags import UNDETERMINED

BUNDLED_LANGUAGES = ("en", "de", "es", "fr", "it", "pt")

_SENTENCE_END = re.compile(r"[.!?]\s|\n")
_FEWEST_WORDS = 3
_REACH = 200  # Characters in which to look for a sentence.
_TAIL = 80  # Characters: enough to be sure, and few enough to follow a change of language.
_SAMPLE = 10_000
_SURE = 0.9
_LIKELY = 0.6
_ODDS = 8


def pick_language(text: str, current: str = "en") -> str:
    """The bundled model for the end of `text`. It is `current` unless another is clearly right.

    To follow a writer without flickering, pass the last answer back as `current`.
    """
    finished = text[-_REACH:]
    # A word that is unfinished or misspelt can look like any language, unless it has accents.
    stem = finished.rstrip(ascii_letters)
    if not stem or stem[-1].isspace():
        finished = stem
    # The last sentence that is long enough to tell, so the language holds as a new one opens.
    for sentence in reversed(_SENTENCE_END.split(finished)):
        if len(sentence.split(None, _FEWEST_WORDS)) >= _FEWEST_WORDS:
            return text_language(sentence[-_TAIL:], current)
    return text_language(finished[-_TAIL:], current)


def text_language(text: str, default: str = "en") -> str:
    """The bundled model for a finished text: `default`, unless that is far from the likeliest."""
    detector, sample = _detector(BUNDLED_LANGUAGES), text[:_SAMPLE]
    best, confidence, _ = detector.detect(sample)
    if best == default or confidence <= _LIKELY:
        return default
    ranking = detector.rank(sample, len(BUNDLED_LANGUAGES))
    chance = sum(result.confidence for result in ranking if result.language == default)
    return best if confidence > _ODDS * chance else default


def corpus_language(text: str) -> str | None:
    """The language in which a corpus opens, or None if that is in doubt."""
    result = _detector(None).detect(text[:_SAMPLE])
    return (
        result.language if result.language != UNDETERMINED and result.confidence >= _SURE else None
    )


@cache
def _detector(languages: tuple[str, ...] | None) -> Detector:
    return Detector(languages=languages)
