"""One training file: a text, a list of words with counts, or a list in order of rank."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from langid_ngram.corpus.gutenberg import without_boilerplate
from langid_ngram.corpus.wordlists import parse_counts, parse_ranks
from langid_ngram.files.options import ReadOptions
from langid_ngram.files.places import Stream, StrPath
from langid_ngram.files.text import PLAIN, read_lines, read_passages, split_lines

Kind = Literal["text", "counts", "ranks"]


@dataclass(frozen=True)
class Source:
    tag: str
    name: str
    path: StrPath | Stream
    kind: Kind
    options: ReadOptions = PLAIN

    def blocks(self) -> Iterator[str]:
        """The text without Gutenberg's boilerplate, in blocks of whole lines."""
        passages = without_boilerplate(read_passages(self.path, self.options))
        return (passage.text for passage in passages)

    def lines(self) -> Iterator[str]:
        """The lines without boilerplate or line ends. A book's are wrapped as it was published."""
        return split_lines(self.blocks())

    def word_counts(self) -> tuple[list[str], list[float]]:
        """A list's words as written, and their weights."""
        lines = read_lines(self.path, self.options)
        return parse_ranks(lines) if self.kind == "ranks" else parse_counts(lines, str(self.path))
