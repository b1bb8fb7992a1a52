"""The sentences of a user's files, as the command and the page both read them."""

from collections.abc import Iterator
from typing import NamedTuple

from langid_ngram.corpus.sentences import line_sentences, split_sentences
from langid_ngram.errors import InputError
from langid_ngram.files.blocks import peek
from langid_ngram.files.options import Faults
from langid_ngram.files.reading import Reading
from langid_ngram.files.records.base import Reader
from langid_ngram.files.records.lines import LineReader
from langid_ngram.files.text import split_lines


class Found(NamedTuple):
    """A sentence, and where it is."""

    file: str
    column: str
    line: int
    text: str


def read_sentences(reading: Reading, split: bool) -> Iterator[Found]:
    def read(reader: Reader, faults: Faults) -> Iterator[Found]:
        if isinstance(reader, LineReader):
            lines = split_lines(reader.passages(faults))
            for sentence in (split_sentences if split else line_sentences)(lines):
                yield Found(reader.name, "", *sentence)
            return
        for line, cells in reader.records(faults):
            for column, cell in zip(reader.options.columns or [""], cells, strict=True):
                parts = split_sentences(cell.splitlines()) if split else line_sentences([cell])
                yield from (Found(reader.name, column, line, text) for _, text in parts)

    first, sentences = peek(reading.each(read), None)
    if first is None:
        raise InputError(f"{reading.sources[0]} is empty: it needs a sentence on each line")
    return sentences
