"""A text on each line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from langid_ngram.files.blocks import Block, checked
from langid_ngram.files.cells import only_cell
from langid_ngram.files.kernels.rows import gather
from langid_ngram.files.options import Faults, FileFormat, ReadOptions
from langid_ngram.files.places import Stream
from langid_ngram.files.records.added import Added, Style
from langid_ngram.files.records.base import Batch, Reader, Table
from langid_ngram.files.records.splicing import Records, SplicingWriter, only
from langid_ngram.files.records.texts import Texts, integers
from langid_ngram.files.records.values import AddedValues
from langid_ngram.files.text import decoded

_STYLES = {
    FileFormat.CSV: Style(FileFormat.CSV, "", ",", "\n"),
    FileFormat.JSONL: Style(FileFormat.JSONL, "{", ",", "}\n"),
    FileFormat.TSV: Style(FileFormat.TSV, "", "\t", "\n"),
}
_NO_FIELDS = Style(FileFormat.TSV, "", "", "")


@dataclass(frozen=True)
class Typed(Stream):
    """Texts given as arguments. Each is one "line", whatever line breaks it holds."""

    texts: tuple[str, ...]

    def block(self) -> Block:
        data, bounds = Texts.of([f"{text}\n" for text in self.texts])
        return Block(bytes(data), bounds, integers(bound - 1 for bound in bounds[1:]), 1)


class LineReader(Reader):
    """`of_cells` says that the lines are a spreadsheet's only column."""

    format = FileFormat.LINES

    def __init__(
        self, name: str, options: ReadOptions, blocks: Iterator[Block], *, of_cells: bool = False
    ) -> None:
        super().__init__(name, options)
        self._blocks, self._of_cells = blocks, of_cells

    def chunks(self) -> Iterator[Block]:
        return self._blocks

    def parse(self, chunk: Block) -> Batch:
        faults = Faults()
        (data, bounds, breaks, first_line, _), stray = checked(
            chunk, self.name, self.options, faults
        )
        texts, rows = Texts(*gather(data, bounds, breaks)), range(len(breaks))
        if self._of_cells:
            texts = Texts.of([only_cell(texts.text(row)) for row in rows])
        batch = Batch([texts], first_line, rows, Records(data, bounds, breaks, bounds[1:]), faults)
        return only(batch, sorted(set(rows).difference(stray))) if stray else batch

    def table(self, batch: Batch, rows: Sequence[int]) -> Table:
        return Table((), [[] for _ in rows])

    def passages(self, faults: Faults) -> Iterator[str]:
        """The text, in passages of whole lines that each end with "\\n"."""
        for passage in decoded(self._blocks, self.name, self.options, faults):
            if self._of_cells:
                passage = "\n".join(map(only_cell, passage.split("\n")))
            yield passage


class LineWriter(SplicingWriter):
    """Writes a row of fields for each line or, if there are no fields, the line itself."""

    def __init__(self, reader: Reader, added: Added, name: str, format: FileFormat) -> None:
        names = [column.name for column in added.columns]
        style = _STYLES[format] if names else _NO_FIELDS
        header = f"{','.join(names)}\n" if style.format is FileFormat.CSV else ""
        super().__init__(reader, added, name, style, header.encode())

    def spliced(self, records: Records, rows: memoryview, values: AddedValues) -> bytes:
        if self.added.columns:
            return bytes(values.formatted(rows, self._style).data)
        return super().spliced(records, rows, values)
