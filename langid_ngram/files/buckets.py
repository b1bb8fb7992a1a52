"""Files in object stores, such as S3."""

import io
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from glob import has_magic
from typing import Any, BinaryIO, ClassVar, cast

from langid_ngram.files.options import FileFormat, named_format
from langid_ngram.files.places import Status
from langid_ngram.files.remote import Remote, status_of

_SMALL_OBJECT = 8 << 20
# Parquet is read a little of each column at a time. By default each such read fetches 50 MB.
_PARQUET_READING = {"cache_type": "blockcache", "block_size": 4 << 20}


@dataclass(frozen=True)
class Bucketed(Remote):
    """In an object store, where an upload appears whole or not at all, and folders are implied."""

    def open(self) -> AbstractContextManager[BinaryIO]:
        options = _PARQUET_READING if named_format(self.file_name) is FileFormat.PARQUET else {}
        with self._asking():
            if 0 < self.listed_size <= _SMALL_OBJECT:
                # Without a `start`, s3fs would first ask for the size.
                return io.BytesIO(self.system.cat_file(self.path, start=0))
            return cast(BinaryIO, self.system.open(self.path, **options))

    @contextmanager
    def create(self, *, durable: bool = True) -> Iterator[BinaryIO]:
        with self._asking():
            self._check_bucket()
            stream = self.system.open(self.path, "wb")
        try:
            yield stream
            with self._asking():
                self._commit(stream)
        except BaseException:
            stream.closed = True  # Closing it would commit it, and so would collecting it.
            with suppress(Exception):
                stream.discard()
            raise

    def status(self) -> Status | None:
        if (status := super().status()) is None:
            with self._asking():
                self._check_bucket()
        return status

    def _commit(self, stream: Any) -> None:
        stream.close()

    def _check_bucket(self) -> None:
        if not has_magic(bucket := self.path.partition("/")[0]):
            _check_bucket(self.system, bucket)


@dataclass(frozen=True)
class S3(Bucketed):
    """It answers an upload with the new object's version, which saves asking for that."""

    # s3fs would answer from old listings, also in a worker that outlives the job.
    OPTIONS: ClassVar[Mapping[str, object]] = {"use_listings_cache": False}

    _uploads: list[Status] = field(default_factory=list, init=False, compare=False)

    def status_as_written(self) -> Status | None:
        return self._uploads[-1] if self._uploads else self.status()

    def _commit(self, stream: Any) -> None:
        self._uploads.clear()
        if stream.tell() >= stream.blocksize:  # Parts of it have been sent.
            stream.close()
            return
        stream.closed = True
        data = stream.buffer.getvalue()
        if answer := self.system.pipe_file(self.path, data):
            self._uploads.append(status_of({**answer, "type": "file", "size": len(data)}))


KINDS: dict[str, type[Remote]] = {
    **dict.fromkeys(("s3", "s3a"), S3),
    **dict.fromkeys(("gs", "gcs", "abfs", "abfss", "az"), Bucketed),
}


@cache
def _check_bucket(system: Any, bucket: str) -> None:
    try:
        with suppress(PermissionError):  # One may have rights in only a part of it.
            try:
                system.info(bucket)
            except FileNotFoundError:
                system.ls(bucket)  # Older releases of s3fs say that of an empty bucket too.
    except FileNotFoundError:
        raise ValueError(f"there is no bucket {bucket!r}: check its name, or create it") from None
