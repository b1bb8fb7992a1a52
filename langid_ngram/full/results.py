"""What a Detector answers with."""

from __future__ import annotations

TYPE_CHECKING = False  # Importing `typing` would cost a third of the library's start-up.
if TYPE_CHECKING:
    from typing import NamedTuple

    class Result(NamedTuple):
        language: str
        confidence: float
        script: str

    class Span(NamedTuple):
        start: int
        end: int
        language: str
        confidence: float

    class Variety(NamedTuple):
        language: str
        script: str

else:
    from collections import namedtuple

    Result = namedtuple("Result", "language confidence script")
    Result.__doc__ = "An ISO 639 code or `und`, the chance that it is right, an ISO 15924 script."
    Span = namedtuple("Span", "start end language confidence")
    Span.__doc__ = "`text[start:end]` is in this language."
    Variety = namedtuple("Variety", "language script")
    Variety.__doc__ = "A language as written in one script."

NO_LANGUAGE = Result("und", 0.0, "Zyyy")
NO_VARIETY = Variety(NO_LANGUAGE.language, NO_LANGUAGE.script)
