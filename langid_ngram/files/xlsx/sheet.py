"""Parses a sheet's rows, and notes where in its XML more cells could go."""

from collections.abc import Iterator
from typing import NamedTuple

from langid_ngram.files.xlsx.book import Book
from langid_ngram.files.xlsx.markup import Range, column_number
from langid_ngram.files.xlsx.package import Tag, new_parser
from langid_ngram.files.xlsx.values import Uncomputed, Value

_NOTED_TAGS = ("dimension", "col", "autoFilter")


class Row(NamedTuple):
    number: int
    cells: dict[int, Value]  # Those that are not empty, by column, which counts from 1.
    blanks: list[tuple[int, int]]  # The column and offset of each empty cell after those.
    end: int  # The offset at which its cells end.


class Sheet:
    """The attributes are complete once `rows` has ended. The stored dimension is not trusted."""

    def __init__(self, book: Book, name: str) -> None:
        self.book, self.name, self.part = book, name, book.sheets[name]
        self.prefix = ""  # That of its elements' names.
        self.tags: list[Tag] = []
        self.merged: list[Range] = []
        self.width = 0  # To the last value or formula.
        self.height = 0

    def rows(self) -> Iterator[Row]:
        """Those with a value. The handlers are closures, since each cell calls them four times."""
        parser, book = new_parser(), self.book
        self.tags, self.merged = [], []
        found: list[Row] = []
        pieces: list[str] = []
        runs: list[str] = []
        cells: dict[int, Value] = {}
        blanks: list[tuple[int, int]] = []
        cell: dict[str, str] = {}
        formula: str | None = None
        number = column = cell_start = cells_end = 0
        c = v = t = row = ""

        def start_outside(name: str, attributes: dict[str, str]) -> None:
            nonlocal c, v, t, row
            tag = Tag(name, attributes, parser.CurrentByteIndex)
            if tag.local_name == "sheetData":
                self.prefix = tag.prefix
                c, v, t, row = (tag.prefix + local for local in ("c", "v", "t", "row"))
                parser.StartElementHandler, parser.EndElementHandler = start, end
                parser.CharacterDataHandler = pieces.append
            elif tag.local_name == "mergeCell":
                self.merged.append(Range.of(attributes["ref"]))
            elif tag.local_name in _NOTED_TAGS:
                self.tags.append(tag)

        def start(name: str, attributes: dict[str, str]) -> None:
            nonlocal cell, formula, column, cell_start, cells_end, number, cells, blanks
            pieces.clear()
            if name == c:
                cell, formula, cell_start = attributes, None, parser.CurrentByteIndex
                address = attributes.get("r")
                column = column_number(address.rstrip("0123456789")) if address else column + 1
            elif name == row:
                number = int(float(attributes.get("r", number + 1)))
                column, cells, blanks = 0, {}, []
            elif name.endswith("extLst"):
                cells_end = cells_end or parser.CurrentByteIndex

        def end(name: str) -> None:
            nonlocal formula, cells_end
            if name == c:
                text = "".join(runs)
                if formula is not None and not book.is_computed(cell, text if runs else None):
                    cells[column] = Uncomputed(f"={formula}")
                elif text and (value := book.value(cell, text)) != "":
                    cells[column] = value
                elif formula is None:
                    blanks.append((column, cell_start))
                else:
                    self.width = max(self.width, column)
                runs.clear()
                cells_end = 0
            elif name == v or name == t:  # noqa: SIM109
                runs.append("".join(pieces))
            elif name == row:
                self.height = max(self.height, number)
                if cells:
                    last = max(cells)
                    self.width = max(self.width, last)
                    after = [blank for blank in blanks if blank[0] > last]
                    found.append(Row(number, cells, after, cells_end or parser.CurrentByteIndex))
            elif (local := name.rpartition(":")[2]) == "f":
                formula = "".join(pieces)
            elif local == "rPh":  # That run was a guide to pronunciation.
                del runs[-1:]
            elif local == "sheetData":
                parser.StartElementHandler = start_outside
                parser.EndElementHandler = parser.CharacterDataHandler = None

        parser.StartElementHandler = start_outside
        for _ in book.package.parse(self.part, parser):
            yield from found
            found.clear()
