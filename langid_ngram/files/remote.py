"""Files in stores, such as S3 or an SFTP server, through fsspec."""

import io
import posixpath
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from fnmatch import fnmatchcase
from glob import has_magic
from threading import RLock
from typing import Any, BinaryIO, ClassVar, Self, cast

from langid_ngram.extras import require
from langid_ngram.files.atomic import partial_name
from langid_ngram.files.places import Kind, Place, Status, local, reported
from langid_ngram.files.urls import CHAIN, public_name, public_text

_VERSIONS = (
    *("etag", "sha", "blob_id", "crc"),
    *("mtime", "lastmodified", "last_modified", "modify", "created"),
)
# SFTP and FTP have one connection for all files, and hang if two threads use it at once.
_ONE_CONNECTION = RLock()


@dataclass(frozen=True)
class Remote(Place):
    """In a store with real folders, where a file that is being written can be seen."""

    OPTIONS: ClassVar[Mapping[str, object]] = {}

    system: Any = field(repr=False)
    # What stands before and after the path in its URL: a host, and the rest of a chain.
    site: str
    chained: str
    listed_size: int = field(default=0, compare=False)

    def child(self, relative: str) -> Self:
        return self._at(posixpath.join(self.path, relative))

    def parent(self) -> Self:
        return self._at(posixpath.dirname(self.path))

    def open(self) -> AbstractContextManager[BinaryIO]:
        return self._opened("rb")

    @contextmanager
    def create(self, *, durable: bool = True) -> Iterator[BinaryIO]:
        if self.chained:
            raise OSError(None, "a chain of URLs can only be read", self.name)
        folder = self.parent()
        partial = folder.child(partial_name(self.file_name))
        with self._asking():
            self.system.makedirs(folder.path, exist_ok=True)
        try:
            with partial._opened("wb") as stream:
                yield stream
            with self._asking():
                self._take_from(partial)
        except BaseException:
            with suppress(OSError):
                partial.remove()
            raise

    def identity(self) -> str:
        return f"{self.site}/{self.path.strip('/')}{self.chained}"

    def status(self) -> Status | None:
        with self._asking(), suppress(FileNotFoundError):
            self.system.invalidate_cache()
            return status_of(self.system.info(self.path))
        return None

    def names(self) -> list[str]:
        return [child.file_name for child, _ in self.children()]

    def children(self) -> list[tuple[Self, Status | None]]:
        listing = []
        with self._asking(), suppress(FileNotFoundError, NotADirectoryError):
            self.system.invalidate_cache()
            listing = self.system.ls(self.path, detail=True)
        found = []
        for details in sorted(listing, key=lambda details: details["name"].rstrip("/")):
            path, is_folder = details["name"].strip("/"), details["type"] == "directory"
            if path != self.path.strip("/"):
                child = self.child(posixpath.basename(path))
                status = child.status() if details["type"] == "link" else status_of(details)
                found.append((replace(child, listed_size=status.size if status else 0), status))
            elif is_folder and details["name"].endswith("/"):
                # Keys like `a//b` have a folder with no name. As a hidden one, it is counted.
                found.append((replace(self.child("."), name=f"{self}//"), Status(Kind.FOLDER)))
        return found

    def matches(self) -> list[tuple[Self, Status | None]]:
        """Not fsspec's `glob`, which matches hidden names and takes a refusal for no match."""
        folder, parts = self, list[str]()
        while has_magic(folder.path):
            parts.insert(0, folder.file_name)
            folder = folder.parent()
        return list(_matching(folder.children(), parts)) if parts else []

    def remove(self) -> None:
        with self._asking(), suppress(FileNotFoundError):
            self.system.rm_file(self.path)

    def _at(self, path: str) -> Self:
        name = f"{self.site}/{path.lstrip('/')}{self.chained}"
        return replace(self, name=name, path=path, listed_size=0)

    def _opened(self, mode: str) -> BinaryIO:
        with self._asking():
            file = self.system.open(self.path, mode)
        return cast(BinaryIO, _TakingTurns(file, mode, self._asking))

    @contextmanager
    def _asking(self) -> Iterator[None]:
        with nullcontext() if self.system.async_impl else _ONE_CONNECTION, _explained(self.name):
            yield

    def _take_from(self, partial: Self) -> None:
        if type(self.system).mv is require("fsspec", "a URL").AbstractFileSystem.mv:
            # That would take each name for a glob.
            self.system.cp_file(partial.path, self.path)
            partial.remove()
        else:
            self.system.mv(partial.path, self.path)


class _TakingTurns(io.RawIOBase):
    """A store's open file, which uses the connection only in its `turn`."""

    def __init__(
        self, file: Any, mode: str, turn: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self._file, self._mode, self._turn = file, mode, turn

    def readable(self) -> bool:
        return self._mode == "rb"

    def writable(self) -> bool:
        return self._mode == "wb"

    def seekable(self) -> bool:
        return self.readable() and bool(self._file.seekable())

    def readinto(self, buffer: Any) -> int:
        with self._turn():
            data = self._file.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def write(self, data: Any) -> int:
        with self._turn():
            self._file.write(data := bytes(data))
        return len(data)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        with self._turn():
            self._file.seek(offset, whence)
        return self.tell()

    def tell(self) -> int:
        return int(self._file.tell())

    def close(self) -> None:
        if not self.closed:
            super().close()
            with self._turn():
                self._file.close()


def locate_store(url: str, kind: type[Remote]) -> Place:
    url_to_fs, name = require("fsspec.core", "a URL").url_to_fs, public_name(url)
    with reported("open", name), _explained(name):
        system, path = url_to_fs(url, **kind.OPTIONS)
    if "local" in system.protocol:
        return local(path)
    first = CHAIN.split(name)[0]
    host = first.partition("://")[2].partition("/")[0]
    protocol = system.protocol if isinstance(system.protocol, str) else system.protocol[0]
    is_in_path = f"{path.lstrip('/')}/".startswith(f"{host}/")  # As a bucket is.
    has_host = "host" in system.storage_options or (host and not is_in_path)
    site = f"{protocol}://{host}" if has_host else f"{protocol}:/"
    return kind(name, path, system, site, name.removeprefix(first))


@contextmanager
def _explained(name: str) -> Iterator[None]:
    """Each store has errors of its own, and some quote a URL with its secrets."""
    try:
        yield
    except FileNotFoundError:
        raise
    except Exception as error:
        cause = public_text(getattr(error, "strerror", None) or str(error) or repr(error))
        if isinstance(error, PermissionError):
            cause = f"access is denied ({cause}): check your credentials and their rights"
        raise OSError(None, cause, name) from error


def status_of(details: Mapping[str, Any]) -> Status:
    """A listing and a request for one file spell the same version in different ways."""
    if details["type"] == "directory":
        return Status(Kind.FOLDER)
    known = {key.lower(): value for key, value in details.items() if value}
    version = next((known[key] for key in _VERSIONS if key in known), "")
    version = version.timestamp() if isinstance(version, datetime) else version
    return Status(Kind.FILE, int(known.get("size", 0)), str(version).strip('"') or None)


def _matching(children: list[tuple[Any, Status | None]], parts: list[str]) -> Iterator[Any]:
    """Those of a folder's children, or of theirs, that match the parts of a pattern."""
    part, *rest = parts
    if part == "**" and rest:
        yield from _matching(children, rest)
    for child, status in children:
        name = child.file_name
        if not fnmatchcase(name, part) or (name[0] == "." and part[0] != "."):
            continue
        if not rest:
            yield child, status  # A folder that matches is read whole, so `**` can end here.
        elif status and status.kind is Kind.FOLDER:
            yield from _matching(child.children(), parts if part == "**" else rest)
