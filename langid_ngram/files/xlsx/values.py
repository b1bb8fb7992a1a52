"""What a cell can hold, and how that stands to Python's values."""

import datetime
import json
import math
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from langid_ngram.files.xlsx import openpyxl

_EXACT_DIGITS = 15  # Excel rounds a number that has more.
_FIRST_YEAR = 1900
_HOUR = datetime.timedelta(hours=1)
_TIME_FORMATS = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


class Formatted(NamedTuple):
    """A number with its format. A date is one of these, in days since 1900."""

    number: float
    format: str


class Error(NamedTuple):
    text: str  # Such as #N/A.


class Uncomputed(NamedTuple):
    """A formula that was saved without its value."""

    text: str


Value = str | bool | int | float | Formatted | Error | Uncomputed | None


@lru_cache(maxsize=1024)
def time_kind(format: str) -> Literal["duration", "moment"] | None:
    if openpyxl.styles.numbers.is_timedelta_format(format):
        return "duration"
    return "moment" if openpyxl.styles.numbers.is_date_format(format) else None


def plain(value: Value) -> str | bool | int | float | None:
    """As JSON can hold it. Dates and times are text, in ISO 8601."""
    if not isinstance(value, tuple):
        return value
    if not isinstance(value, Formatted):
        return value.text
    if value.number >= 0 and (kind := time_kind(value.format)):
        with suppress(OverflowError, ValueError):  # No date is that far off, so it is a number.
            return _duration(value.number) if kind == "duration" else _moment(value.number)
    return value.number


def as_text(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return "" if value is None else str(plain(value))


def cell_value(value: Any) -> Value:
    """Any format's value as a cell. What Excel would change or cannot hold becomes text."""
    if value is None or isinstance(value, (str, bool, Formatted, Error)):
        return value
    if isinstance(value, Uncomputed):
        return value.text
    if isinstance(value, int):
        return value if abs(value) < 10**_EXACT_DIGITS else str(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, Decimal):
        is_exact = Decimal(f"{float(value):.{_EXACT_DIGITS}g}") == value
        return float(value) if is_exact else str(value)
    if isinstance(value, bytes):
        with suppress(UnicodeDecodeError):
            return value.decode()
        return value.hex()
    if isinstance(value, (list, tuple, dict)):
        return json.dumps(value, ensure_ascii=False, default=lambda inner: plain(cell_value(inner)))
    if not getattr(value, "tzinfo", None) and getattr(value, "year", _FIRST_YEAR) >= _FIRST_YEAR:
        for kind, format in _TIME_FORMATS.items():
            if isinstance(value, kind):
                return Formatted(openpyxl.utils.datetime.to_excel(value), format)
    return str(value)


def _moment(days: float) -> str:
    moment = openpyxl.utils.datetime.from_excel(days)
    return str(moment).removesuffix(" 00:00:00")


def _duration(days: float) -> str:
    hours, rest = divmod(datetime.timedelta(milliseconds=round(days * 86_400_000)), _HOUR)
    return f"{hours}{str(rest)[1:]}"
