"""A language identifier that shows its work."""

from langid_ngram.errors import InputError, LangidError, ModelError
from langid_ngram.full.results import Result, Span

try:
    from langid_ngram.full.detector import Detector
except (AttributeError, ImportError) as error:  # A kernel's source, without or with Cython.
    raise ImportError(
        f"{__path__[0]} is not compiled for this Python: run `pip install -e .` in its checkout"
    ) from error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

__all__ = ["Detector", "InputError", "LangidError", "ModelError", "Result", "Span", "detect"]

_default: Detector | None = None


def detect(text: str, hint: "str | Iterable[str] | None" = None) -> Result:
    """The language of `text`, among all that the bundled model knows. See `Detector.detect`."""
    global _default
    if _default is None:
        _default = Detector()
    return _default.detect(text, hint)
