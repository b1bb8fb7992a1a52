"""JSON Lines: an object on each line."""

import json
from collections.abc import Iterator
from itertools import chain, islice

from langid_ngram.batch.labeller import Labeller, Style, Texts
from langid_ngram.batch.readers.base import Batch, Records, TextReader
from langid_ngram.batch.settings import Kind
from langid_ngram.errors import InputError
from langid_ngram.files.blocks import Block, checked
from langid_ngram.files.kernels.jsonscan import DEEPEST, scan_records

# A record without the column is `und`, but a file with none in this much has a wrong name for it.
_BYTES_TO_FIND_COLUMN = 16 << 20
_RECORDS_TO_LIST_KEYS = 1000


class JsonReader(TextReader):
    kind = Kind.JSONL
    style = Style(Kind.JSONL, ",", ",", "")

    def __init__(self, name: str, labeller: Labeller, blocks: Iterator[Block]) -> None:
        super().__init__(name, labeller)
        self._column = str(self.settings.column)
        self._taken = [name.encode() for name in labeller.fields.names]
        self._blocks: Iterator[Block | Batch] = chain(self._until_column(blocks), blocks)

    def chunks(self) -> Iterator[Block | Batch]:
        return self._blocks

    def parse(self, chunk: Block | Batch) -> Batch:
        return chunk if isinstance(chunk, Batch) else self._scan(chunk)[0]

    def _scan(self, chunk: Block) -> tuple[Batch, bool]:
        block = checked(chunk, self.name, self.settings)
        column = self._column.encode()
        broken, has_text, texts, columns = scan_records(
            block.data, block.bounds, column, self._taken, False
        )
        if broken:
            raise self._fault(block.line(broken[0]), block.first_line + broken[0])
        batch = Batch(Texts(texts, columns[0]), Records(block.data, *columns[1:4]), block.replaced)
        return batch, has_text

    def _until_column(self, blocks: Iterator[Block]) -> Iterator[Batch]:
        opening: list[Batch] = []
        size = 0
        for block in blocks:
            batch, has_text = self._scan(block)
            opening.append(batch)
            size += len(block.data)
            if has_text:
                return iter(opening)
            if size > _BYTES_TO_FIND_COLUMN:
                break
        lines = (line for batch in opening for line in batch.records.data.splitlines())
        records = list(islice(map(_loads, filter(bytes.strip, lines)), _RECORDS_TO_LIST_KEYS))
        keys = list(dict.fromkeys(key for record in records for key in record))
        if self._column in keys:
            raise InputError(f"{self.name}: column {self._column!r} holds no text; name another")
        if records:
            raise self.no_column(keys)
        return iter(opening)

    def _fault(self, line: bytes, number: int) -> InputError:
        """The kernel knows only that the line will not do. Python's parser says why."""
        cause = f"its values are nested more than {DEEPEST} deep"
        try:
            record = _loads(line)
        except RecursionError:
            pass
        except json.JSONDecodeError as error:
            cause = f"not a whole JSON object on one line ({error.msg}: character {error.pos + 1})"
        else:
            if not isinstance(record, dict):
                cause = "not a JSON object; JSON Lines has one object on each line"
            elif isinstance(record.get(self._column), (list, dict)):
                cause = f"{self._column!r} holds an array or an object, not a text"
            else:
                self.check_free(list(record), f", line {number},")
        if line.lstrip().startswith(b"["):
            cause = "a JSON array, not an object on each line: convert the file with jq -c '.[]'"
        return InputError(f"{self.name}, line {number}: {cause}")


def holds_json_objects(block: Block) -> bool:
    """Whether the first lines are JSON objects with keys."""
    lines = [line for index in range(min(len(block.breaks), 3)) if (line := block.line(index))]
    if not lines or not all(line.lstrip().startswith(b"{") for line in lines):
        return False
    try:
        return all(map(_loads, lines))
    except (ValueError, RecursionError):
        return False


def _loads(line: bytes) -> dict[str, object]:
    # Integers stay as text, because Python refuses to convert very long ones.
    record: dict[str, object] = json.loads(line.decode(), parse_int=str)
    return record
