"""Downloads books from a Project Gutenberg mirror into a training folder."""

import re
import time
from collections.abc import Iterator
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple

from langid_ngram.corpus.gutenberg import has_boilerplate
from langid_ngram.errors import InputError
from langid_ngram.files.atomic import atomic_write
from langid_ngram.files.requesting import Refusal, explanation, get
from langid_ngram.files.text import read_lines
from langid_ngram.files.urls import public_text
from langid_ngram.modelfile import DATA_FOLDER
from langid_ngram.tags import code_for

_LARGEST_BOOK = 64 << 20
_LANGUAGE_LINE = re.compile(r"^Language: *(.+?) *$", re.MULTILINE)


class Book(NamedTuple):
    ebook: int
    tag: str
    in_letter_models: bool
    title: str
    author: str


class BookUnavailable(InputError):
    """This book cannot be had, though the mirror may well have others."""


def listed_books() -> list[Book]:
    """The books behind the bundled models."""
    _, *rows = (line.split("\t") for line in read_lines(Path(DATA_FOLDER, "books.tsv")))
    return [Book(int(ebook), tag, letters == "yes", *rest) for ebook, tag, letters, *rest in rows]


def source_name(ebook: int) -> str:
    return f"gutenberg-{ebook}"


def copies(folder: Path, ebook: int) -> Iterator[Path]:
    """Where a training folder already has this book, plain or compressed."""
    return folder.glob(f"*/{source_name(ebook)}.txt*")


class Mirror:
    """Asks for one book at a time, with a pause in between."""

    def __init__(self, address: str, delay: float) -> None:
        if not address.startswith(("http://", "https://")):
            raise InputError(f"the mirror {address!r} must start with https:// or http://")
        self._address = address.rstrip("/")
        self._delay = delay
        self._has_asked = False

    def fetch(self, ebook: int, tag: str | None, folder: Path) -> Path:
        """Save a book as published. Without a tag, its own header names the language."""
        folder.mkdir(parents=True, exist_ok=True)
        data = self._download(ebook)
        try:
            text = data.decode("utf-8-sig").replace("\r\n", "\n")
        except UnicodeDecodeError as error:
            raise BookUnavailable(f"the mirror's ebook {ebook} is not UTF-8") from error
        if not has_boilerplate(text):
            raise BookUnavailable(f"what the mirror sent for ebook {ebook} is not a Gutenberg book")
        path = folder / (tag or _stated_language(text, ebook)) / f"{source_name(ebook)}.txt"
        with atomic_write(path) as stream:
            stream.write(data)
        return path

    def _download(self, ebook: int) -> bytes:
        if self._has_asked:
            time.sleep(self._delay)
        self._has_asked = True
        url = f"{self._address}/cache/epub/{ebook}/pg{ebook}.txt"
        try:
            # One attempt, without the retries of other URLs: a mirror that refuses is left alone.
            with get(url, {}) as response:
                data = response.read(_LARGEST_BOOK + 1)
                if len(data) <= _LARGEST_BOOK:
                    response.read()  # Only a read without a size notices a connection cut short.
                    return data
        except (OSError, HTTPException, ValueError, Refusal) as error:
            if isinstance(error, Refusal) and error.status == HTTPStatus.NOT_FOUND:
                raise BookUnavailable(f"the mirror has no plain text of ebook {ebook}") from error
            cause = explanation(error).partition(": ")[0]  # Its remedy is for other commands.
            remedy = "try again later, or name another --mirror"
            raise InputError(public_text(f"cannot download {url} ({cause}): {remedy}")) from error
        raise BookUnavailable(f"ebook {ebook} is larger than {_LARGEST_BOOK >> 20} MB")


def _stated_language(text: str, ebook: int) -> str:
    stated = _LANGUAGE_LINE.search(text)
    if code := stated and code_for(stated[1]):
        return code
    raise BookUnavailable(f"ebook {ebook} names no single known language: give it with --languages")
