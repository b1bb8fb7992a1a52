"""Results on standard output, for people or for programs. Rich is loaded only to draw."""

import io
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from itertools import chain, islice
from typing import TYPE_CHECKING

from langid_ngram.visible import spreadsheet_text, visible

if TYPE_CHECKING:
    from rich.console import Console

Row = Sequence[object]

# Rich takes about a millisecond a row, so longer tables are plain even on a terminal.
_MOST_DRAWN_ROWS = 500
_BAR_WIDTH = 30


class Format(StrEnum):
    TABLE = "table"
    TSV = "tsv"
    CSV = "csv"
    JSONL = "jsonl"


def console(*, stderr: bool = False) -> "Console":
    """A console that reads no markup. Pass users' text through `visible` first."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def note(message: str) -> None:
    """Tell the user something that is not a result."""
    sys.stdout.flush()
    print(visible(message), file=sys.stderr)


def use_utf8_for_programs() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def print_rows(
    columns: Sequence[str], rows: Iterable[Row], format: Format, *, title: str | None = None
) -> None:
    """Print rows as they come. Only a table shows the title."""
    if format is Format.TABLE:
        print_table(columns, rows, title=title)
        return
    use_utf8_for_programs()
    # Bad input usually fails at the first row, and should leave no lone header.
    rows = iter(rows)
    rows = chain(list(islice(rows, 1)), rows)
    if format is Format.JSONL:
        _write_json_lines(columns, rows)
    else:
        _write_delimited(columns, rows, "\t" if format is Format.TSV else ",")


def print_table(
    columns: Sequence[str], rows: Iterable[Row], *, title: str | None = None, decimals: int = 3
) -> None:
    """Draw a table on a terminal, and align plain columns elsewhere. Put long text last."""
    sampled = max(len(rows) if isinstance(rows, Sequence) else 0, _MOST_DRAWN_ROWS)
    with table_printer(columns, title=title, decimals=decimals, sampled=sampled) as add:
        add(rows)


@contextmanager
def table_printer(
    columns: Sequence[str],
    *,
    title: str | None = None,
    decimals: int = 3,
    sampled: int = _MOST_DRAWN_ROWS,
) -> Iterator[Callable[[Iterable[Row]], None]]:
    """`print_table`, for rows that come a few at a time. The first `sampled` decide the layout."""
    opening: list[Row] = []
    layout: list[tuple[int, bool]] = []

    def shown(row: Row) -> list[str]:
        return [f"{v:.{decimals}f}" if isinstance(v, float) else visible(_text(v)) for v in row]

    def print_plainly(rows: Iterable[list[str]]) -> None:
        template = "  ".join(f"%{'' if numeric else '-'}{width}s" for width, numeric in layout)
        for row in rows:
            if len(row) == len(layout) and "".join(row).isascii():  # Each character is one wide.
                line = template % tuple(row)
            else:
                line = "  ".join(_padded(c, *how) for c, how in zip(row, layout, strict=False))
            sys.stdout.write(line.rstrip() + "\n")

    def begin() -> None:
        places = range(len(columns))
        numeric = [any(_is_number(row[place]) for row in opening) for place in places]
        header, first = shown(columns), list(map(shown, opening))
        if title:
            print(visible(title))
        if sys.stdout.isatty() and len(first) <= _MOST_DRAWN_ROWS:
            _draw_table(header, first, numeric)
            return
        widths = [max(map(_width, column)) for column in zip(header, *first, strict=True)]
        if not numeric[-1]:
            widths[-1] = 0
        layout.extend(zip(widths, numeric, strict=True))
        print_plainly([header, *first])

    def add(rows: Iterable[Row]) -> None:
        rows = iter(rows)
        if not layout:
            opening.extend(islice(rows, sampled + 1 - len(opening)))
            if len(opening) > sampled:
                begin()
        print_plainly(map(shown, rows))

    yield add
    if not layout:
        begin()


def bar(share: float, width: int = _BAR_WIDTH) -> str:
    """A bar that fills `share` (0 to 1) of `width` cells."""
    eighths = round(min(max(share, 0), 1) * width * 8)
    if not can_show("█▏"):
        return "#" * round(eighths / 8)
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip()


def print_bar_chart(
    columns: tuple[str, str], bars: Sequence[tuple[str, float]], *, title: str | None = None
) -> None:
    """Chart labelled values against the largest. `columns` name the labels and the values."""
    largest = max((value for _, value in bars), default=0) or 1
    rows = [(label, value, bar(value / largest)) for label, value in bars]
    print_table([*columns, ""], rows, title=title)


def can_show(characters: str) -> bool:
    return characters.encode(sys.stdout.encoding or "utf-8", "ignore") != b""


def _is_number(value: object) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, (list, tuple)):
        return ",".join(map(_text, value))
    return "" if value is None else str(value)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    spacing = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in spacing)


def _padded(text: str, width: int, numeric: bool) -> str:
    padding = " " * (width - _width(text)) if width else ""
    return padding + text if numeric else text + padding


def _draw_table(columns: Sequence[str], rows: list[list[str]], numeric: Sequence[bool]) -> None:
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name, is_numeric in zip(columns, numeric, strict=True):
        table.add_column(name, justify="right" if is_numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    console().print(table)


def _write_json_lines(columns: Sequence[str], rows: Iterable[Row]) -> None:
    import json

    encode = json.JSONEncoder(ensure_ascii=False).encode
    for row in rows:
        sys.stdout.write(visible(encode(dict(zip(columns, row, strict=True)))) + "\n")


def _write_delimited(columns: Sequence[str], rows: Iterable[Row], delimiter: str) -> None:
    import csv

    writer = csv.writer(sys.stdout, delimiter=delimiter, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(
        [value if type(value) in (int, float) else spreadsheet_text(_text(value)) for value in row]
        for row in rows
    )
