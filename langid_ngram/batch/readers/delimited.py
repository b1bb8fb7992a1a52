"""CSV and TSV, with a header.

The bytes are parsed as Latin-1. Quotes, separators and line breaks are ASCII, so the records are
the same as in UTF-8, and the texts come out as the bytes that the kernel wants.
"""

import codecs
import csv
from array import array
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, chain
from typing import Any, NamedTuple

from langid_ngram.batch.labeller import Labeller, Style, Texts
from langid_ngram.batch.readers.base import Batch, Records, TextReader, column_matches
from langid_ngram.batch.settings import Kind
from langid_ngram.errors import InputError
from langid_ngram.files.blocks import BLOCK_BYTES, LONGEST_LINE, Block, checked
from langid_ngram.files.kernels.lines import find_lines

_SEPARATORS = ",;\t|"
_MOST_OPENING_LINES = 20

csv.field_size_limit(max(csv.field_size_limit(), 2 * LONGEST_LINE))


class Header(NamedTuple):
    names: list[str]
    separator: str
    end: int  # The index of the line after it.

    @property
    def filled(self) -> int:
        return sum(1 for name in self.names if name.strip())


class DelimitedReader(TextReader):
    def __init__(self, name: str, labeller: Labeller, blocks: Iterator[Block], kind: Kind) -> None:
        super().__init__(name, labeller)
        self.kind = kind
        self._blocks = (checked(block, name, self.settings) for block in blocks)
        if not (opening := self._read_header()):
            self.is_blank = True
            return
        block, header = opening
        self.check_free(header.names)
        self._column, self._width = self.find_column(header.names), len(header.names)
        self._separator = header.separator
        self.shape = header.names, header.separator
        self.style = Style(kind, header.separator, header.separator, "")
        cut, end = block.breaks[header.end - 1], block.bounds[header.end]
        added = "".join(header.separator + name for name in labeller.fields.names).encode()
        # Excel needs the mark to read UTF-8, so a file that came with one keeps it.
        mark = codecs.BOM_UTF8 if block.had_byte_order_mark else b""
        self.header = mark + block.data[:cut] + added + block.data[cut:end]
        self._opening = _rest(block, header.end, block.replaced)

    def chunks(self) -> Iterator[Batch]:
        """Only parsing tells where a record ends, so that is done here, in order."""
        if self.is_blank:
            return
        waiting: list[Block] = []
        size = tried = 0
        for block in chain([self._opening], self._blocks):
            waiting.append(block)
            size += len(block.data)
            if tried < BLOCK_BYTES or size > min(2 * tried, LONGEST_LINE):
                batch, rest = self._read(_joined(waiting), final=False)
                yield batch
                waiting = [rest] if rest.data else []
                size = tried = len(rest.data)
                if size > LONGEST_LINE:
                    raise self._fault(rest, 0, f"a quote is still open after {size >> 20} MB")
        if waiting:
            yield self._read(_joined(waiting), final=True)[0]

    def parse(self, chunk: Batch) -> Batch:
        return chunk

    def _read_header(self) -> tuple[Block, Header] | None:
        """The first line with the column and more cells than any above it, such as a title."""
        opening: list[Block] = []
        readings: list[Header] = []
        for block in self._blocks:
            opening = [_joined([*opening, block])]
            lines = _lines(opening[0].data)[:_MOST_OPENING_LINES]
            readings = []
            for header in self._readings(lines):
                above = (h.filled for h in readings if h.separator == header.separator)
                is_widest = header.filled > max(above, default=0)
                if is_widest and column_matches(header.names, str(self.settings.column)):
                    return opening[0], header
                readings.append(header)
            if len(lines) == _MOST_OPENING_LINES:
                break
        if not any(header.filled for header in readings):
            if next(self._blocks, None) or (opening and opening[0].data.strip(b"\r\n\t ,;")):
                raise InputError(f"{self.name} has no header in its first lines: add one")
            return None
        # The names to suggest: of the most usual shape of several cells, or else the first line.
        shapes = Counter((h.separator, len(h.names)) for h in readings if h.filled > 1)
        usual = [shape for shape, count in shapes.most_common(1) if count >= len(lines) / 2]
        fitting = (h for h in readings if h.filled > 1 and (h.separator, len(h.names)) in usual)
        raise self.no_column(next(chain(fitting, (h for h in readings if h.filled))).names)

    def _readings(self, lines: list[str]) -> Iterator[Header]:
        """Each line as a header, with each separator: first the one that gives the most cells."""

        def read(index: int, separator: str) -> Header:
            reader = csv.reader(lines[index:], delimiter=separator, skipinitialspace=True)
            names = [name.encode("latin-1").decode() for name in next(reader)]
            return Header(names, separator, index + reader.line_num)

        separators = sorted(_SEPARATORS, key=lambda s: (s == "\t") != (self.kind is Kind.TSV))
        for index in range(len(lines)):
            yield from sorted((read(index, s) for s in separators), key=lambda h: -len(h.names))

    def _read(self, block: Block, *, final: bool) -> tuple[Batch, Block]:
        """The whole records of the block, and what is left of it."""
        lines = _lines(block.data)
        separator, width, column = self._separator, self._width, self._column
        texts: list[str] = []
        firsts: list[int] = []
        lasts: list[int] = []
        unread = iter(lines)
        index = 0
        # Making a parser takes as long as parsing a line, so one is fed all that fit on theirs.
        fed: list[str] = []
        parser = self._parser(iter(fed.pop, None))
        for line in unread:
            count = 1
            if '"' not in line:
                fields = line.rstrip("\r\n").split(separator)
            else:
                fed.append(line)
                try:
                    fields = next(parser)
                except (csv.Error, IndexError):
                    fields = []
                if len(fields) != width:
                    if not (record := self._quoted(block, lines, index, final)):
                        break
                    fields, count = record
                    for _ in range(count - 1):
                        next(unread)
            if len(fields) == width:
                texts.append(fields[column])
                firsts.append(index)
                lasts.append(index + count - 1)
            elif "".join(fields).strip():
                raise self._fault(block, index, f"the header has {width} fields, not {len(fields)}")
            index += count
        offsets = array("q", accumulate(map(len, texts), initial=0))
        records = Records(
            block.data,
            _at(block.bounds, firsts),
            _at(block.breaks, lasts),
            _at(block.bounds[1:], lasts),
        )
        found = Texts("".join(texts).encode("latin-1"), memoryview(offsets))
        return Batch(found, records, block.replaced), _rest(block, index, 0)

    def _quoted(
        self, block: Block, lines: list[str], index: int, final: bool
    ) -> tuple[list[str], int] | None:
        """The fields of a record with quotes, and its number of lines. None if it is unfinished.

        TSV comes with quoting, from spreadsheets, and without, from everything else. A quote there
        is a plain character where that makes a whole record of each line that it would span.
        """
        following = map(lines.__getitem__, range(index, len(lines)))
        reader = self._parser(following)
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
                return lines[index].rstrip("\r\n").split("\t"), 1
        if is_open and not final:
            return None
        if fault:
            cause = "a quote is never closed" if is_open else f"a misplaced quote ({fault})"
            raise self._fault(block, index, cause)
        return fields, len(spanned)

    def _parser(self, lines: Iterator[str]) -> Any:
        return csv.reader(lines, delimiter=self._separator, strict=True, skipinitialspace=True)

    def _fault(self, block: Block, index: int, cause: str) -> InputError:
        return InputError(f"{self.name}, line {block.first_line + index}: {cause}")


def _lines(data: bytes) -> list[str]:
    return [line.decode("latin-1") for line in data.splitlines(keepends=True)]


def _at(offsets: memoryview, indices: list[int]) -> memoryview:
    return memoryview(array("q", [offsets[index] for index in indices]))


def _rest(block: Block, index: int, replaced: int) -> Block:
    data = block.data[block.bounds[index] :]
    return Block(data, *find_lines(data), block.first_line + index, replaced)


def _joined(blocks: list[Block]) -> Block:
    if len(blocks) == 1:
        return blocks[0]
    data = b"".join(block.data for block in blocks)
    bounds, breaks = find_lines(data)
    replaced = sum(block.replaced for block in blocks)
    return blocks[0]._replace(data=data, bounds=bounds, breaks=breaks, replaced=replaced)
