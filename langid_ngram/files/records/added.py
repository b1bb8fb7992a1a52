"""The columns that are added to records, and how text formats write their values."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from functools import partial
from typing import Any, NamedTuple, Protocol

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

    def cells(self, values: Sequence[Any]) -> list[Any]:
        """One row's values, constants too, as the cells of a table."""
        pairs = zip(values, self.columns, strict=True)
        return [
            *(value for _, value in self.constants),
            *(_PLAIN[type](value) if type in _PLAIN else value for value, (_, type) in pairs),
        ]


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

    def cell(self, value: str | int | None) -> str:
        if self.format is FileFormat.JSONL:
            return _json_text(value)
        text = "" if value is None else str(value)
        return text if text.isalnum() or not isinstance(value, str) else _text_cell(self, text)


class AddedValues(Protocol):
    """The values of the added columns for one batch, without the constants."""

    def rows(self, rows: memoryview) -> Iterator[list[Any]]: ...

    def formatted(self, rows: memoryview, style: Style) -> list[bytes]:
        """What `row_formatter` makes of each."""

    def arrays(self) -> list[Any] | None:
        """Arrow arrays for every row of the batch, if they can be had without `rows`."""


def row_formatter(columns: Sequence[Column], style: Style) -> Callable[[list[Any]], bytes]:
    """A function from one row's values to its bytes."""
    cells = ["%.3f" if column.type is Type.SHARE else "%s" for column in columns]
    convert: dict[Type, Callable[[Any], str]]
    if style.format is FileFormat.JSONL:
        cells = [
            f'"{name}":"%s"' if type is Type.TAG else f'"{name}":{cell}'
            for (name, type), cell in zip(columns, cells, strict=True)
        ]
        convert = {Type.SPANS: _json_spans, Type.SHARES: _json_shares, Type.TEXT: _json_text}
    else:
        convert = {**_PLAIN, Type.TEXT: partial(_text_cell, style)}
    convert[Type.NUMBER] = lambda number: style.cell(None) if number is None else repr(number)
    template = style.before.replace("%", "%%") + style.between.join(cells) + style.after
    converters = [(at, convert[type]) for at, (_, type) in enumerate(columns) if type in convert]

    def format_row(values: list[Any]) -> bytes:
        for at, converter in converters:
            values[at] = converter(values[at])
        return (template % tuple(values)).encode()

    return format_row


def plain_spans(spans: Sequence[Any]) -> str:
    return " ".join(
        [f"{start}-{end}:{language}:{sure:.3f}" for start, end, language, sure in spans]
    )


def plain_shares(shares: Mapping[str, float]) -> str:
    return " ".join([f"{language}:{share}" for language, share in shares.items()])


_PLAIN: dict[Type, Callable[[Any], str]] = {Type.SPANS: plain_spans, Type.SHARES: plain_shares}


def _json_shares(shares: Mapping[str, float]) -> str:
    return "{" + ",".join([f'"{language}":{share}' for language, share in shares.items()]) + "}"


def _json_text(value: object) -> str:
    return visible(to_json(value))


def _text_cell(style: Style, text: str) -> str:
    cell = spreadsheet_text(text)
    if style.between != "\t" or cell.startswith('"'):
        return '"' + cell.replace('"', '""') + '"'
    return cell


def _json_spans(spans: Sequence[Any]) -> str:
    template = '{"start":%d,"end":%d,"language":"%s","confidence":%.3f}'
    return f"[{','.join([template % span for span in spans])}]"
