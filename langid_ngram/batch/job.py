"""Everything that decides what is written for a text."""

from typing import NamedTuple

from langid_ngram.files.options import FileFormat, ReadOptions
from langid_ngram.full.results import RESULT_ATTRIBUTES

VERDICT_FIELDS = ("language", "confidence", "script")
FIELD_CHOICES = (*RESULT_ATTRIBUTES, "shares", "file", "line", "text")
LONGEST_LINE = 64 << 20


class Job(NamedTuple):
    """The options of `detect`, under the same names: all that a worker needs besides its files."""

    model: str | None = None
    languages: str | None = None
    hint: str | None = None
    hint_column: str | None = None
    priors: tuple[tuple[str, float], ...] | None = None  # Not their file, which may change.
    reading: ReadOptions = ReadOptions()
    format: FileFormat | None = None
    fields: tuple[str, ...] | None = None
    top: int = 1
    spans: bool = False
    prefix: str = ""
    keep: str | None = None
    min_confidence: tuple[tuple[str, float], ...] = ()  # By tag, as a `Detector` takes them.
    unsure_is_und: bool = False
    split: bool = False
    per_file: bool = False

    @property
    def filters(self) -> bool:
        return self.keep is not None or (bool(self.min_confidence) and not self.unsure_is_und)
