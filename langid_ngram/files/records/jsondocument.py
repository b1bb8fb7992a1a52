"""JSON whose records are not a line each: an array of objects, or objects that span lines.

Python's parser finds where each record ends. It reads the bytes as Latin-1, so that its offsets
are theirs. The record's line breaks then become spaces, for the scanner of JSON Lines.
"""

import codecs
import json
import re
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from langid_ngram.errors import InputError
from langid_ngram.files.blocks import Block, too_long
from langid_ngram.files.kernels.lines import find_lines
from langid_ngram.files.kernels.utf8 import is_utf8
from langid_ngram.files.nontext import undecodable
from langid_ngram.files.options import Faults, FileFormat, ReadOptions
from langid_ngram.files.places import Stream
from langid_ngram.files.records.added import Added
from langid_ngram.files.records.base import Batch, Reader
from langid_ngram.files.records.jsonlines import STYLE, JsonLinesReader
from langid_ngram.files.records.splicing import SplicingWriter, at, text_output
from langid_ngram.files.records.values import AddedValues

_DECODER = json.JSONDecoder(parse_int=str, parse_float=str)
_SPACE = re.compile(r"[ \t\r\n]*")
_END = b"\0"  # JSON never holds this byte.
_FLATTEN = bytes.maketrans(b"\r\n" + _END, b"  \n")
# A value that is cut short fails within this many characters of the cut, as `-Infinit` does.
_LONGEST_TOKEN = 12


class Piece(NamedTuple):
    """Some records, each with the white space before it and `_END` after it."""

    as_written: bytes
    flat: Block  # The same, with a record on each line.
    lines: list[int]
    faults: Faults


class JsonDocumentReader(JsonLinesReader):
    format = FileFormat.JSON

    def __init__(
        self, name: str, options: ReadOptions, chunks: Iterator[bytes], *, is_array: bool
    ) -> None:
        self.is_array = is_array
        super().__init__(name, options, _Cutter(name, options).pieces(chunks))

    def lines_of(self, chunk: Piece) -> Block:
        return chunk.flat

    def line_number(self, chunk: Piece, index: int) -> int:
        return chunk.lines[index]

    def scan(self, chunk: Piece) -> tuple[Batch, set[str]]:
        batch, filled = super().scan(chunk)
        batch.faults.add(chunk.faults)
        records = batch.records._replace(data=chunk.as_written)
        lines = at(chunk.lines, batch.lines)
        return batch._replace(first_line=0, lines=lines, records=records), filled


class JsonDocumentWriter(SplicingWriter):
    """Keeps the records' layout, unless they are to be a line each."""

    def __init__(self, reader: Reader, added: Added, name: str, *, as_lines: bool) -> None:
        super().__init__(reader, added, name, STYLE)
        self._as_lines = as_lines
        self._is_array = not as_lines and isinstance(reader, JsonDocumentReader) and reader.is_array
        self.shape = "array" if self._is_array else (SplicingWriter, False, STYLE)

    def encode(self, batch: Batch, rows: memoryview, values: AddedValues) -> bytes:
        data = self.spliced(batch.records, rows, values)
        if self._as_lines:
            data = b"".join(map(bytes.lstrip, data.translate(_FLATTEN).splitlines(keepends=True)))
        elif self._is_array:
            data = data[:-1].replace(_END, b",")
        return self._compress(data.replace(_END, b"\n"))

    @contextmanager
    def open(self, target: Stream, durable: bool) -> Iterator[Callable[[bytes], None]]:
        with text_output(target, self._compress(b"[" * self._is_array), durable) as write:
            if not self._is_array:
                yield write
                return
            comma = b""

            def write_after_comma(data: bytes) -> None:
                nonlocal comma
                write(comma + data)
                comma = self._compress(b",")

            yield write_after_comma
            write(self._compress(b"\n]\n"))


class _Cutter:
    def __init__(self, name: str, options: ReadOptions) -> None:
        self._name, self._options = name, options
        self._line = 1
        # The marks that may come next. `v` is a value, and `.` the end of the file.
        self._expected = "[v."
        self._in_array = False

    def pieces(self, chunks: Iterator[bytes]) -> Iterator[Piece]:
        waiting: list[bytes] = []
        size = tried = 0
        for chunk in chunks:
            waiting.append(chunk)
            size += len(chunk)
            if size >= min(2 * tried, self._options.longest_line):  # So a long record is linear.
                rest = yield from self._cut(b"".join(waiting), final=False)
                waiting, size, tried = [rest], len(rest), len(rest)
                if size > self._options.longest_line:
                    raise too_long(self._name, self._line, self._options.longest_line)
        yield from self._cut(b"".join(waiting), final=True)

    def _cut(self, data: bytes, *, final: bool) -> Generator[Piece, None, bytes]:
        """Yields the whole records, even those before a fault, and returns what is left."""
        records: list[bytes] = []
        lines: list[int] = []
        try:
            rest = self._find_records(data, final, records, lines)
        except InputError:
            yield from [self._piece(records, lines)] if records else []
            raise
        yield from [self._piece(records, lines)] if records or final else []
        return rest

    def _find_records(
        self, data: bytes, final: bool, records: list[bytes], lines: list[int]
    ) -> bytes:
        if self._line == 1 and not self._in_array:
            data = data.removeprefix(codecs.BOM_UTF8)
        text = data.decode("latin-1")
        done = 0
        while (start := _SPACE.match(text, done).end()) < len(text):  # type: ignore[union-attr]
            mark = text[start]
            if mark in "[]," and mark in self._expected:
                end = start + 1
                self._in_array = mark != "]"
                self._expected = {"[": "v]", ",": "v", "]": "[v."}[mark]
            elif end := self._value_end(text, done, start, final):
                records.append(data[done if self._in_array else start : end])
                lines.append(self._line + text.count("\n", done, start))
                self._expected = ",]" if self._in_array else "[v."
            else:
                break
            self._line += text.count("\n", done, end)
            done = end
        if final and "." not in self._expected:
            raise self._fault(text, done, len(text), "the array is never closed")
        return data[done:]

    def _value_end(self, text: str, done: int, start: int, final: bool) -> int:
        """0 if more of the file is needed to tell."""
        if "v" not in self._expected:
            raise self._fault(text, done, start, "Expecting ',' delimiter")
        try:
            end = _DECODER.raw_decode(text, start)[1]
        except RecursionError as error:
            raise self._fault(text, done, start, "it is nested too deeply") from error
        except json.JSONDecodeError as error:
            is_cut = error.pos > len(text) - _LONGEST_TOKEN or "Unterminated" in error.msg
            if final or not is_cut:
                raise self._fault(
                    text,
                    done,
                    error.pos,
                    error.msg.removesuffix(" starting at").removesuffix(" at"),
                ) from error
            return 0
        may_go_on = text[end - 1].isdigit() and end > len(text) - _LONGEST_TOKEN
        return end if final or not may_go_on else 0

    def _piece(self, records: list[bytes], lines: list[int]) -> Piece:
        faults = Faults()
        for index, record in enumerate([] if is_utf8(b"".join(records)) else records):
            if is_utf8(record):
                continue
            if self._options.replace_errors:
                faults.replaced_lines += 1
                records[index] = record.decode("utf-8", "replace").encode()
            else:
                cause = undecodable(self._name, lines[index], self._options)
                faults.skip_record(cause, self._options)
                records[index] = b""
        as_written = _END.join([*records, b""])
        flat = as_written.translate(_FLATTEN)
        return Piece(as_written, Block(flat, *find_lines(flat), 1), lines, faults)

    def _fault(self, text: str, done: int, position: int, cause: str) -> InputError:
        line = self._line + text.count("\n", done, position)
        return InputError(f"{self._name}, line {line}: not JSON ({cause})")
