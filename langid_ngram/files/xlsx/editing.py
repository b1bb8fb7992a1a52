"""Adds columns to a copy of a workbook, by splicing bytes in at the offsets that parsing gave."""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from operator import attrgetter
from typing import NamedTuple
from xml.sax.saxutils import quoteattr

from langid_ngram.files.places import Stream, WriteError
from langid_ngram.files.xlsx.markup import TRUE, Range, cells_xml, check_width
from langid_ngram.files.xlsx.package import Package, Tag
from langid_ngram.files.xlsx.sheet import Row, Sheet
from langid_ngram.files.xlsx.values import Value

# All of a start tag but its `>` or `/>`.
_OPEN_TAG = re.compile(rb"""<(?:[^"'/>]|"[^"]*"|'[^']*')*+(?=[/>])""")
_SHOWN = {"hidden": "0", "width": "12", "outlineLevel": "0"}


class Patch(NamedTuple):
    """Without an `end`, it replaces the start tag at `start`, up to that tag's `>` or `/>`."""

    start: int
    end: int | None
    xml: str


class NewColumns:
    """Columns to the right of a sheet's values and merged cells, headed in the row `header`."""

    def __init__(self, sheet: Sheet, header: Row | None, names: Sequence[str]) -> None:
        self._sheet, self._header, self._names = sheet, header, names
        top = header.number if header else 1
        merged = (cells.right for cells in sheet.merged if cells.bottom >= top)
        self._left = max([sheet.width, *merged]) + 1
        self._right = self._left + len(names) - 1
        package = sheet.book.package
        check_width(self._right, package.name)
        opening = next(package.chunks(sheet.part, 2))
        if b"\0" in opening or opening in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
            raise WriteError(f"{package.name} is stored in UTF-16: open it and save it again")

    def cells(self, row: Row, values: Sequence[Value]) -> Patch:
        """They take the place of any empty cells there, which hold only a style."""
        start = end = row.end
        for column, offset in reversed(row.blanks):
            start = offset if column >= self._left else start
            end = offset if column > self._right else end
        xml = cells_xml(row.number, enumerate(values, self._left), {})
        if prefix := self._sheet.prefix:
            xml = re.sub("</?", lambda opening: opening[0] + prefix, xml)
        return Patch(start, end, xml)

    def write(self, package: Package, cells: Iterable[Patch], target: Stream) -> None:
        """`package` has the sheet's workbook, and `cells` are in the sheet's order."""
        sheet = self._sheet
        patches = [patch for tag in sheet.tags for patch in self._widened(tag)]
        patches += [self.cells(self._header, self._names)] if self._header else []
        start = attrgetter("start")
        parts: dict[str, Iterable[Patch]] = {
            sheet.part: merge(sorted(patches, key=start), cells, key=start)
        }
        with package.reading():
            for table in package.related(sheet.part, "table").values():
                parts[table] = self._widened_table(package, table)
        package.copy(target, {part: _patched(package.chunks(part), parts[part]) for part in parts})

    def _widened(self, tag: Tag) -> Iterator[Patch]:
        with self._sheet.book.package.reading():
            if tag.local_name == "dimension":
                yield _changed(tag, ref=str(Range(1, 1, self._right, self._sheet.height)))
            elif tag.local_name == "col":
                yield from self._shown(tag)
            elif cells := self._adjoining(tag):
                # Sorting by a filter that left the new columns out would part them from their rows.
                yield _changed(tag, ref=str(cells._replace(right=self._right)))

    def _adjoining(self, tag: Tag) -> Range | None:
        """The tag's range, if it starts at the header and ends just before the new columns."""
        if not (self._header and "ref" in tag.attributes):
            return None
        cells = Range.of(tag.attributes["ref"])
        return cells if (cells.top, cells.right + 1) == (self._header.number, self._left) else None

    def _shown(self, tag: Tag) -> Iterator[Patch]:
        """Some people hide every column that they do not use."""
        first, last = int(tag.attributes["min"]), int(tag.attributes["max"])
        left, right = max(first, self._left), min(last, self._right)
        if left <= right and tag.attributes.get("hidden") in TRUE:
            parts = [(first, left - 1, {}), (left, right, _SHOWN), (right + 1, last, {})]
            tags = [_changed(tag, min=str(a), max=str(b), **to) for a, b, to in parts if a <= b]
            yield tags[0]._replace(xml="/>".join(one.xml for one in tags))

    def _widened_table(self, package: Package, part: str) -> list[Patch]:
        """An Excel table has a filter of its own. One that a query fills is left alone."""
        tags = list(package.tags(part))
        table = tags[0]
        is_plain = table.attributes.get("tableType", "worksheet") == "worksheet"
        if (
            not (is_plain and self._adjoining(table))
            or table.attributes.get("headerRowCount") == "0"
        ):
            return []
        columns = [tag for tag in tags if tag.local_name == "tableColumn"]
        last_id = max(int(column.attributes["id"]) for column in columns)
        added = "".join(
            f'<{table.prefix}tableColumn id="{number}" name={quoteattr(name)}/>'
            for number, name in enumerate(self._names, last_id + 1)
        )
        patches: list[Patch] = []
        for tag in tags:
            if tag.local_name in ("table", "autoFilter"):
                patches += self._widened(tag)
            elif tag.local_name == "tableColumns":
                patches.append(_changed(tag, count=str(len(columns) + len(self._names))))
                end = package.end_tag(part, tag.name)
                patches.append(Patch(end, end, added))
        return patches


def _changed(tag: Tag, **attributes: str) -> Patch:
    pairs = (f" {key}={quoteattr(value)}" for key, value in (tag.attributes | attributes).items())
    return Patch(tag.start, None, f"<{tag.name}{''.join(pairs)}")


def _patched(chunks: Iterator[bytes], patches: Iterable[Patch]) -> Iterator[bytes]:
    data, offset, done = b"", 0, 0  # `data` starts at `offset`, and is dealt with up to `done`.
    pieces: list[bytes] = []
    for start, end, xml in patches:
        while True:
            if end is None and (tag := _OPEN_TAG.match(data, start - offset)):
                end = offset + tag.end()
            if end is not None and end <= offset + len(data):
                break
            kept = min(start - offset, len(data))
            yield b"".join([*pieces, data[done:kept]])
            data, offset, done, pieces = data[kept:] + next(chunks), offset + kept, 0, []
        # Character references are right in whichever encoding the part declares.
        pieces += data[done : start - offset], xml.encode("ascii", "xmlcharrefreplace")
        done = end - offset
    yield b"".join([*pieces, data[done:]])
    yield from chunks
