"""A language identifier that shows its work."""

from langid_ngram.errors import InputError, LangidError, ModelError
from langid_ngram.full.detector import Detector
from langid_ngram.full.results import Result, Span

__all__ = ["Detector", "InputError", "LangidError", "ModelError", "Result", "Span", "detect"]

_default: Detector | None = None


def detect(text: str) -> Result:
    """The language of `text`, among all that the bundled model knows."""
    global _default
    if _default is None:
        _default = Detector()
    return _default.detect(text)
