"""What a workbook's sheets share: their names, the strings, the number formats and the calendar."""

import math
from typing import IO

from langid_ngram.files.xlsx import openpyxl
from langid_ngram.files.xlsx.markup import TRUE, unescaped
from langid_ngram.files.xlsx.package import Package, new_parser
from langid_ngram.files.xlsx.values import Error, Formatted, Value, cell_value, time_kind

_DAYS_TO_1904 = 1462
# Built-in formats whose spelling depends on an East Asian or Thai locale.
_LOCAL_FORMATS = {
    **dict.fromkeys([*range(27, 32), 36, *range(50, 59), *range(71, 75), 77, 81], "yyyy-mm-dd"),
    **dict.fromkeys([*range(32, 36), 75, 76, 78], "hh:mm:ss"),
}


class Book:
    def __init__(self, name: str, stream: IO[bytes]) -> None:
        self.package = package = Package(name, stream)
        self.sheets: dict[str, str] = {}  # Each one's part, by name. A chart's sheet is not here.
        self._starts_in_1904 = self._is_never_computed = False
        self._strings: list[str] = []
        self._formats: dict[str | None, str] = {}  # By the number of a style, as cells spell it.
        with package.reading():
            main = next(iter(package.related("", "officeDocument").values()), "")
            if main.lower().endswith(".xml"):
                self._read_workbook(main)
            if not self.sheets:
                raise package.not_a_workbook()
            for part in package.related(main, "styles").values():
                self._read_formats(part)
            for part in package.related(main, "sharedStrings").values():
                self._read_strings(part)

    def value(self, cell: dict[str, str], text: str) -> Value:
        """Given a cell's attributes, and what it stores."""
        kind = cell.get("t", "n")
        if kind == "s":
            return self._strings[int(text)]
        if kind == "n":
            number = int(text) if text.lstrip("-").isdigit() else float(text)
            if not math.isfinite(number):
                return text
            if not (format := self._formats.get(cell.get("s", "0"))):
                return number
            if self._starts_in_1904 and number >= 1 and time_kind(format) == "moment":
                number += _DAYS_TO_1904
            return Formatted(number, format)
        if kind == "b":
            return text in TRUE
        if kind == "d":
            return cell_value(openpyxl.utils.datetime.from_ISO8601(text))
        return Error(text) if kind == "e" else unescaped(text)

    def is_computed(self, cell: dict[str, str], text: str | None) -> bool:
        """Whether a formula has its value. XlsxWriter stores 0, and asks for a recalculation."""
        if not text:
            return text is not None and cell.get("t") == "str"
        return not (self._is_never_computed and text == "0")

    def _read_workbook(self, main: str) -> None:
        parts = self.package.related(main, "worksheet")
        for tag in self.package.tags(main):
            attributes = tag.attributes
            if tag.local_name == "sheet":
                link = next((value for key, value in attributes.items() if key.endswith(":id")), "")
                if link in parts:
                    self.sheets[unescaped(attributes["name"])] = parts[link]
            elif tag.local_name == "workbookPr":
                self._starts_in_1904 |= attributes.get("date1904") in TRUE
            elif tag.local_name == "calcPr":
                self._is_never_computed = attributes.get("fullCalcOnLoad") in TRUE

    def _read_formats(self, part: str) -> None:
        codes = _LOCAL_FORMATS | openpyxl.styles.numbers.BUILTIN_FORMATS
        styles: list[str] | None = None
        for tag in self.package.tags(part):
            number = int(tag.attributes.get("numFmtId", 0))
            if tag.local_name == "cellXfs":
                styles = []
            elif tag.local_name == "numFmt" and styles is None:  # Later ones are conditional.
                codes[number] = tag.attributes.get("formatCode", "")
            elif tag.local_name == "xf" and styles is not None:
                styles.append(codes.get(number, ""))
        for style, code in enumerate(styles or ()):
            if code.lower() not in ("", "general"):
                self._formats[str(style)] = code

    def _read_strings(self, part: str) -> None:
        parser = new_parser()
        pieces: list[str] = []
        runs: list[str] = []

        def end(name: str) -> None:
            name = name.rpartition(":")[2]
            if name == "t":
                runs.append("".join(pieces))
            elif name == "si":
                self._strings.append(unescaped("".join(runs)))
                runs.clear()
            elif name == "rPh":  # That run was a guide to pronunciation.
                del runs[-1:]

        parser.StartElementHandler = lambda name, attributes: pieces.clear()
        parser.CharacterDataHandler = pieces.append
        parser.EndElementHandler = end
        for _ in self.package.parse(part, parser):
            pass
