"""JSON Lines: an object on each line."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from langid_ngram.errors import InputError
from langid_ngram.files.blocks import Block, checked, peek
from langid_ngram.files.kernels.jsonscan import DEEPEST, scan_records
from langid_ngram.files.options import Faults, FileFormat, ReadOptions
from langid_ngram.files.records.added import Style
from langid_ngram.files.records.base import Batch, Reader, Table
from langid_ngram.files.records.columns import column_matches, listed, no_column, wanted_columns
from langid_ngram.files.records.splicing import Records, only
from langid_ngram.files.records.texts import Texts

STYLE = Style(FileFormat.JSONL, ",", ",", "")

# A record without the column is `und`, but a file with none in this much has a wrong name for it.
_BYTES_TO_FIND_COLUMN = 16 << 20
_RECORDS_TO_LIST_KEYS = 1000
_DEEPEST_LISTED_KEY = 10


class JsonLinesReader(Reader):
    format = FileFormat.JSONL

    def __init__(self, name: str, options: ReadOptions, blocks: Iterator[Any]) -> None:
        super().__init__(name, options)
        self._taken = [name.encode() for name in options.reserved]
        first, blocks = peek(blocks, None)
        self._first, self.is_blank = [first] if first else [], first is None
        self._columns = wanted_columns(self.names if options.label else (), options)
        if options.needs_text:  # Then the first record has every column, in some letter case.
            keys = list(_paths(self._first_record()))
            self._columns = [_as_spelled(column, keys) or column for column in self._columns]
        self._chunks = chain(self._until_columns(blocks), blocks)

    @property
    def names(self) -> list[str]:
        return list(self._first_record())

    def chunks(self) -> Iterator[Any]:
        return self._chunks

    def parse(self, chunk: Any) -> Batch:
        return chunk if isinstance(chunk, Batch) else self.scan(chunk)[0]

    def table(self, batch: Batch, rows: Sequence[int]) -> Table:
        records = [json.loads(batch.records.record(row)[:-1], parse_int=_integer) for row in rows]
        names = list(dict.fromkeys(chain.from_iterable(records)))
        return Table(names, [list(map(record.get, names)) for record in records])

    def lines_of(self, chunk: Any) -> Block:
        """A chunk's records, one on each line."""
        block: Block = chunk
        return block

    def line_number(self, chunk: Any, index: int) -> int:
        return self.lines_of(chunk).first_line + index

    def scan(self, chunk: Any) -> tuple[Batch, set[str]]:
        """The chunk's sound records, and the columns in which any record has text."""
        faults = Faults()
        block, stray = checked(self.lines_of(chunk), self.name, self.options, faults)
        batches: list[Batch] = []
        filled: set[str] = set()
        broken: dict[int, str] = {}
        for column in self._columns:
            failed, has_text, texts, (offsets, *records, lines) = scan_records(
                block.data, block.bounds, column.encode(), self._taken, self.options.needs_text
            )
            found = [Texts(texts, offsets)]
            batches.append(
                Batch(found, block.first_line, lines, Records(block.data, *records), faults)
            )
            filled.update([column] * has_text)
            broken = dict.fromkeys(failed, column) | broken
        for index in sorted(broken.keys() - stray):
            where = f", line {self.line_number(chunk, index)}"
            cause = self._cause(block.line(index), broken[index], where)
            faults.skip_record(f"{self.name}{where}: {cause}", self.options)
        if stray or (broken and len(batches) > 1):
            unsound = {*stray, *broken}
            batches = [
                only(batch, [row for row, line in enumerate(batch.lines) if line not in unsound])
                for batch in batches
            ]
        return batches[0]._replace(texts=[batch.texts[0] for batch in batches]), filled

    def _first_record(self) -> dict[str, Any]:
        return next(_objects(map(self.lines_of, self._first)), {})

    def _until_columns(self, chunks: Iterator[Any]) -> Iterator[Batch]:
        opening: list[Any] = []
        batches: list[Batch] = []
        missing, size = set(self._columns), 0
        for chunk in chunks:
            batch, filled = self.scan(chunk)
            opening.append(chunk)
            batches.append(batch)
            size += len(batch.records.data)
            if not (missing := missing - filled):
                return iter(batches)
            if size > _BYTES_TO_FIND_COLUMN:
                break
        records = list(islice(_objects(map(self.lines_of, opening)), _RECORDS_TO_LIST_KEYS))
        if not records:
            return iter(batches)
        keys = list(dict.fromkeys(key for record in records for key in _paths(record)))
        column = min(missing, key=self._columns.index)
        if column in keys or any(key.startswith(f"{column}.") for key in keys):
            raise InputError(f"{self.name}: column {column!r} holds no text; name another")
        if spelled := _as_spelled(column, keys):
            self._columns[self._columns.index(column)] = spelled
            again = chain(opening, chunks)
            return chain(self._until_columns(again), again)
        if len(records) == 1 and any(column in key.split(".") for key in keys):
            raise InputError(
                f"{self.name} is one record, with {column!r} inside it: for a verdict on each row, "
                "save the rows as an array of objects, or name a field such as "
                f"{next(key for key in keys if column in key.split('.'))}"
            )
        # A part of a data set may have only nulls on the way to the column.
        for column in missing:
            if not _is_null_on_the_way(column, keys, records):
                raise no_column(self.name, keys, column)
        return iter(batches)

    def _cause(self, line: bytes, column: str, where: str) -> str:
        """The kernel knows only that the line will not do. Python's parser says why."""
        too_deep = f"its values are nested more than {DEEPEST} deep"
        try:
            record = _loads(line)
        except RecursionError:
            return too_deep
        except json.JSONDecodeError as error:
            return f"not a whole JSON object on one line ({error.msg}: character {error.pos + 1})"
        if not isinstance(record, dict):
            return "not a JSON object, as each record must be"
        self.check_free([key for key in record if key in self.options.reserved], f"{where},")
        if scan_records(line + b"\n", _whole(line), b"\xff", [], False)[0]:
            return too_deep
        keys = list(dict.fromkeys(_paths(record)))
        if inner := [key for key in keys if key.startswith(f"{column}.")]:
            return f"{column!r} holds an object, not a text: name one of {listed(inner)}"
        if column in keys:
            return f"the record has no text in the field {column!r}"
        return f"the record has no field {column!r}; its fields are {', '.join(keys[:8]) or 'none'}"


def holds_json_objects(block: Block) -> bool:
    """Whether the first lines are JSON objects with keys."""
    lines = [line for index in range(min(len(block.breaks), 3)) if (line := block.line(index))]
    return bool(lines) and all(map(is_json_object, lines))


def is_json_object(line: bytes) -> bool:
    with suppress(ValueError, RecursionError):
        return line.lstrip().startswith(b"{") and bool(_loads(line))
    return False


def _is_null_on_the_way(column: str, keys: Sequence[str], records: Sequence[Any]) -> bool:
    ends = [key for key in keys if column.startswith(f"{key}.")]
    if not ends or any(key.startswith(f"{ends[0]}.") for key in keys):
        return False
    return not any(value for one in records for path, value in _leaves(one) if path == ends[0])


def _as_spelled(column: str, keys: Sequence[str]) -> str | None:
    matches = column_matches(keys, column)
    return keys[matches[0]] if len(matches) == 1 else None


def _whole(line: bytes) -> memoryview:
    return Texts.of_bytes([line + b"\n"]).offsets


def _objects(blocks: Iterator[Block]) -> Iterator[dict[str, Any]]:
    for block in blocks:
        for line in map(block.line, range(len(block.breaks))):
            with suppress(ValueError, RecursionError):
                if isinstance(record := _loads(line), dict):
                    yield record


def _paths(record: Any) -> Iterator[str]:
    return (path for path, _ in _leaves(record))


def _leaves(value: Any, path: str = "", depth: int = 0) -> Iterator[tuple[str, Any]]:
    """Each value that --column can reach, and the name that does."""
    if isinstance(value, dict) and value and depth < _DEEPEST_LISTED_KEY:
        for key, inner in value.items():
            yield from _leaves(inner, f"{path}.{key}" if path else key, depth + 1)
    elif isinstance(value, list) and value and depth < _DEEPEST_LISTED_KEY:
        for item in value:
            yield from _leaves(item, path, depth + 1)
    elif path:
        yield path, value


def _loads(line: bytes) -> Any:
    # Integers stay as text, because Python refuses to convert very long ones.
    return json.loads(line.decode("utf-8", "replace"), parse_int=str)


def _integer(digits: str) -> int | str:
    """One that is too long for any table stays as text."""
    return int(digits) if len(digits) < 19 else digits
