"""What the full model's benchmarks share: reading test sets, and printing tables."""

import lzma
from collections.abc import Iterable, Iterator
from pathlib import Path

from langid_ngram.corpus.labelled import Labelled


def read_test_set(shared: Path, name: str) -> list[Labelled]:
    with lzma.open(shared / f"eval/{name}.tsv.xz", "rt", encoding="utf-8", newline="\n") as rows:
        return [Labelled(*row.rstrip("\n").split("\t", 1)) for row in rows]


def table_lines(header: Iterable[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """In Markdown."""
    header = list(header)
    yield f"| {' | '.join(header)} |"
    yield f"|{'---|' * len(header)}"
    for row in rows:
        yield f"| {' | '.join(map(str, row))} |"


def print_table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """Each row as soon as it is ready."""
    for line in table_lines(header, rows):
        print(line, flush=True)
    print()
