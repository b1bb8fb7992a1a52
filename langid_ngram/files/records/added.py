"""The columns that are added to records, and how text formats write their values."""

import json
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from langid_ngram.files.options import FileFormat
from langid_ngram.visible import spreadsheet_text, visible

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Type(Enum):
    TAG = "tag"  # A word that no format needs to quote.
    SHARE = "share"  # From 0 to 1, in thousandths.
    INTEGER = "integer"
    NUMBER = "number"  # A float, or None.
    TEXT = "text"
    SPANS = "spans"
    SHARES = "shares"  # A share for each language.


class Column(NamedTuple):
    name: str
    type: Type


class Added(NamedTuple):
    """`constants` come first. Each is a column with one value for the whole file."""

    columns: Sequence[Column]
    constants: Sequence[tuple[Column, str | int | None]] = ()

    @property
    def all(self) -> list[Column]:
        return [*(column for column, _ in self.constants), *self.columns]

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.all]


class Style(NamedTuple):
    """How a row's values are written, and what stands before, between and after them."""

    format: FileFormat
    before: str
    between: str
    after: str

    def with_constants(self, added: Added) -> "Style":
        if not added.constants:
            return self
        cells = [self.cell(value) for _, value in added.constants]
        if self.format is FileFormat.JSONL:
            keys = (self.cell(column.name) for column, _ in added.constants)
            cells = [f"{key}:{cell}" for key, cell in zip(keys, cells, strict=True)]
        return self._replace(before=self.before + self.between.join([*cells, ""]))

    def cell(self, value: str | float | None) -> str:
        is_json = self.format is FileFormat.JSONL
        if isinstance(value, str):
            return value if value.isalnum() and not is_json else self.text_cell(value)
        return to_json(value) if is_json else "" if value is None else str(value)

    def text_cell(self, text: str) -> str:
        if self.format is FileFormat.JSONL:
            return visible(to_json(text))
        cell = spreadsheet_text(text)
        if self.between != "\t" or cell.startswith('"'):
            return '"' + cell.replace('"', '""') + '"'
        return cell
