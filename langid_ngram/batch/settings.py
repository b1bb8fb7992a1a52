"""Everything that decides what a job writes."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """A format of input or output."""

    LINES = "lines"
    JSONL = "jsonl"
    CSV = "csv"
    TSV = "tsv"
    PARQUET = "parquet"


FIELD_CHOICES = ("language", "confidence", "script", "text")
RECORD_SUFFIXES = {
    ".csv": Kind.CSV,
    ".json": Kind.JSONL,
    ".jsonl": Kind.JSONL,
    ".ndjson": Kind.JSONL,
    ".parq": Kind.PARQUET,
    ".parquet": Kind.PARQUET,
    ".pq": Kind.PARQUET,
    ".tsv": Kind.TSV,
}


class Settings(NamedTuple):
    """The options of `detect`, under the same names."""

    column: str | None = None
    lines: bool = False
    encoding: str = "utf-8"
    replace_errors: bool = False
    format: Kind | None = None
    fields: tuple[str, ...] | None = None
    top: int = 1
    spans: bool = False
    prefix: str = ""
    keep: str | None = None
    min_confidence: float = 0.0
    split: bool = False

    @property
    def selects(self) -> bool:
        """Whether rows are left out or sorted into files, so that a verdict alone is of no use."""
        return self.keep is not None or self.min_confidence > 0 or self.split


class Job(NamedTuple):
    """All that a worker needs besides its files."""

    model: str | None
    languages: str | None
    settings: Settings
