"""The fields that a job writes for each text, and their spelling in each format."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from langid_ngram.batch.settings import FIELD_CHOICES, Kind, Settings
from langid_ngram.full.detector import Detector
from langid_ngram.full.results import NO_LANGUAGE, Result
from langid_ngram.visible import spreadsheet_text, visible

TEXT = "text"
SPANS = "spans"

_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Fields:
    """The verdict's fields, the same for each runner-up (`language_2`), then spans, then text."""

    def __init__(self, settings: Settings) -> None:
        chosen = settings.fields
        if chosen is None and settings.column is not None:
            chosen = ("language", "confidence")
        elif chosen is None and settings.selects and not settings.spans and settings.top == 1:
            chosen = FIELD_CHOICES if settings.format else ()  # No fields: the lines themselves.
        elif chosen is None:
            chosen = FIELD_CHOICES if settings.selects else Result._fields
        self._top, self._spans, self._text = settings.top, settings.spans, TEXT in chosen
        parts = [name for name in chosen if name != TEXT]
        self._parts = [Result._fields.index(name) for name in parts]
        others = [SPANS] * self._spans + [TEXT] * self._text
        ranks = ["", *(f"_{rank}" for rank in range(2, self._top + 1))]
        self.meanings = parts * self._top + others
        names = [part + rank for rank in ranks for part in parts] + others
        self.names = [settings.prefix + name for name in names]
        self.need_text = self._top > 1 or self._spans or self._text

    def of_result(self, result: Result) -> list[Any]:
        return [result[part] for part in self._parts]

    def of_text(self, detector: Detector, text: str, result: Result) -> list[Any]:
        ranked = detector.rank(text, self._top) if self._top > 1 else [result]
        ranked += [NO_LANGUAGE] * (self._top - len(ranked))
        values: list[Any] = [rival[part] for rival in ranked for part in self._parts]
        if self._spans:
            values.append(detector.spans(text))
        if self._text:
            values.append(text)
        return values

    def shown(self, values: list[Any]) -> list[Any]:
        """The values as cells of a table."""
        pairs = zip(values, self.meanings, strict=True)
        return [_plain_spans(value) if meaning == SPANS else value for value, meaning in pairs]

    def speller(self, kind: Kind, before: str, between: str, after: str) -> "Speller":
        """A function from one row's values to its bytes."""
        convert: dict[str, Callable[[Any], str]]
        if kind is Kind.JSONL:
            cells = [f'"{name}":{_JSON_CELLS[meaning]}' for name, meaning in self._named()]
            convert = {SPANS: _json_spans, TEXT: lambda text: visible(_to_json(text))}
        else:
            cells = ["%.3f" if meaning == "confidence" else "%s" for meaning in self.meanings]
            convert = {SPANS: _plain_spans, TEXT: partial(_text_cell, kind)}
        template = before + between.join(cells) + after
        converters = [
            (at, convert[name]) for at, name in enumerate(self.meanings) if name in convert
        ]

        def spell(values: list[Any]) -> bytes:
            for at, converter in converters:
                values[at] = converter(values[at])
            return (template % tuple(values)).encode()

        return spell

    def _named(self) -> list[tuple[str, str]]:
        return list(zip(self.names, self.meanings, strict=True))


Speller = Callable[[list[Any]], bytes]

_JSON_CELLS = {"language": '"%s"', "confidence": "%.3f", "script": '"%s"', SPANS: "%s", TEXT: "%s"}


def _text_cell(kind: Kind, text: str) -> str:
    cell = spreadsheet_text(text)
    if kind is Kind.CSV or cell.startswith('"'):
        return '"' + cell.replace('"', '""') + '"'
    return cell


def _json_spans(spans: Sequence[Any]) -> str:
    template = '{"start":%d,"end":%d,"language":"%s","confidence":%.3f}'
    return f"[{','.join([template % span for span in spans])}]"


def _plain_spans(spans: Sequence[Any]) -> str:
    return " ".join(
        [f"{start}-{end}:{language}:{sure:.3f}" for start, end, language, sure in spans]
    )
