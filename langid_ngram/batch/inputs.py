"""Finds the files that arguments name: files, folders and globs, here or at a URL."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from langid_ngram.batch.receipts import RECEIPTS
from langid_ngram.errors import InputError
from langid_ngram.files.places import Place, Source, reported

_WILDCARD = re.compile(r"[*?\[]")
# What Spark and Dask leave beside a data set.
_MARKERS = ("_SUCCESS", "_metadata", "_common_metadata")


IsOutput = Callable[[Place], bool]


class Input(NamedTuple):
    source: Source
    relative: str  # Its path below the folder that all the arguments share, if it has a path.
    named: bool  # By an argument of its own, not found in a folder or by a glob.


def find_inputs(arguments: Sequence[Source], is_output: IsOutput) -> list[Input]:
    """In the arguments' order, and in order of path within each. No output folder is entered."""
    roots: list[list[str]] = []
    found: list[tuple[Source, bool]] = []
    for argument in arguments:
        if isinstance(argument, Place):
            with reported("read", argument.name):
                root, places = _expand(argument, is_output)
            roots.append(_parts(root))
            found += [(place, place is argument) for place in places]
        else:
            found.append((argument, True))
    shared = len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*roots, strict=False))))

    def relative(source: Source) -> str:
        if not isinstance(source, Place):
            return ""
        return "/".join([*_parts(source.path)[shared:-1], source.file_name])

    return [Input(source, relative(source), named) for source, named in found]


def _expand(argument: Place, is_output: IsOutput) -> tuple[str, list[Place]]:
    """The folder that the argument fixes, and its files."""
    if argument.is_folder():
        root, places = argument.path, list(_walk(argument, is_output, set()))
    elif argument.exists():
        root, places = argument.parent().path, [argument]
    else:
        root, places = _fixed_folder(argument.path), list(_matching(argument, is_output))
    if not places and is_output(argument):
        raise in_output_folder(argument)
    if not places:
        raise InputError(f"{argument.name} holds no files to read")
    return root, places


def in_output_folder(place: Place) -> InputError:
    return InputError(f"the output folder holds the input {place.name}: choose another --output")


def _walk(folder: Place, is_output: IsOutput, seen: set[str]) -> Iterator[Place]:
    if folder.identity() in seen:  # A link may lead back.
        return
    for name in sorted(folder.names()):
        if not name.startswith(".") and name not in _MARKERS:
            yield from _within(folder.child(name), is_output, seen | {folder.identity()})


def _within(place: Place, is_output: IsOutput, seen: set[str]) -> Iterator[Place]:
    if is_output(place):
        return
    if not place.is_folder():
        yield place
    elif not place.child(RECEIPTS).exists():  # That is some other run's output.
        yield from _walk(place, is_output, seen)


def _matching(pattern: Place, is_output: IsOutput) -> Iterator[Place]:
    matches = sorted(pattern.matches(), key=lambda place: place.path)
    if not matches:
        cause = (
            "nothing matches it" if _WILDCARD.search(pattern.name) else "No such file or directory"
        )
        is_sentence = " " in pattern.name and not re.search(r"[/\\]|\.\w+$", pattern.name)
        remedy = "; to judge these words, put --text before them" if is_sentence else ""
        raise InputError(f"cannot read {pattern.name}: {cause}{remedy}")
    visible = (m for m in matches if m.file_name not in _MARKERS and f"/{RECEIPTS}" not in m.path)
    # `**` matches a folder and also everything in it.
    places = (place for match in visible for place in _within(match, is_output, set()))
    yield from {place.path: place for place in places}.values()


def _fixed_folder(pattern: str) -> str:
    return "/".join(takewhile(lambda part: not _WILDCARD.search(part), pattern.split("/")[:-1]))


def _parts(path: str) -> list[str]:
    """With no `..`, so that no relative path can lead out of the output folder."""
    return [part for part in posixpath.normpath(f"/{path}").split("/") if part]
