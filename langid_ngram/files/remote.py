"""Files at URLs, through fsspec."""

import posixpath
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, BinaryIO

from langid_ngram.extras import require
from langid_ngram.files.atomic import partial_name
from langid_ngram.files.places import Kind, Place, Status, local, reported

_VERSIONS = ("etag", "mtime", "lastmodified", "last_modified", "created", "sha", "blob_id")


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
        if self.is_web:
            stream.seekable = lambda: False  # type: ignore[method-assign]
        return stream

    @contextmanager
    def create(self, *, durable: bool = True) -> Iterator[BinaryIO]:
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

    def identity(self) -> str:
        return str(self.system.unstrip_protocol(self.path.rstrip("/")))

    def status(self) -> Status | None:
        self.system.invalidate_cache(self.path)
        try:
            details = {key.lower(): value for key, value in self.system.info(self.path).items()}
        except FileNotFoundError:
            return None
        if details["type"] == "directory":
            return Status(Kind.FOLDER)
        version = next((str(details[key]) for key in _VERSIONS if details.get(key)), None)
        return Status(Kind.FILE, details.get("size") or 0, version)

    def names(self) -> list[str]:
        self.system.invalidate_cache(self.path)
        try:
            paths = {path.strip("/") for path in self.system.ls(self.path, detail=False)}
        except FileNotFoundError:
            return []
        return list(map(posixpath.basename, paths - {self.path.strip("/")}))

    def matches(self) -> list["Remote"]:
        paths = [] if self.is_web else self.system.glob(self.path)
        return [Remote(self.system.unstrip_protocol(path), path, self.system) for path in paths]

    def remove(self) -> None:
        with suppress(FileNotFoundError):
            self.system.rm_file(self.path)


def locate_url(url: str) -> Place:
    url_to_fs = require("fsspec.core", "a URL").url_to_fs
    with reported("open", url):
        system, path = url_to_fs(url)
    return local(path) if "local" in system.protocol else Remote(url, path, system)
