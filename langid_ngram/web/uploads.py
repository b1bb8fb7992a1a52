"""Reads a file that came as a request's body, as `classify` reads one from disk."""

import io
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import BinaryIO, NamedTuple

from langid_ngram.classification.reading import read_sentences
from langid_ngram.corpus.sentences import Sentence
from langid_ngram.errors import InputError
from langid_ngram.files.blocks import read_chunks
from langid_ngram.files.options import ReadOptions
from langid_ngram.files.places import Stream
from langid_ngram.files.reading import Reading
from langid_ngram.files.records.columns import ColumnNeeded, NoColumn, SheetNeeded
from langid_ngram.files.records.opening import open_reader
from langid_ngram.web import limits
from langid_ngram.web.limits import check_size
from langid_ngram.web.schemas import UploadOptions

_NO_SUCH_COLUMN = "\0"
_REMEDY = "use `langid-ngram classify --no-traces`"


class ChoiceNeeded(InputError):
    """The file can be read once the user has picked from `choices`."""

    choices: dict[str, object]


class Contents(NamedTuple):
    sentences: list[Sentence]
    notes: list[str]  # What was skipped or replaced.


@dataclass(frozen=True)
class _Upload(Stream):
    """Its name only tells its format: it is never looked up on disk or on the web."""

    content: bytes = field(repr=False)

    @property
    def file_name(self) -> str:
        return self.name

    def open(self) -> AbstractContextManager[BinaryIO]:
        return io.BytesIO(self.content)


def read_upload(content: bytes, asked: UploadOptions) -> Contents:
    upload, options = _Upload(asked.name, content), _read_options(asked)
    _check_unpacked_size(upload, options)
    notes: list[str] = []
    try:
        found = read_sentences(Reading([upload], options, notes.append), asked.split)
        return Contents(within_limits(Sentence(one.line, one.text) for one in found), notes)
    except SheetNeeded as error:
        raise _choice(error, sheets=error.names) from error
    except ColumnNeeded as error:
        names = error.names or _field_names(upload, options)
        raise _choice(error, columns=names, is_table=bool(error.names)) from error


def within_limits(sentences: Iterable[Sentence]) -> list[Sentence]:
    kept: list[Sentence] = []
    characters = 0
    for sentence in sentences:
        kept.append(sentence)
        characters += len(sentence.text)
        check_size(len(kept), limits.MOST_CLASSIFIED_SENTENCES, "sentences", _REMEDY)
        check_size(characters, limits.MOST_CLASSIFIED_CHARACTERS, "characters", _REMEDY)
    return kept


def _read_options(asked: UploadOptions) -> ReadOptions:
    if asked.column is not None and asked.lines:
        raise InputError('give "column" or "lines", not both')
    if asked.header is False and not (asked.column or "1").isdigit():
        raise InputError('with header=false, "column" takes a number')
    return ReadOptions(
        columns=() if asked.column is None else (asked.column,),
        header=asked.header,
        sheet=asked.sheet,
        lines=asked.lines,
        encoding=asked.encoding,
        replace_errors=asked.errors == "replace",
        skip_broken=asked.on_error == "skip",
        can_get_past=True,
        unnamed="only column",
    )


def _check_unpacked_size(upload: _Upload, options: ReadOptions) -> None:
    """First, since a compressed workbook is unpacked whole before any of it is read."""
    size = 0
    with upload.open() as file:
        for chunk in read_chunks(upload, file, options):
            size += len(chunk)
            check_size(size, limits.MOST_UNPACKED_BYTES, "bytes once unpacked", _REMEDY)


def _field_names(upload: _Upload, options: ReadOptions) -> list[str]:
    """JSON and Parquet are refused by their format alone, and list their fields if one is wrong."""
    try:
        with open_reader(upload, options._replace(columns=(_NO_SUCH_COLUMN,), skip_broken=True)):
            return []
    except NoColumn as error:
        return error.names


def _choice(error: InputError, **choices: object) -> ChoiceNeeded:
    needed = ChoiceNeeded(str(error))
    needed.choices = choices
    return needed
