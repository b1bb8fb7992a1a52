"""Where bytes come from and go: this machine's files, URLs, and the standard streams."""

import glob
import io
import os
import posixpath
import stat
import sys
from abc import abstractmethod
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path
from typing import BinaryIO, NamedTuple, Self

from langid_ngram.errors import InputError, LangidError
from langid_ngram.files.atomic import atomic_write

StrPath = str | os.PathLike[str]

STANDARD_NAME = "-"

_REPORTED_ELSEWHERE = (LangidError, BrokenPipeError, MemoryError)


class WriteError(InputError):
    """An output cannot be written. Unlike a fault in an input, this is never skipped."""


class reported:
    """Turns any failure into one line: each file system and library has errors of its own."""

    def __init__(self, action: str, name: str) -> None:
        self._action, self._name = action, name

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Exception) and not isinstance(error, _REPORTED_ELSEWHERE):
            missing = "No such file or directory" if isinstance(error, FileNotFoundError) else None
            cause = (
                getattr(error, "strerror", None) or missing or str(error) or type(error).__name__
            )
            failure = WriteError if self._action == "write" else InputError
            raise failure(
                f"cannot {self._action} {self._name}: {' '.join(cause.split())}"
            ) from error


class Kind(Enum):
    FILE = "file"
    FOLDER = "folder"
    SPECIAL = "special"  # A pipe, a socket or a device.


class Status(NamedTuple):
    kind: Kind
    size: int = 0  # In bytes, or 0 if that is unknown.
    # A time or tag that changes with the content, if the store keeps one.
    version: str | None = None
    # Changes also where a copy keeps the time of its original.
    change: int = 0


@dataclass(frozen=True)
class Stream:
    """Something to read or write, and its `name` for messages.

    It is no `ABC`, whose `isinstance` is slow enough to show in a folder of tiny files.
    """

    name: str

    def __str__(self) -> str:
        return self.name

    @property
    def file_name(self) -> str:
        """The name whose suffixes tell the format, if there is one."""
        return ""

    def open(self) -> AbstractContextManager[BinaryIO]:
        """Unbuffered, so that a pipe gives whatever has arrived. It need not be seekable."""
        raise io.UnsupportedOperation("it is not a file")

    def create(self, *, durable: bool = True) -> AbstractContextManager[BinaryIO]:
        """A file appears only once the block has ended well. See `atomic_write`."""
        raise io.UnsupportedOperation("it is not a file")


class Standard(Stream):
    def open(self) -> AbstractContextManager[BinaryIO]:
        return nullcontext(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer))

    def create(self, *, durable: bool = True) -> AbstractContextManager[BinaryIO]:
        return nullcontext(sys.stdout.buffer)


STANDARD_IN = Standard("standard input")
STANDARD_OUT = Standard("standard output")


@dataclass(frozen=True)
class Place(Stream):
    """A file or folder. Its `path` is absolute, with forward slashes, so any worker can use it."""

    path: str

    @property
    def file_name(self) -> str:
        return self.path.rpartition("/")[2]

    def child(self, relative: str) -> Self:
        name = _joined(self.name, relative)
        return replace(self, name=name, path=_joined(self.path, relative))

    def parent(self) -> Self:
        return replace(self, name=posixpath.dirname(self.name), path=posixpath.dirname(self.path))

    @abstractmethod
    def identity(self) -> str:
        """The same for every way of naming one file. It is stored, so it holds no secret."""

    def is_same(self, other: "Place") -> bool:
        return self.identity() == other.identity()

    @abstractmethod
    def status(self) -> Status | None:
        """As it is now. None if nothing is there."""

    def status_as_written(self) -> Status | None:
        """Just after `create`, when a store may know it without another request."""
        return self.status()

    @abstractmethod
    def names(self) -> list[str]:
        """What a folder holds now. Nothing if it is missing, or is a file."""

    def children(self) -> list[tuple[Self, Status | None]]:
        """What a folder holds, in order of name. A broken link has no status."""
        return [(child, child.status()) for child in map(self.child, sorted(self.names()))]

    @abstractmethod
    def matches(self) -> list[tuple[Self, Status | None]]:
        """What this matches as a glob pattern. A wildcard matches no hidden name."""

    @abstractmethod
    def remove(self) -> None:
        """Remove a file, if it is there."""


@dataclass(frozen=True)
class Local(Place):
    # Known from a listing, which saves following every link in the path again for each file.
    real_path: str | None = field(default=None, compare=False)

    def child(self, relative: str) -> "Local":
        return Local(_joined(self.name, relative), _joined(self.path, relative))

    def parent(self) -> "Local":
        return Local(posixpath.dirname(self.name), posixpath.dirname(self.path))

    def open(self) -> AbstractContextManager[BinaryIO]:
        return io.FileIO(self.path)

    def create(self, *, durable: bool = True) -> AbstractContextManager[BinaryIO]:
        return atomic_write(self.path, durable=durable)

    def identity(self) -> str:
        return self.real_path or os.path.realpath(self.path).replace(os.sep, "/")

    def status(self) -> Status | None:
        try:
            found = os.stat(self.path)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError:
            return Status(Kind.FILE)  # Opening it will say what is wrong.
        if stat.S_ISREG(found.st_mode):
            return Status(Kind.FILE, found.st_size, str(found.st_mtime_ns), found.st_ctime_ns)
        return Status(Kind.FOLDER if stat.S_ISDIR(found.st_mode) else Kind.SPECIAL)

    def names(self) -> list[str]:
        with suppress(FileNotFoundError, NotADirectoryError):
            return os.listdir(self.path)
        return []

    def children(self) -> list[tuple["Local", Status | None]]:
        name, path, real = (_joined(at, "") for at in (self.name, self.path, self.identity()))
        with os.scandir(self.path) as entries:
            links = sorted((entry.name, entry.is_symlink()) for entry in entries)
        places = (Local(name + n, path + n, None if is_link else real + n) for n, is_link in links)
        return [(place, place.status()) for place in places]

    def matches(self) -> list[tuple["Local", Status | None]]:
        pattern = os.path.expanduser(self.name)
        names = glob.glob(pattern, recursive=True)
        if glob.has_magic(folder := os.path.dirname(pattern)):
            # `glob` passes over a folder that it may not read. As a match, that will be reported.
            folders = glob.glob(os.path.join(folder, ""), recursive=True)
            names += [name for name in folders if not os.access(name, os.R_OK | os.X_OK)]
        return [(place, place.status()) for place in map(local, names)]

    def remove(self) -> None:
        with suppress(FileNotFoundError):
            os.remove(self.path)


def _joined(folder: str, relative: str) -> str:
    return folder + relative if folder[-1:] in "/" else f"{folder}/{relative}"


def local(name: str) -> Local:
    # Not `abspath`: it would cancel `link/..`, which the system resolves otherwise.
    return Local(name, Path(os.path.expanduser(name)).absolute().as_posix())
