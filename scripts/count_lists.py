"""Writes a list of words with their counts, as a training folder holds it."""

from collections.abc import Iterable
from pathlib import Path

from langid_ngram.files.atomic import atomic_write


def write_counts(folder: Path, source: str, rows: Iterable[tuple[str, float]]) -> None:
    """A list with no rows is not written, since training would refuse it."""
    if table := "".join(f"{word}\t{count}\n" for word, count in rows):
        with atomic_write(folder / f"{source}.counts.tsv") as stream:
            stream.write(table.encode())
