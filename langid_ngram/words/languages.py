"""Asks the identifier which language a corpus, or the text being typed, is in."""

from functools import cache

from langid_ngram.full.detector import Detector
from langid_ngram.tags import UNDETERMINED

BUNDLED_LANGUAGES = ("en", "fr", "it", "pt")

_TAIL = 80  # Characters: enough to be sure, and few enough to follow a change of language.
_SAMPLE = 10_000
_SURE = 0.9


def pick_language(text: str, current: str = "en") -> str:
    """The bundled model for the end of `text`. It is `current` unless another is clearly right.

    To follow a writer without flickering, pass the last answer back as `current`.
    """
    tail = text[-_TAIL:]
    words = tail.split()[len(text) > _TAIL :]
    # A word that is unfinished or misspelt can look like any language, unless it has accents.
    if words and tail[-1].isalpha() and words[-1].isascii():
        words.pop()
    return text_language(" ".join(words), current)


def text_language(text: str, default: str = "en") -> str:
    """The bundled model for a finished text."""
    result = _detector(BUNDLED_LANGUAGES).detect(text[:_SAMPLE])
    return result.language if result.confidence >= _SURE else default


def corpus_language(text: str) -> str | None:
    """The language in which a corpus opens, or None if that is in doubt."""
    result = _detector(None).detect(text[:_SAMPLE])
    return (
        result.language if result.language != UNDETERMINED and result.confidence >= _SURE else None
    )


@cache
def _detector(languages: tuple[str, ...] | None) -> Detector:
    return Detector(languages=languages)
