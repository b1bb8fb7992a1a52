"""Whether an output is a file or a folder, and what an input's files are called in a folder."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from langid_ngram.batch.job import Job
from langid_ngram.errors import InputError
from langid_ngram.files.compression import split_suffixes
from langid_ngram.files.finding import Input
from langid_ngram.files.options import FileFormat, is_named_as_file, named_format
from langid_ngram.files.ownership import Outputs, owner
from langid_ngram.files.places import Kind, Place, Stream, reported
from langid_ngram.files.records.writing import check_writable

# Those that a file's first bytes can show it to have.
_UNNAMED_FORMATS = (
    FileFormat.CSV,
    FileFormat.JSON,
    FileFormat.JSONL,
    FileFormat.PARQUET,
    FileFormat.TSV,
)


class Destination(NamedTuple):
    """A file or a stream; or a folder, with the files in it that a task may write.

    There are several `patterns` only where the input's content will decide their suffix.
    """

    stream: Stream
    patterns: Sequence[Outputs] = ()

    def target(self, language: str, format: FileFormat) -> Stream:
        if not (self.patterns and isinstance(self.stream, Place)):
            return self.stream
        fitting = (pattern for pattern in self.patterns if pattern.name == f".{format}")
        return self.stream.child(next(fitting, self.patterns[0]).named(language))


def output_folders(
    job: Job, arguments: Sequence[Stream], output: Stream | None, rejects: Stream | None
) -> list[Place]:
    """Those of the two that are folders."""
    folders = [output] if isinstance(output, Place) and _is_folder(output, arguments, job) else []
    if rejects:
        _check_apart(output, rejects)
    if not isinstance(rejects, Place):
        return folders
    kind = _kind(rejects)
    if kind is Kind.FOLDER or _ends_as_folder(rejects):
        if not folders:
            raise InputError(f"{rejects} is a folder, and --output is not: give --rejects a file")
        return [*folders, rejects]
    return (
        [*folders, rejects]
        if folders and not (kind or is_named_as_file(rejects.file_name))
        else folders
    )


def mirrored(
    job: Job, one: Input | None, folder: Stream, *, split: bool, alone: bool
) -> Destination:
    """The place in a folder for an input's rows. None stands for inputs with no one name."""
    if one and isinstance(one.source, Place):
        source, name = owner(one.source), one.relative
    elif split:
        source, name = os.urandom(8).hex(), ""  # Standard input is never the same twice.
    else:
        raise InputError(f"{folder} is a folder, and the input has no name: name a file")
    if not split:
        names = [name]
    elif one and not (alone and one.named):
        names = [f"/{name}"]
    elif suffixes := "".join(split_suffixes(name)):
        names = [suffixes]
    else:
        names = [f".{format}" for format in _UNNAMED_FORMATS] if job.reading.columns else [".txt"]
    return Destination(folder, [Outputs(source, name, split) for name in names])


def _is_folder(output: Place, arguments: Sequence[Stream], job: Job) -> bool:
    kind = _kind(output)
    if job.split and kind not in (None, Kind.FOLDER):
        raise InputError(f"{output} is a file: --split needs a folder as its --output")
    if job.per_file and kind is Kind.FOLDER:
        raise InputError(f"{output} is a folder: give --output a file")
    if job.per_file and named_format(output.file_name) is FileFormat.PARQUET:
        raise InputError(f"{output}: --per-file cannot write Parquet; try .jsonl or .csv")
    if job.per_file or kind:
        return kind is Kind.FOLDER
    if job.split or _ends_as_folder(output):
        return True
    check_writable(output)
    places = [one for one in arguments if isinstance(one, Place)]
    if is_named_as_file(output.file_name) or len(places) < len(arguments):
        return False
    is_one_file = len(places) == 1 and _kind(places[0], "read") not in (None, Kind.FOLDER)
    return not (split_suffixes(output.file_name)[0] and is_one_file)


def _check_apart(output: Stream | None, rejects: Stream) -> None:
    if isinstance(rejects, Place) and isinstance(output, Place):
        first, second = (place.identity().rstrip("/") + "/" for place in (output, rejects))
        if first.startswith(second) or second.startswith(first):
            raise InputError("give --rejects a path of its own, outside that of --output")
    elif rejects is output:
        raise InputError("standard output cannot take both: give --output or --rejects a file")


def _ends_as_folder(place: Place) -> bool:
    return place.name.endswith(("/", os.sep))


def _kind(place: Place, action: str = "write") -> Kind | None:
    with reported(action, place.name):
        status = place.status()
    return status.kind if status else None
