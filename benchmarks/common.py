"""What the full model's benchmarks share: reading test sets, and printing tables."""

import lzma
from collections.abc import Iterable
from pathlib import Path

from langid_ngram.corpus.labelled import Labelled


def read_test_set(shared: Path, name: str) -> list[Labelled]:
    with lzma.open(shared / f"eval/{name}.tsv.xz", "rt", encoding="utf-8", newline="\n") as rows:
        return [Labelled(*row.rstrip("\n").split("\t", 1)) for row in rows]


def print_table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """In Markdown, each row as soon as it is ready."""
    header = list(header)
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
