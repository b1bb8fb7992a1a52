"""Finds the files that arguments name: files, folders and globs, here or at a URL."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from glob import has_magic
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple, TypeVar

from langid_ngram.errors import InputError
from langid_ngram.files.atomic import is_partial
from langid_ngram.files.ownership import LEDGER, Ledger
from langid_ngram.files.places import Kind, Local, Place, Status, Stream, reported
from langid_ngram.files.reports import MANIFEST, unchanged_reports

# What Spark, Dask and Delta Lake keep beside a data set.
_BOOKKEEPING = re.compile(
    r"_(SUCCESS|(common_|spark_)?metadata|temporary|delta_log|(committed|started)_\d+)"
)
_UNKNOWN = Status(Kind.SPECIAL)

Found = TypeVar("Found")


class Input(NamedTuple):
    source: Stream
    status: Status = _UNKNOWN
    relative: str = ""  # Its path below the folder that all the arguments share, if it has a path.
    named: bool = True  # By an argument of its own, not found in a folder or by a glob.


class Wanted(NamedTuple):
    """If a folder has any files that `test` likes, it is for `reason` that others are left."""

    test: Callable[[str], object]
    reason: str


class NotFound(InputError):
    """An argument names nothing."""


class NoFiles(InputError):
    """A folder holds nothing to read."""


class Finder:
    """Finds inputs, and keeps count of all that it passes over.

    In a `data_set`, names that start with `_` are hidden too, as they are to Arrow and Spark.
    `outputs` are the folders that the job writes to.
    """

    def __init__(
        self,
        *,
        wanted: Wanted | None = None,
        data_set: bool = False,
        outputs: Iterable[Ledger] = (),
        skip_unreadable: bool = False,
    ) -> None:
        self._wanted, self._data_set, self._skip = wanted, data_set, skip_unreadable
        self._outputs = {ledger.folder.identity().rstrip("/") + "/": ledger for ledger in outputs}
        self._written: set[str] = set()  # The identities of earlier outputs.
        self._noted_outputs: set[str] = set()  # Those of `_outputs` whose files are among them.
        self._passed_over: dict[str, dict[str, None]] = defaultdict(dict)
        self.unreadable: list[str] = []

    def find(self, arguments: Sequence[Stream]) -> list[Input]:
        """In the arguments' order, and in order of path within each."""
        roots: list[list[str]] = []
        found: list[Input] = []
        for argument in arguments:
            if isinstance(argument, Place):
                root, inputs = self._attempt(self._expand, argument) or ("", [])
                roots += [_parts(root)] if inputs else []
                found += inputs
            else:
                found.append(Input(argument))
        if not (found := self._chosen(found)):
            raise self._nothing_in(arguments[0])
        shared = len(list(takewhile(lambda at: len(set(at)) == 1, zip(*roots, strict=False))))
        folders: dict[str, str] = {}

        def relative(place: Place) -> str:
            if (folder := place.path.rpartition("/")[0]) not in folders:
                folders[folder] = "".join(f"{part}/" for part in _parts(folder)[shared:])
            return folders[folder] + place.file_name

        return [
            Input(source, status, relative(source) if isinstance(source, Place) else "", named)
            for source, status, _, named in found
        ]

    def notes(self) -> Iterator[str]:
        return (passing_over(list(names), reason) for reason, names in self._passed_over.items())

    def pass_over(self, place: Stream, reason: str) -> None:
        self._passed_over[reason][place.name] = None

    def _attempt(self, look: Callable[[Place], Found], place: Place) -> Found | None:
        try:
            with reported("read", place.name):
                return look(place)
        except InputError as error:
            if not self._skip:
                raise
            self.unreadable.append(str(error))
            return None

    def _expand(self, argument: Place) -> tuple[str, list[Input]]:
        """The folder that the argument fixes, and its files."""
        status = argument.status()
        if status and status.kind is not Kind.FOLDER:
            return argument.parent().path, [Input(argument, status)]
        if status:
            root, inputs = argument.path, list(self._walk(argument, frozenset()))
        else:
            root, inputs = _fixed_folder(argument.path), self._matching(argument)
        if not inputs and not self._passed_over:
            raise self._nothing_in(argument)
        return root, inputs

    def _walk(self, folder: Place, above: frozenset[str]) -> Iterator[Input]:
        identity = folder.identity()
        if identity in above:
            self.pass_over(folder, "a link that leads back")
            return
        children = self._attempt(lambda place: place.children(), folder) or []
        if above:  # Whoever names an output folder itself wants its files.
            self._note_outputs(folder, {child.file_name for child, _ in children})
        for child, status in children:
            if not self._is_hidden(child, child.file_name):
                yield from self._within(child, status, above | {identity})

    def _within(
        self, place: Place, status: Status | None, above: frozenset[str]
    ) -> Iterable[Input]:
        if status is None:
            self.pass_over(place, "a link to nothing")
        elif status.kind is Kind.SPECIAL:
            self.pass_over(place, "a pipe or a device")
        elif status.kind is Kind.FOLDER:
            return self._walk(place, above)
        else:
            return [Input(place, status, named=False)]
        return []

    def _matching(self, pattern: Place) -> list[Input]:
        matches = sorted(pattern.matches(), key=lambda match: match[0].path)
        if not matches:
            is_glob = has_magic(pattern.name)
            cause = "nothing matches it" if is_glob else "No such file or directory"
            raise NotFound(f"cannot read {pattern}: {cause}")
        fixed = len(_parts(_fixed_folder(pattern.path)))
        asks_for_hidden = any(part[0] in "._" for part in _parts(pattern.path)[fixed:])
        inputs: dict[str, Input] = {}
        looked_at: set[str] = set()
        for match, status in matches:
            parts = [] if asks_for_hidden else _parts(match.path)[fixed:]
            if any(self._is_hidden(match, part) for part in parts):
                continue
            folder = match
            for _ in parts[1:]:
                if (folder := folder.parent()).path not in looked_at:
                    looked_at.add(folder.path)
                    self._note_outputs(folder, set(folder.names()))
            # `**` matches a folder and also everything in it.
            for one in self._within(match, status, frozenset([""] if parts else [])):
                inputs.setdefault(_path(one), one)
        return list(inputs.values())

    def _is_hidden(self, place: Place, name: str) -> bool:
        if name.startswith((".", "~$")):  # Office hides the lock file of an open document.
            if not name.startswith(LEDGER) and not is_partial(name):
                self.pass_over(place, "hidden")
            return True
        if name[0] == "_" and (self._data_set or _BOOKKEEPING.fullmatch(name)):
            self.pass_over(place, "not part of the data set")
            return True
        return False

    def _note_outputs(self, folder: Place, names: set[str]) -> None:
        written = Ledger(folder).all_written() if LEDGER in names else set()
        if MANIFEST in names and isinstance(folder, Local):
            written.update(unchanged_reports(Path(folder.path), names))
        if written:
            start = folder.identity().rstrip("/")
            self._written.update(f"{start}/{name}" for name in written)

    def _chosen(self, found: list[Input]) -> list[Input]:
        """A shell's glob may have named earlier outputs, and a data set often has a README."""
        if self._outputs or self._written:
            found = [one for one in found if not self._is_earlier_output(one)]
        if self._wanted is None:
            return found
        is_wanted = [self._wanted.test(one.source.file_name) for one in found]
        if not any(is_wanted):
            return found
        for one, wanted in zip(found, is_wanted, strict=True):
            if not (wanted or one.named):
                self.pass_over(one.source, self._wanted.reason)
        return [one for one, wanted in zip(found, is_wanted, strict=True) if wanted or one.named]

    def _is_earlier_output(self, one: Input) -> bool:
        if not isinstance(one.source, Place):
            return False
        identity = one.source.identity()
        holders = [start for start in self._outputs if identity.startswith(start)]
        for start in holders:
            if start not in self._noted_outputs:
                self._noted_outputs.add(start)
                self._written.update(start + name for name in self._outputs[start].all_written())
        if identity not in self._written or (one.named and not holders):
            return False
        self.pass_over(one.source, "written by an earlier run")
        return True

    def _nothing_in(self, argument: Stream) -> InputError:
        if self.unreadable:
            return InputError(self.unreadable[0])
        reasons = "; or ".join(self._passed_over)
        more = f": all that it holds is passed over ({reasons})" if reasons else ""
        return NoFiles(f"{argument} holds no files to read{more}")


def passing_over(names: Sequence[str], reason: str) -> str:
    if len(names) == 1:
        return f"Passing over 1 file or folder ({reason}): {names[0]}"
    return f"Passing over {len(names):,} files or folders ({reason}), such as {names[0]}"


def _path(one: Input) -> str:
    return one.source.path if isinstance(one.source, Place) else ""


def _fixed_folder(pattern: str) -> str:
    return "/".join(takewhile(lambda part: not has_magic(part), pattern.split("/")[:-1]))


def _parts(path: str) -> list[str]:
    """With no `..`, so that no relative path can lead out of the output folder."""
    return [part for part in posixpath.normpath(f"/{path}").split("/") if part]
