"""Asks the identifier which language a corpus, or the text being typed, is in."""

import re
from functools import cache

from langid_ngram.full.detector import Detector
from langid_ngram.tags import UNDETERMINED

BUNDLED_LANGUAGES = ("en", "fr", "it", "pt")

_TAIL = 80  # Characters: enough to be sure, and few enough to follow a change of language.
_SAMPLE = 10_000
_SURE = 0.9
_LIKELY = 0.6
_ODDS = 8


def pick_language(text: str, current: str = "en") -> str:
    """The bundled model for the end of `text`. It is `current` unless another is clearly right.

    To follow a writer without flickering, pass the last answer back as `current`.
    """
    tail = text[-_TAIL:]
    # A word that is unfinished or misspelt can look like any language, unless it has accents.
    finished = re.sub(r"(?<!\S)[A-Za-z]+\Z", "", tail)
    sentence = re.split(r"[.!?]\s|\n", finished)[-1]
    if len(sentence) < len(finished) and len(sentence.split()) >= 3:
        return text_language(sentence, current)
    return text_language(finished, current)


def text_language(text: str, default: str = "en") -> str:
    """The bundled model for a finished text: `default`, unless that is far from the likeliest."""
    ranking = _detector(BUNDLED_LANGUAGES).rank(text[:_SAMPLE], len(BUNDLED_LANGUAGES))
    chances = {result.language: result.confidence for result in ranking}
    best = max(BUNDLED_LANGUAGES, key=lambda language: chances.get(language, 0))
    is_clear = chances.get(best, 0) > max(_LIKELY, _ODDS * chances.get(default, 0))
    return best if is_clear else default


def corpus_language(text: str) -> str | None:
    """The language in which a corpus opens, or None if that is in doubt."""
    result = _detector(None).detect(text[:_SAMPLE])
    return (
        result.language if result.language != UNDETERMINED and result.confidence >= _SURE else None
    )


@cache
def _detector(languages: tuple[str, ...] | None) -> Detector:
    return Detector(languages=languages)
