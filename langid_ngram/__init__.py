"""A language identifier that shows its work."""

from langid_ngram.errors import InputError, LangidError, ModelError
from langid_ngram.full.results import Result, Span
from langid_ngram.version import VERSION as __version__

try:
    from langid_ngram.full.detector import Detector
except (AttributeError, ImportError, NameError) as error:  # From the source of a kernel.
    raise ImportError(
        f"{__path__[0]} is not compiled for this Python: run `pip install -e .` in its checkout"
    ) from error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from langid_ngram.full.batch_results import Columns
    from langid_ngram.full.explanation import Doubt, Explanation, LetterEvidence, WordEvidence

__all__ = [
    "Columns",
    "Detector",
    "Doubt",
    "Explanation",
    "InputError",
    "LangidError",
    "LetterEvidence",
    "ModelError",
    "Result",
    "Span",
    "WordEvidence",
    "__version__",
    "detect",
]

_KEPT_DETECTORS = 64
_default: Detector | None = None
_by_languages: dict[object, Detector] = {}


# No option is keyword-only, since that would slow every call in Python 3.11.
def detect(
    text: str,
    hint: "str | Iterable[str] | None" = None,
    languages: "str | Iterable[str] | None" = None,
) -> Result:
    """The language of `text`, among `languages` or all that the bundled model knows.

    See `Detector` and `Detector.detect`.
    """
    global _default
    if languages is not None:
        return _detector_for(languages).detect(text, hint)
    if _default is None:
        _default = Detector()
    return _default.detect(text, hint)


def _detector_for(languages: "str | Iterable[str]") -> Detector:
    if hasattr(languages, "items"):
        return Detector(languages=languages)  # It says what is wrong with weights.
    tags = languages if isinstance(languages, str) else tuple(languages)
    if (detector := _by_languages.get(tags)) is None:
        if len(_by_languages) >= _KEPT_DETECTORS:
            _by_languages.clear()
        detector = _by_languages[tags] = Detector(languages=tags)
    return detector


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """These types need `typing` or NumPy, either of which would slow every program's start."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        module = "batch_results" if name == "Columns" else "explanation"
        return getattr(import_module(f"{__name__}.full.{module}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
