"""A text on each line."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate

from langid_ngram.batch.labeller import Labeller, Style, Texts
from langid_ngram.batch.readers.base import Batch, Records, TextReader
from langid_ngram.batch.settings import Kind
from langid_ngram.files.blocks import Block, checked
from langid_ngram.files.kernels.rows import gather

_STYLES = {
    Kind.CSV: Style(Kind.CSV, "", ",", "\n"),
    Kind.JSONL: Style(Kind.JSONL, "{", ",", "}\n"),
    Kind.TSV: Style(Kind.TSV, "", "\t", "\n"),
}
_NO_LABEL = Style(Kind.TSV, "", "", "")


class LineReader(TextReader):
    """Writes a row of fields for each line or, if there are no fields, the line itself."""

    kind = Kind.LINES

    def __init__(self, name: str, labeller: Labeller, blocks: Iterator[Block]) -> None:
        super().__init__(name, labeller)
        self._blocks = blocks
        names = labeller.fields.names
        self.style = _STYLES[self.settings.format or Kind.TSV] if names else _NO_LABEL
        if self.style.kind is Kind.CSV:
            self.header = f"{','.join(names)}\n".encode()

    def chunks(self) -> Iterator[Block]:
        return self._blocks

    def parse(self, chunk: Block) -> Batch:
        block = checked(chunk, self.name, self.settings)
        data, bounds, breaks = block.data, block.bounds, block.breaks
        if self.style is _NO_LABEL:
            records = Records(data, bounds, breaks, bounds[1:])
        else:
            records = Records(data, bounds, bounds, bounds)  # Empty, so that a row is its label.
        return Batch(Texts(*gather(data, bounds, breaks)), records, block.replaced)


def block_of_texts(texts: Sequence[str]) -> Block:
    """Each text is one "line", whatever line breaks it holds."""
    lines = [f"{text}\n".encode() for text in texts]
    bounds = array("q", accumulate(map(len, lines), initial=0))
    breaks = array("q", [bound - 1 for bound in bounds[1:]])
    return Block(b"".join(lines), memoryview(bounds), memoryview(breaks), 1)
