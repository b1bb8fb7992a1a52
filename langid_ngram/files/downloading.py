"""The body of a URL, whole and of one version, however often the connection drops."""

import hashlib
import re
from collections.abc import Mapping
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse, IncompleteRead
from typing import NamedTuple

from langid_ngram.files.requesting import get, retried, seconds_of

CHUNK_BYTES = 1 << 20
_RANGE = re.compile(r"bytes (\d+)-(\d+)/(\d+)")


class Version(NamedTuple):
    """What a response says of the whole file."""

    size: int | None
    etag: str | None
    modified: str | None
    encoding: str


def version_of(response: HTTPResponse) -> Version:
    headers, size = response.headers, response.length
    if response.status == HTTPStatus.PARTIAL_CONTENT:
        size = int(part[3]) if (part := _RANGE.match(headers.get("Content-Range", ""))) else None
    encoding = ",".join(headers.get_all("Content-Encoding", [])).lower()
    return Version(size, headers["ETag"], headers["Last-Modified"], encoding)


class Download:
    """After a drop it asks for the rest, if the server can vouch that the file is the same.

    Otherwise it starts again, and goes on only if the new body begins with all that was read.
    """

    def __init__(self, url: str, headers: Mapping[str, str]) -> None:
        self._url, self._headers = url, headers
        self._position, self._digest = 0, hashlib.sha256()
        self._response: HTTPResponse | None = retried(lambda: get(url, headers))
        self.version, self._validator = version_of(self._response), _validator(self._response)

    def read(self) -> bytes:
        """The next chunk, or nothing at the end. Each chunk starts with a new set of attempts."""
        chunk = retried(self._attempt, has_answered=True)
        self._position += len(chunk)
        self._digest.update(chunk)
        return chunk

    def close(self) -> None:
        if self._response:
            self._response.close()
        self._response = None

    def _attempt(self) -> bytes:
        chunk = bytearray()
        try:
            response = self._response or self._rest() or self._again()
            while piece := _read(response, CHUNK_BYTES - len(chunk)):
                chunk += piece
        except (OSError, HTTPException):
            self.close()
            if not chunk:
                raise
        return bytes(chunk)

    def _rest(self) -> HTTPResponse | None:
        size = self.version.size
        if not (self._validator and size and self._position < size):
            return None
        asked = {"Range": f"bytes={self._position}-", "If-Range": self._validator}
        self._response = response = get(self._url, {**self._headers, **asked})
        if response.status != HTTPStatus.PARTIAL_CONTENT:
            return self._caught_up(response)
        is_the_rest = response.length == size - self._position and (
            response.headers["Content-Range"] == f"bytes {self._position}-{size - 1}/{size}"
        )
        # Not every server heeds If-Range.
        if is_the_rest and version_of(response) == self.version:
            return response
        self.close()
        return None

    def _again(self) -> HTTPResponse:
        self._response = get(self._url, self._headers)
        return self._caught_up(self._response)

    def _caught_up(self, response: HTTPResponse) -> HTTPResponse:
        version = version_of(response)
        digest, left = hashlib.sha256(), self._position
        while piece := _read(response, min(left, CHUNK_BYTES)):
            digest.update(piece)
            left -= len(piece)
        if digest.digest() != self._digest.digest() or version.encoding != self.version.encoding:
            raise ValueError("it changed while it was being read: run the command again")
        self.version, self._validator = version, _validator(response)
        return response


def _read(response: HTTPResponse, most: int) -> bytes:
    piece = response.read1(most) if most else b""
    if most and not piece and response.length:  # Given a size, http.client takes this for the end.
        raise IncompleteRead(b"")
    return piece


def _validator(response: HTTPResponse) -> str | None:
    """A strong one, as RFC 9110 has it: a file may change twice within a second."""
    if etag := response.headers.get("ETag"):
        return None if etag.startswith("W/") else etag
    modified = response.headers.get("Last-Modified")
    then, now = seconds_of(modified), seconds_of(response.headers.get("Date"))
    return modified if then and now and then < now else None
