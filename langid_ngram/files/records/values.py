"""The values of the added columns for one batch, held as columns, and their cells in text."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, TypeVar

from langid_ngram.files.kernels.templates import fill_in
from langid_ngram.files.options import FileFormat
from langid_ngram.files.records.added import Added, Column, Style, Type
from langid_ngram.files.records.texts import Texts

Converted = TypeVar("Converted")

_PLAIN = Style(FileFormat.TSV, "", "\t", "")


class _Convertible:
    def __init__(self) -> None:
        self._converted: dict[Hashable, Any] = {}

    def converted(self, convert: Callable[..., Converted], *options: Hashable) -> Converted:
        """`convert(self, *options)`, worked out only once."""
        key = convert, options
        if key not in self._converted:
            self._converted[key] = convert(self, *options)
        found: Converted = self._converted[key]
        return found


class Choices(_Convertible):
    """The few values that a column may hold, such as the languages' codes."""

    def __init__(self, values: Sequence[Any]) -> None:
        super().__init__()
        self.values = values


class Coded(NamedTuple):
    """Row `i` holds `choices.values[codes[i]]`. The codes are u16."""

    choices: Choices
    codes: memoryview


class Lists(NamedTuple):
    """Row `i` holds the items from `bounds[i]` to `bounds[i + 1]`, which have these fields."""

    bounds: memoryview
    fields: Sequence[Coded | memoryview]


# A memoryview holds i64 numbers.
Values = Coded | Lists | Texts | memoryview | list[float | None]


class _ListStyle(NamedTuple):
    opening: str
    fields: Sequence[tuple[bytes, Type | None]]  # What goes before each. None is a bare number.
    after_item: bytes
    between: bytes
    closing: str


_JSON_SPAN = (
    (b'{"start":', Type.INTEGER),
    (b',"end":', Type.INTEGER),
    (b',"language":', Type.TAG),
    (b',"confidence":', Type.SHARE),
)
_JSON_LISTS = {
    Type.SPANS: _ListStyle("[", _JSON_SPAN, b"}", b",", "]"),
    Type.SHARES: _ListStyle("{", ((b"", Type.TAG), (b":", None)), b"", b",", "}"),
}
_PLAIN_SPAN = ((b"", Type.INTEGER), (b"-", Type.INTEGER), (b":", Type.TAG), (b":", Type.SHARE))
_PLAIN_LISTS = {
    Type.SPANS: _ListStyle("", _PLAIN_SPAN, b"", b" ", ""),
    Type.SHARES: _ListStyle("", ((b"", Type.TAG), (b":", None)), b"", b" ", ""),
}


class AddedValues(_Convertible):
    """The `values` of each of these `columns`."""

    def __init__(self, columns: Sequence[Column], values: Sequence[Values]) -> None:
        super().__init__()
        self.columns = list(zip(columns, values, strict=True))

    def formatted(self, rows: memoryview, style: Style) -> Texts:
        """The bytes that each of these rows gets in a text format."""
        is_json = style.format is FileFormat.JSONL
        slots: list[tuple[bytes, Any, Any]] = []
        before = style.before
        for (name, type), values in self.columns:
            before += style.between * bool(slots) + f'"{name}":' * is_json
            if isinstance(values, Lists):
                lists = (_JSON_LISTS if is_json else _PLAIN_LISTS)[type]
                cells = _list_cells(values, lists, rows, style)
                slots.append(((before + lists.opening).encode(), cells, None))
                before = lists.closing
            else:
                slots.append((before.encode(), *_cells_and_keys(values, type, rows, style)))
                before = ""
        return Texts(*fill_in(slots, (before + style.after).encode(), rows))

    def table(self, rows: memoryview, added: Added) -> list[list[Any]]:
        """These rows as the cells of a table, after the constants. A list becomes a text."""
        columns = [[value] * len(rows) for _, value in added.constants]
        columns += [_table_cells(values, type, rows) for (_, type), values in self.columns]
        return [[column[place] for column in columns] for place in range(len(rows))]


def _table_cells(values: Values, type: Type, rows: memoryview) -> list[Any]:
    if isinstance(values, Coded):
        return [values.choices.values[values.codes[row]] for row in rows]
    if isinstance(values, Lists):
        return list(
            map(_list_cells(values, _PLAIN_LISTS[type], rows, _PLAIN).text, range(len(rows)))
        )
    return list(map(values.text if isinstance(values, Texts) else values.__getitem__, rows))


def _list_cells(values: Lists, lists: _ListStyle, rows: memoryview, style: Style) -> Texts:
    slots = [
        (before, *_cells_and_keys(field, type, rows, style))
        for (before, type), field in zip(lists.fields, values.fields, strict=True)
    ]
    return Texts(*fill_in(slots, lists.after_item, rows, values.bounds, lists.between))


def _cells_and_keys(
    values: Coded | Texts | memoryview | list[float | None],
    type: Type | None,
    rows: memoryview,
    style: Style,
) -> tuple[Texts | None, memoryview | None]:
    """As `fill_in` takes them."""
    if isinstance(values, Coded):
        return values.choices.converted(_choice_cells, type, style), values.codes
    if isinstance(values, Texts):
        return Texts.of([style.text_cell(values.text(row)) for row in rows]), None
    if isinstance(values, list):
        return Texts.of([style.cell(values[row]) for row in rows]), None
    return None, values


def _choice_cells(choices: Choices, type: Type | None, style: Style) -> Texts:
    if type is Type.TEXT:
        return Texts.of(list(map(style.text_cell, choices.values)))
    is_quoted = type is Type.TAG and style.format is FileFormat.JSONL
    form = '"%s"' if is_quoted else "%.3f" if type is Type.SHARE else "%s"
    return Texts.of([form % value for value in choices.values])
