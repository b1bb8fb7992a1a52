"""CSV and TSV.

A kernel reads the sound records. The rest are parsed here, as Latin-1, so that their texts come out
as the same bytes of UTF-8.
"""

import codecs
import csv
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain

from langid_ngram.files.blocks import BLOCK_BYTES, Block, checked
from langid_ngram.files.kernels.csvscan import RecordScanner
from langid_ngram.files.kernels.lines import find_lines
from langid_ngram.files.options import Faults, FileFormat, ReadOptions, counted
from langid_ngram.files.records.added import Added, Style
from langid_ngram.files.records.base import Batch, Reader, Table
from langid_ngram.files.records.columns import find_column, is_position, wanted_columns
from langid_ngram.files.records.header import (
    OPENING_LINES,
    Header,
    header_not_found,
    latin_lines,
    named_header,
    numbered_header,
    opening_lines,
)
from langid_ngram.files.records.splicing import Records, SplicingWriter, only
from langid_ngram.files.records.texts import Texts

LONGEST_RECORD = 64 << 20

csv.field_size_limit(max(csv.field_size_limit(), 1 << 30))


class DelimitedReader(Reader):
    def __init__(
        self, name: str, options: ReadOptions, blocks: Iterator[Block], format: FileFormat
    ) -> None:
        super().__init__(name, options)
        self.format = format
        self._faults = Faults()  # Those that no batch has taken yet.
        self._stray_lines: set[int] = set()
        self._blocks = map(self._checked, blocks)
        self.header = Header([], ",", 0)
        if not (opening := self._read_header()):
            self.is_blank = True
            return
        self.opening, self.header = opening
        self.has_header = self.header.is_written
        self.check_free(self.names)
        wanted = wanted_columns(self.names, options)
        self._columns = [find_column(name, self.names, column) for column in wanted]
        self._width, self._separator = len(self.names), self.header.separator

    @property
    def names(self) -> list[str]:
        return self.header.names

    def chunks(self) -> Iterator[Batch]:
        """Only parsing tells where a record ends, so that is done here, in order."""
        if self.is_blank:
            return
        waiting: list[Block] = []
        size = tried = 0
        for block in chain([_rest(self.opening, self.header.end)], self._blocks):
            waiting.append(block)
            size += len(block.data)
            if tried < BLOCK_BYTES or size > min(2 * tried, LONGEST_RECORD):
                batch, rest = self._read(_joined(waiting), final=False)
                yield batch
                if len(rest.data) > LONGEST_RECORD:
                    self._skip(rest, 0, f"a quote is still open after {LONGEST_RECORD >> 20} MB")
                    rest = _rest(rest, 1)
                waiting = [rest] if rest.data else []
                size = tried = len(rest.data)
        if waiting:
            yield self._read(_joined(waiting), final=True)[0]

    def parse(self, chunk: Batch) -> Batch:
        return chunk

    def table(self, batch: Batch, rows: Sequence[int]) -> Table:
        cells = []
        for lines in (latin_lines(batch.records.record(row)) for row in rows):
            fields, _ = self._record(lines, 0, True) or ([], 0)
            cells.append([field.encode("latin-1").decode() for field in fields])
        return Table(self.names, cells)

    def _checked(self, unchecked: Block) -> Block:
        block, stray = checked(unchecked, self.name, self.options, self._faults)
        self._stray_lines.update(block.first_line + index for index in stray)
        return block

    def _read_header(self) -> tuple[Block, Header] | None:
        wanted = [*self.options.columns, *self.options.label[:1]]
        named = [column for column in wanted if not is_position(column)]
        opening: list[Block] = []
        lines: list[str] = []
        header = None
        for block in self._blocks:
            opening = [_joined([*opening, block])]
            lines = opening_lines(opening[0])
            header = named_header(lines, self.format, named[0]) if named else None
            if header or len(lines) == OPENING_LINES:
                break
        if len(named) < len(wanted):
            options = self.options._replace(header=True) if named else self.options
            header = header or numbered_header(self.name, lines, self.format, options)
        if header:
            return opening[0], header
        if next(self._blocks, None) or (opening and opening[0].data.strip(b"\r\n\t ,;")):
            raise header_not_found(self.name, lines, self.format, (named or wanted)[0])
        return None

    def _read(self, block: Block, *, final: bool) -> tuple[Batch, Block]:
        """The whole records of the block, and what is left of it."""
        data, bounds, breaks = block[:3]
        scanner = RecordScanner(data, bounds, breaks, self._separator, self._width, self._columns)
        lines: list[str] = []  # From the first that the scanner leaves.
        index = 0
        while (index := scanner.scan(index)) < len(breaks):
            lines = lines or latin_lines(data[bounds[index] :])
            if not (record := self._record(lines, index + len(lines) - len(breaks), final)):
                break
            fields, count = record
            if isinstance(fields, str):
                self._skip(block, index, fields)
            elif len(fields) == self._width:
                scanner.add([field.encode("latin-1") for field in fields], index, index + count - 1)
            elif "".join(fields).strip():
                owner = "the header" if self.has_header else "the first row"
                found = counted(len(fields), "field")
                self._skip(block, index, f"this row has {found}, and {owner} has {self._width}")
            index += count
        return self._batch(block, scanner), _rest(block, index)

    def _batch(self, block: Block, scanner: RecordScanner) -> Batch:
        texts = [Texts(*scanner.cells(column)) for column in self._columns]
        firsts, starts, cuts, ends = scanner.records()
        records = Records(block.data, starts, cuts, ends)
        batch = Batch(texts, block.first_line, firsts, records, self._faults)
        self._faults = Faults()
        if not self._stray_lines:
            return batch
        stray = {line - block.first_line for line in self._stray_lines if line >= block.first_line}
        self._stray_lines = {line + block.first_line for line in stray}
        spans = map(range, firsts, (bisect_left(block.bounds, end) for end in ends))
        return only(batch, [row for row, span in enumerate(spans) if stray.isdisjoint(span)])

    def _record(
        self, lines: list[str], index: int, final: bool
    ) -> tuple[list[str] | str, int] | None:
        """A record's fields or fault, and its number of lines. None if it is unfinished.

        TSV comes with quoting, from spreadsheets, and without, from everything else. A quote there
        is a plain character where that makes a whole record of each line that it would span.
        """
        unquoted = lines[index].rstrip("\r\n").split(self._separator), 1
        if '"' not in lines[index]:
            return unquoted
        following = map(lines.__getitem__, range(index, len(lines)))
        reader = csv.reader(
            following, delimiter=self._separator, strict=True, skipinitialspace=True
        )
        try:
            fields, fault = next(reader), ""
        except csv.Error as error:
            fields, fault = [], str(error)
        spanned = lines[index : index + reader.line_num]
        is_open = fault == "unexpected end of data"
        if self._separator == "\t" and (len(fields) != self._width or len(spanned) > 1):
            whole = [line.count("\t") == self._width - 1 for line in spanned]
            if is_open and not final and (len(spanned) < 100 or not all(whole)):
                return None
            if all(whole) or (whole[0] and len(fields) != self._width):
                return unquoted
        if is_open and not final:
            return None
        if fault:
            return "a quote is never closed" if is_open else f"a misplaced quote ({fault})", 1
        return fields, len(spanned)

    def _skip(self, block: Block, index: int, cause: str) -> None:
        if (line := block.first_line + index) not in self._stray_lines:  # That is counted already.
            self._faults.skip_record(f"{self.name}, line {line}: {cause}", self.options)


class DelimitedWriter(SplicingWriter):
    def __init__(self, reader: DelimitedReader, added: Added, name: str) -> None:
        header = reader.header
        style = Style(reader.format, header.separator, header.separator, "")
        opening = b""
        if not reader.is_blank:
            block = reader.opening
            end = block.bounds[header.end]
            cut = block.breaks[header.end - 1] if header.is_written else end
            names = (header.separator + _heading(style, heading) for heading in added.names)
            # Excel needs the mark to read UTF-8, so a file that came with one keeps it.
            opening = codecs.BOM_UTF8 * block.had_byte_order_mark + block.data[:cut]
            opening += "".join(names).encode() * header.is_written + block.data[cut:end]
        super().__init__(reader, added, name, style, opening)
        self.shape = header.names, style, added.names


def _heading(style: Style, name: str) -> str:
    return name if name.replace(".", "_").isidentifier() else style.cell(name)


def _rest(block: Block, index: int) -> Block:
    data = block.data[block.bounds[index] :]
    return Block(data, *find_lines(data), block.first_line + index)


def _joined(blocks: list[Block]) -> Block:
    return blocks[0].holding(b"".join(b.data for b in blocks)) if blocks[1:] else blocks[0]
