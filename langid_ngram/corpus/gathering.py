"""The sources that `train` is given: folders of texts, and labelled files."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from langid_ngram.corpus.folder import find_sources, name_and_kind
from langid_ngram.corpus.labelled import (
    holds_label,
    labelled_files,
    tag_of_label,
    tagged_texts,
)
from langid_ngram.corpus.source import Source
from langid_ngram.errors import InputError
from langid_ngram.files.locating import locate
from langid_ngram.files.options import ReadOptions, counted
from langid_ngram.files.places import Kind, Local, Place, Stream, StrPath, reported
from langid_ngram.files.reading import Notify
from langid_ngram.files.text import read_lines
from langid_ngram.tags import UNDETERMINED

_HELD_CHARACTERS = 1 << 24
_LINES_TO_TELL = 3


@contextmanager
def training_sources(
    arguments: Sequence[StrPath], options: ReadOptions, notify: Notify
) -> Iterator[list[Source]]:
    """A labelled file is dealt into a temporary file for each language."""
    places = list(map(locate, arguments))
    labelled = [place for place in places if options.columns or _is_labelled(place, options)]
    folders = [place for place in places if place not in labelled]
    sources = find_sources(folders, options, notify) if folders else []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        if labelled:
            sources += _dealt(labelled, options, notify, scratch)
        yield sorted(sources, key=lambda source: (source.tag, source.name))


def _is_labelled(file: Stream, options: ReadOptions) -> bool:
    if not isinstance(file, Place):
        return True
    with reported("read", file.name):
        status = file.status()
    if status is None or status.kind is Kind.FOLDER:
        return False
    found = name_and_kind(file.file_name)
    if found is None or status.kind is Kind.SPECIAL:
        return True
    lines = filter(str.strip, read_lines(file, options._replace(replace_errors=True)))
    return found[1] == "text" and any(map(holds_label, islice(lines, _LINES_TO_TELL)))


def _dealt(
    files: Sequence[Stream], options: ReadOptions, notify: Notify, folder: str
) -> list[Source]:
    held: dict[str, list[str]] = defaultdict(list)
    size = undetermined = 0

    def flush() -> None:
        for tag, lines in held.items():  # Windows would take a file named `con` for a device.
            with open(f"{folder}/_{tag}", "a", encoding="utf-8", errors="replace") as stream:
                stream.writelines(lines)
            lines.clear()

    for label, language, text, *_ in tagged_texts(labelled_files(files, options, notify)):
        if language == UNDETERMINED:
            undetermined += 1
            continue
        held[tag_of_label(label)].append(f"{text}\n")
        size += len(text)
        if size > _HELD_CHARACTERS:
            flush()
            size = 0
    flush()
    if undetermined:
        notify(f"Passing over {counted(undetermined, 'text')} labelled {UNDETERMINED}")
    if not held:
        raise InputError(f"{files[0]} has no text in any language")
    return [
        Source(tag, "labelled", Local(f"the {tag} text of {files[0]}", f"{folder}/_{tag}"), "text")
        for tag in held
    ]
