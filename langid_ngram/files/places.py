"""Where bytes come from and go: this machine's files, fsspec URLs, and the standard streams."""

import glob
import io
import os
import posixpath
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Self

from langid_ngram.errors import InputError, LangidError
from langid_ngram.extras import require
from langid_ngram.files.atomic import atomic_write, partial_name
from langid_ngram.files.text import STANDARD_INPUT

_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+(://|::)")


@contextmanager
def reported(action: str, name: str) -> Iterator[None]:
    """Turn any failure into one line: each file system and decompressor has errors of its own."""
    try:
        yield
    except (LangidError, BrokenPipeError, MemoryError):
        raise
    except Exception as error:
        missing = "No such file or directory" if isinstance(error, FileNotFoundError) else None
        cause = getattr(error, "strerror", None) or missing or str(error) or type(error).__name__
        raise InputError(f"cannot {action} {name}: {' '.join(cause.split())}") from error


@dataclass(frozen=True)
class Stream(ABC):
    """Something to read or write, and its `name` for messages."""

    name: str

    @property
    def file_name(self) -> str:
        """The name whose suffixes tell the format, if there is one."""
        return ""

    @abstractmethod
    def open(self) -> AbstractContextManager[BinaryIO]:
        """Unbuffered, so that a pipe gives whatever has arrived."""

    @abstractmethod
    def create(self) -> AbstractContextManager[BinaryIO]: ...

    def size(self) -> int:
        """In bytes, or 0 if that is unknown."""
        return 0


class Standard(Stream):
    def open(self) -> AbstractContextManager[BinaryIO]:
        return nullcontext(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer))

    def create(self) -> AbstractContextManager[BinaryIO]:
        return nullcontext(sys.stdout.buffer)


class Typed(NamedTuple):
    """Texts given as arguments."""

    texts: tuple[str, ...]


Source = Stream | Typed

STANDARD_IN = Standard("standard input")
STANDARD_OUT = Standard("standard output")


@dataclass(frozen=True)
class Place(Stream):
    """A file or folder. Its `path` is absolute, with forward slashes, so any worker can use it."""

    path: str

    @property
    def file_name(self) -> str:
        return posixpath.basename(self.path)

    def child(self, relative: str) -> Self:
        name = posixpath.join(self.name, relative)
        return replace(self, name=name, path=posixpath.join(self.path, relative))

    def parent(self) -> Self:
        return replace(self, name=posixpath.dirname(self.name), path=posixpath.dirname(self.path))

    @abstractmethod
    def identity(self) -> str:
        """The same for every way of naming one file."""

    @abstractmethod
    def stamp(self) -> str | None:
        """Changes when the file does. None if it is missing, or if there is no telling."""

    @abstractmethod
    def is_folder(self) -> bool: ...

    @abstractmethod
    def exists(self) -> bool: ...

    @abstractmethod
    def names(self) -> list[str]:
        """What a folder holds."""

    @abstractmethod
    def matches(self) -> list[Self]:
        """The paths that this one matches as a glob pattern."""

    @abstractmethod
    def remove(self) -> None: ...


class Local(Place):
    def open(self) -> AbstractContextManager[BinaryIO]:
        return io.FileIO(self.path)

    def create(self) -> AbstractContextManager[BinaryIO]:
        if self.exists() and not os.path.isfile(self.path):
            return open(self.path, "wb")  # A device or a pipe must not be replaced by a file.
        return atomic_write(self.path)

    def size(self) -> int:
        return os.path.getsize(self.path)

    def is_empty(self) -> bool:
        return os.path.isfile(self.path) and not self.size()

    def identity(self) -> str:
        return Path(os.path.realpath(self.path)).as_posix()

    def stamp(self) -> str | None:
        if not os.path.isfile(self.path):
            return None
        status = os.stat(self.path)
        return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"

    def is_folder(self) -> bool:
        return os.path.isdir(self.path)

    def exists(self) -> bool:
        return os.path.exists(self.path)

    def names(self) -> list[str]:
        return os.listdir(self.path)

    def matches(self) -> list["Local"]:
        return list(map(local, glob.glob(os.path.expanduser(self.name), recursive=True)))

    def remove(self) -> None:
        Path(self.path).unlink(missing_ok=True)


@dataclass(frozen=True)
class Remote(Place):
    system: Any

    @property
    def file_name(self) -> str:
        return posixpath.basename(self.path.partition("?")[0] if self.is_web else self.path)

    @property
    def is_web(self) -> bool:
        return self.path.startswith(("http://", "https://"))

    def open(self) -> AbstractContextManager[BinaryIO]:
        # Not every web server lets a reader seek, so those are streamed.
        stream: BinaryIO = self.system.open(self.path, **{"block_size": 0} if self.is_web else {})
        return stream

    @contextmanager
    def create(self) -> Iterator[BinaryIO]:
        folder = self.parent()
        partial = folder.child(partial_name(self.file_name)).path
        self.system.makedirs(folder.path, exist_ok=True)
        try:
            with self.system.open(partial, "wb") as stream:
                yield stream
            self.system.mv(partial, self.path)
        except BaseException:
            with suppress(OSError):
                self.system.rm_file(partial)
            raise

    def size(self) -> int:
        return self.system.size(self.path) or 0

    def identity(self) -> str:
        return str(self.system.unstrip_protocol(self.path.rstrip("/")))

    def stamp(self) -> str | None:
        self.system.invalidate_cache(self.path)
        if not self.exists():
            return None
        details = {key.lower(): value for key, value in self.system.info(self.path).items()}
        marks = ("etag", "mtime", "lastmodified", "last_modified", "created", "sha", "blob_id")
        mark = next((details[key] for key in marks if details.get(key)), None)
        return None if mark is None else f"{details.get('size')} {mark}"

    def is_folder(self) -> bool:
        return not self.is_web and bool(self.system.isdir(self.path))

    def exists(self) -> bool:
        return bool(self.system.exists(self.path))

    def names(self) -> list[str]:
        paths = {path.strip("/") for path in self.system.ls(self.path, detail=False)}
        return list(map(posixpath.basename, paths - {self.path.strip("/")}))

    def matches(self) -> list["Remote"]:
        paths = [] if self.is_web else self.system.glob(self.path)
        return [Remote(self.system.unstrip_protocol(path), path, self.system) for path in paths]

    def remove(self) -> None:
        self.system.rm_file(self.path)


def local(name: str) -> Local:
    # Not `abspath`: it would cancel `link/..`, which the system resolves otherwise.
    return Local(name, Path(os.path.expanduser(name)).absolute().as_posix())


def locate(name: str, standard: Standard) -> Stream:
    """What an argument names. `-` is the `standard` stream."""
    if name == STANDARD_INPUT:
        return standard
    if not _URL.match(name) or os.path.exists(name):
        return local(name)
    url_to_fs = require("fsspec.core", "a URL").url_to_fs
    with reported("open", name):
        system, path = url_to_fs(name)
    return local(path) if "local" in system.protocol else Remote(name, path, system)
