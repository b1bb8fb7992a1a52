"""Saves in a file the rows that a command would print."""

from collections.abc import Iterable, Sequence
from contextlib import redirect_stdout
from functools import partial

from langid_ngram.cli.output import Format, Row, print_rows
from langid_ngram.files.compression import write_file
from langid_ngram.files.places import Stream, reported

_BLOCK_CHARACTERS = 1 << 20


def save_rows(target: Stream, columns: Sequence[str], rows: Iterable[Row], format: Format) -> None:
    from tempfile import SpooledTemporaryFile  # `detect` must start quickly.

    with (
        reported("write", target.name),
        SpooledTemporaryFile(_BLOCK_CHARACTERS, "w+", encoding="utf-8", newline="") as text,
    ):
        with redirect_stdout(text):
            print_rows(columns, rows, format)
        text.seek(0)
        write_file(target, map(str.encode, iter(partial(text.read, _BLOCK_CHARACTERS), "")))
