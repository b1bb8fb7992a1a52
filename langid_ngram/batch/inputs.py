"""Finds the files that arguments name: files, folders and globs, here or at a URL."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from langid_ngram.batch.places import Place, reported
from langid_ngram.batch.receipts import RECEIPTS
from langid_ngram.errors import InputError

_WILDCARD = re.compile(r"[*?\[]")
# What Spark and Dask leave beside a data set.
_MARKERS = ("_SUCCESS", "_metadata", "_common_metadata")


class Input(NamedTuple):
    place: Place
    relative: str  # Its path below the folder that all the arguments share.
    named: bool  # By an argument of its own, not found in a folder or by a glob.


def find_inputs(arguments: Sequence[Place], is_output: Callable[[Place], bool]) -> list[Input]:
    """In the arguments' order, and in order of path within each. No output folder is entered."""
    roots, found = [], []
    for argument in arguments:
        with reported("read", argument.name):
            if argument.is_folder():
                roots.append(argument.path)
                places = list(_walk(argument, is_output, set()))
            elif argument.exists():
                roots.append(posixpath.dirname(argument.path))
                places = [argument]
            else:
                roots.append(_fixed_folder(argument.path))
                places = list(_matching(argument, is_output))
        if not places:
            raise InputError(f"{argument.name} holds no files to read")
        found += [(place, place is argument) for place in places]
    shared = len(_common_parts([_parts(root) for root in roots]))
    return [
        Input(place, "/".join([*_parts(place.path)[shared:-1], place.file_name]), named)
        for place, named in found
    ]


def _walk(folder: Place, is_output: Callable[[Place], bool], seen: set[str]) -> Iterator[Place]:
    if folder.identity() in seen:  # A link may lead back.
        return
    for name in sorted(folder.names()):
        if not name.startswith(".") and name not in _MARKERS:
            yield from _within(folder.child(name), is_output, seen | {folder.identity()})


def _within(place: Place, is_output: Callable[[Place], bool], seen: set[str]) -> Iterator[Place]:
    if is_output(place):
        return
    if not place.is_folder():
        yield place
    elif not place.child(RECEIPTS).exists():  # That is some other run's output.
        yield from _walk(place, is_output, seen)


def _matching(pattern: Place, is_output: Callable[[Place], bool]) -> Iterator[Place]:
    matches = sorted(pattern.matches(), key=lambda place: place.path)
    if not matches:
        cause = (
            "nothing matches it" if _WILDCARD.search(pattern.name) else "No such file or directory"
        )
        raise InputError(f"cannot read {pattern.name}: {cause}")
    visible = (m for m in matches if m.file_name not in _MARKERS and f"/{RECEIPTS}" not in m.path)
    # `**` matches a folder and also everything in it.
    places = (place for match in visible for place in _within(match, is_output, set()))
    yield from {place.path: place for place in places}.values()


def _fixed_folder(pattern: str) -> str:
    return "/".join(takewhile(lambda part: not _WILDCARD.search(part), pattern.split("/")[:-1]))


def _parts(path: str) -> list[str]:
    """With no `..`, so that no relative path can lead out of the output folder."""
    return [part for part in posixpath.normpath(f"/{path}").split("/") if part]


def _common_parts(paths: list[list[str]]) -> list[tuple[str, ...]]:
    return list(takewhile(lambda parts: len(set(parts)) == 1, zip(*paths, strict=False)))
