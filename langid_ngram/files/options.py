"""How files are read, and what was lost in reading them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

from langid_ngram.errors import InputError
from langid_ngram.files.compression import split_suffixes

MOST_NAMED_RECORDS = 20


class FileFormat(StrEnum):
    LINES = "lines"
    JSONL = "jsonl"
    JSON = "json"
    CSV = "csv"
    TSV = "tsv"
    PARQUET = "parquet"
    XLSX = "xlsx"


RECORD_SUFFIXES = {
    ".csv": FileFormat.CSV,
    ".json": FileFormat.JSON,
    ".jsonl": FileFormat.JSONL,
    ".ndjson": FileFormat.JSONL,
    ".parq": FileFormat.PARQUET,
    ".parquet": FileFormat.PARQUET,
    ".pq": FileFormat.PARQUET,
    ".tsv": FileFormat.TSV,
    ".xlsx": FileFormat.XLSX,
}


def named_format(file_name: str) -> FileFormat | None:
    """The format of records that a file's name stands for."""
    return RECORD_SUFFIXES.get(split_suffixes(file_name)[0])


def is_named_as_file(name: str) -> bool:
    """Whether it ends as the name of a text, of records, or of anything compressed does."""
    suffix, compression = split_suffixes(name)
    return bool(compression) or suffix == ".txt" or suffix in RECORD_SUFFIXES


class ReadOptions(NamedTuple):
    """First the options that users give, and then what each command needs of its input."""

    columns: tuple[str, ...] = ()
    header: bool | None = None
    sheet: str | None = None
    lines: bool = False
    encoding: str = "utf-8"
    replace_errors: bool = False
    skip_broken: bool = False
    # The user could have given those two, so an error may advise them.
    can_get_past: bool = False

    # One more column to read, after the others: the first of these names that a file has.
    label: tuple[str, ...] = ()
    # The format of a file whose name does not tell.
    format: FileFormat | None = None
    # Names that a record must not have, because they are to be added.
    reserved: tuple[str, ...] = ()
    # A JSON record with no text in its column is broken, and not merely empty.
    needs_text: bool = False
    # A table whose column is not named: refused, read if it has only one, or read as lines.
    unnamed: Literal["refuse", "only column", "lines"] = "refuse"
    longest_line: int = 1 << 30
    # Read this many times less at once, where much is written for each row.
    batch_divisor: int = 1
    # Only the texts are wanted, so the other columns of a record need not be read.
    texts_only: bool = True
    # The records are to be dealt among many files, each of which gets only a share of a batch.
    is_split: bool = False


@dataclass
class Faults:
    """What reading has replaced or skipped, and why."""

    replaced_lines: int = 0
    broken_records: int = 0
    record_causes: list[str] = field(default_factory=list)
    file_causes: list[str] = field(default_factory=list)

    def skip_record(self, cause: str, options: ReadOptions) -> None:
        """Raises InputError, unless broken records are to be skipped."""
        if not options.skip_broken:
            raise InputError(cause)
        self.broken_records += 1
        if len(self.record_causes) < MOST_NAMED_RECORDS:
            self.record_causes.append(cause)

    def add(self, other: "Faults") -> None:
        self.replaced_lines += other.replaced_lines
        self.broken_records += other.broken_records
        self.record_causes += other.record_causes[: MOST_NAMED_RECORDS - len(self.record_causes)]
        self.file_causes += other.file_causes

    def notes(self) -> Iterator[str]:
        for cause in (*self.record_causes, *self.file_causes):
            yield f"Skipped: {cause}"
        if self.broken_records:
            is_cut = self.broken_records > len(self.record_causes)
            named = f"; the first {len(self.record_causes)} are named above" if is_cut else ""
            yield f"Skipped {counted(self.broken_records, 'broken record')}{named}"
        if self.file_causes:
            yield f"Skipped {counted(len(self.file_causes), 'unreadable file')}"
        if self.replaced_lines:
            yield f"Replaced bytes that did not decode in {counted(self.replaced_lines, 'line')}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
