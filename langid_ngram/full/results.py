"""What a Detector answers with."""

from __future__ import annotations

from langid_ngram.tags import language_name, long_label, short_tag

TYPE_CHECKING = False  # Importing `typing` would cost a third of the library's start-up.
if TYPE_CHECKING:
    from typing import NamedTuple

    class _ResultFields(NamedTuple):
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

    _ResultFields = namedtuple("Result", "language confidence script")
    Span = namedtuple("Span", "start end language confidence")
    Span.__doc__ = "`text[start:end]` is in this language."
    Variety = namedtuple("Variety", "language script")
    Variety.__doc__ = "A language as written in one script."


class Result(_ResultFields):
    """An ISO 639 code or `und`, the chance that it is right, an ISO 15924 script."""

    __slots__ = ()

    @property
    def name(self) -> str:
        """The language's name in English: `Hindi`."""
        return language_name(self.language)

    @property
    def tag(self) -> str:
        """A BCP 47 tag, which has the script only if it is not the usual one: `hi`, `hi-Latn`."""
        return short_tag(self.language, self.script)

    @property
    def label(self) -> str:
        """The ISO 639-3 code and the script: `hin_Latn`."""
        return long_label(self.language, self.script)


RESULT_ATTRIBUTES = (*Result._fields, "name", "tag", "label")
NO_LANGUAGE = Result("und", 0.0, "Zyyy")
NO_VARIETY = Variety(NO_LANGUAGE.language, NO_LANGUAGE.script)
