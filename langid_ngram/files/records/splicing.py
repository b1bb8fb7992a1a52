"""What the text formats share: each record passes through byte for byte, with its new fields."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from langid_ngram.files.compression import compressor, create_compressed
from langid_ngram.files.kernels.rows import splice
from langid_ngram.files.options import FileFormat
from langid_ngram.files.places import STANDARD_OUT, Stream, reported
from langid_ngram.files.records.added import Added, Style
from langid_ngram.files.records.base import Batch, Reader, Writer
from langid_ngram.files.records.texts import Texts, integers
from langid_ngram.files.records.values import AddedValues
from langid_ngram.visible import visible


class Records(NamedTuple):
    """Record `i` is `data[starts[i]:ends[i]]`, and its new fields go in at `cuts[i]`."""

    data: bytes
    starts: memoryview
    cuts: memoryview
    ends: memoryview

    def record(self, row: int) -> bytes:
        return self.data[self.starts[row] : self.ends[row]]


def only(batch: Batch, rows: Sequence[int]) -> Batch:
    """These rows of a batch of `Records`."""
    data, *offsets = batch.records
    return batch._replace(
        texts=[Texts.of_bytes(list(map(texts.encoded, rows))) for texts in batch.texts],
        lines=at(batch.lines, rows),
        records=Records(data, *(at(column, rows) for column in offsets)),
    )


def at(numbers: Sequence[int], indices: Sequence[int]) -> memoryview:
    return integers([numbers[index] for index in indices])


class SplicingWriter(Writer):
    def __init__(
        self, reader: Reader, added: Added, name: str, style: Style, header: bytes = b""
    ) -> None:
        super().__init__(reader, added, name)
        self._style, self._header = style.with_constants(added), header
        self._compress = compressor(name)
        self.shape = type(self), reader.format is FileFormat.LINES, style

    def spliced(self, records: Records, rows: memoryview, values: AddedValues) -> bytes:
        fields = values.formatted(rows, self._style)
        return splice(*records, rows, fields, self._style.format is FileFormat.JSONL)

    def encode(self, batch: Batch, rows: memoryview, values: AddedValues) -> bytes:
        return self._compress(self.spliced(batch.records, rows, values))

    def open(
        self, target: Stream, durable: bool
    ) -> AbstractContextManager[Callable[[bytes], None]]:
        return text_output(target, self._compress(self._header), durable)


@contextmanager
def text_output(target: Stream, header: bytes, durable: bool) -> Iterator[Callable[[bytes], None]]:
    """Gives a function that writes whole lines, which `compressor` has already seen."""
    is_printed = target is STANDARD_OUT
    on_terminal = is_printed and sys.stdout.isatty()
    with create_compressed(target, durable=durable) as stream:

        def write(data: bytes) -> None:
            with reported("write", target.name):
                stream.write(_harmless(data) if on_terminal else data)
                if is_printed:
                    stream.flush()

        if header:
            write(header)
        yield write


def _harmless(data: bytes) -> bytes:
    lines = data.decode().replace("\r\n", "\n").replace("\r", "\n").split("\n")
    shown = "\n".join("\t".join(map(visible, line.split("\t"))) for line in lines)
    return shown.encode(sys.stdout.encoding, "backslashreplace")
