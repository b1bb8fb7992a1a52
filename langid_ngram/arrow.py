"""Between Arrow's arrays and the plain buffers of the kernels."""

from array import array
from collections.abc import Sequence
from itertools import accumulate
from typing import Any


def from_buffers(kind: Any, count: int, *buffers: object) -> Any:
    """An array without nulls. `pyarrow.array` would import pandas, in a third of a second."""
    import pyarrow as pa

    return pa.Array.from_buffers(kind, count, [None, *map(pa.py_buffer, buffers)])


def from_values(values: Sequence[Any]) -> Any:
    """An array of these floats or texts, of which there is at least one."""
    import pyarrow as pa

    if isinstance(values[0], float):
        return from_buffers(pa.float64(), len(values), array("d", values))
    texts = [value.encode("utf-8", "backslashreplace") for value in values]
    offsets = array("i", accumulate(map(len, texts), initial=0))
    return from_buffers(pa.string(), len(values), offsets, b"".join(texts))


def utf8_buffers(column: Any) -> tuple[memoryview, memoryview]:
    """The bytes and 64-bit offsets of an Arrow array of text, where a null is empty.

    Strings stay in place. Views and dictionaries have no such layout, so Arrow copies those.
    """
    import pyarrow as pa

    if pa.types.is_dictionary(column.type):
        column = column.dictionary.cast(pa.large_binary()).take(column.indices)
    column = column.cast(pa.large_binary())
    if column.null_count == len(column):
        return memoryview(b""), memoryview(bytes(8 * len(column) + 8)).cast("q")
    if column.null_count and _nulls_hold_bytes(column):
        column = column.fill_null(b"")
    return memoryview(column.buffers()[2] or b"").cast("B"), _offsets(column)


def holds_text(kind: Any) -> bool:
    """Whether this Arrow type is one that `utf8_buffers` takes."""
    import pyarrow as pa

    if pa.types.is_dictionary(kind):
        kind = kind.value_type
    return str(kind).removeprefix("large_").removesuffix("_view") in ("string", "binary", "null")


def _offsets(column: Any) -> memoryview:
    offsets = memoryview(column.buffers()[1]).cast("B")
    return offsets[8 * column.offset : 8 * (column.offset + len(column) + 1)].cast("q")


def _nulls_hold_bytes(column: Any) -> bool:
    """Arrow lets a null keep the bytes of a value that it replaced."""
    import pyarrow.compute as pc

    offsets = _offsets(column)
    return bool(pc.sum(pc.binary_length(column)).as_py() != offsets[-1] - offsets[0])
