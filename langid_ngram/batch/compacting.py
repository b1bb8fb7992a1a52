"""Frees some rows of Parquet from the buffers that they share with the rest of their batch."""

from contextlib import suppress
from typing import Any

# A dictionary this small stays whole, with its unused values and its order.
_SMALL_BUFFERS = 1 << 12


def compacted(rows: Any) -> Any:
    """A record batch that takes only its own rows' room when it is pickled."""
    return type(rows).from_arrays(list(map(_compacted, rows.columns)), schema=rows.schema)


def _compacted(column: Any) -> Any:
    import pyarrow as pa

    kind = str(column.type)
    is_shared = "dictionary<" in kind or "_view" in kind
    survives_python = "ordered=1" not in kind and "[ns" not in kind
    if is_shared and survives_python and column.get_total_buffer_size() > _SMALL_BUFFERS:
        with suppress(ValueError, pa.ArrowException):  # Parquet's text need not be UTF-8.
            return pa.array(column.to_pylist(), column.type)
    return column
