"""Columns that a data set keeps in its folders' names, as in `year=2020/part-0.parquet`."""

import re
from collections.abc import Sequence

from langid_ngram.files.records.added import Added, Column, Type
from langid_ngram.files.records.base import Reader
from langid_ngram.files.records.columns import column_matches

Partition = tuple[tuple[Column, str | int | None], ...]

_NULL = "__HIVE_DEFAULT_PARTITION__"
_INTEGER = re.compile(r"-?[0-9]{1,10}")


def partitions(paths: Sequence[str]) -> list[Partition]:
    """Each path's value for every key that any has. As in Arrow, a key holds numbers or text."""
    found = [_keys(path) if "=" in path else {} for path in paths]
    columns = []
    for key in dict.fromkeys(key for keys in found for key in keys):
        values = [value for keys in found if (value := keys.get(key)) is not None]
        is_number = all(_INTEGER.fullmatch(value) and abs(int(value)) < 2**31 for value in values)
        columns.append(Column(key, Type.INTEGER if is_number else Type.TEXT))
    return [tuple((one, _typed(keys.get(one.name), one)) for one in columns) for keys in found]


def with_partition(columns: Sequence[Column], partition: Partition, reader: Reader) -> Added:
    """The columns to add to a file's records, after those of its path that it lacks."""
    constants = [one for one in partition if not column_matches(reader.names, one[0].name)]
    if constants:
        reader.check_free([column.name for column, _ in constants])
    return Added(columns, constants)


def _keys(path: str) -> dict[str, str | None]:
    from urllib.parse import unquote

    pairs = (folder.partition("=") for folder in path.split("/")[:-1])
    return {
        unquote(key): None if value == _NULL else unquote(value)
        for key, equals, value in pairs
        if key and equals
    }


def _typed(value: str | None, column: Column) -> str | int | None:
    return int(value) if value is not None and column.type is Type.INTEGER else value
