"""Many verdicts as columns, for data frames."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from langid_ngram.errors import InputError
from langid_ngram.extras import require
from langid_ngram.full.model import for_every_class
from langid_ngram.full.results import RESULT_ATTRIBUTES, Result, Variety

_KEPT_TABLES = 16


class Columns:
    """The attributes of `Result` as NumPy arrays or an Arrow table, from four bytes a row."""

    def __init__(
        self, varieties: Sequence[Variety], classes: memoryview, confidences: memoryview
    ) -> None:
        self._varieties = tuple(varieties)
        self._classes = np.asarray(classes, dtype=np.uint16)
        self._confidences = np.asarray(confidences, dtype=np.uint16)

    def __len__(self) -> int:
        return len(self._classes)

    def __repr__(self) -> str:
        return f"<Columns language, confidence and script, of {len(self):,} texts>"

    @property
    def language(self) -> NDArray[np.object_]:
        """References to one `str` for each language."""
        return self._strings("language")

    @property
    def confidence(self) -> NDArray[np.float64]:
        return self._confidences / 1000.0

    @property
    def script(self) -> NDArray[np.object_]:
        return self._strings("script")

    @property
    def name(self) -> NDArray[np.object_]:
        return self._strings("name")

    @property
    def tag(self) -> NDArray[np.object_]:
        return self._strings("tag")

    @property
    def label(self) -> NDArray[np.object_]:
        return self._strings("label")

    def to_arrow(self, fields: Sequence[str] = Result._fields) -> Any:
        """A `pyarrow.RecordBatch` of these columns."""
        pa = require("pyarrow", "`to_arrow`")
        if not set(fields) <= set(RESULT_ATTRIBUTES):
            raise InputError(f"fields must be a list of some of {', '.join(RESULT_ATTRIBUTES)}")

        # From buffers, because `pyarrow.array` imports pandas, which takes a third of a second.
        def array(kind: Any, count: int, *buffers: object) -> Any:
            return pa.Array.from_buffers(kind, count, [None, *map(pa.py_buffer, buffers)])

        def column(field: str) -> Any:
            if field == "confidence":
                return array(pa.float64(), len(self), self.confidence)
            offsets, data = _utf8_by_class(self._varieties, field)
            known = array(pa.string(), len(offsets) - 1, offsets, data)
            return known.take(array(pa.uint16(), len(self), self._classes))

        return pa.RecordBatch.from_arrays(list(map(column, fields)), list(fields))

    def _strings(self, field: str) -> NDArray[np.object_]:
        return _by_class(self._varieties, field)[self._classes]


@lru_cache(_KEPT_TABLES)
def _by_class(varieties: tuple[Variety, ...], field: str) -> NDArray[np.object_]:
    results = (Result(language, 0.0, script) for language, script in for_every_class(varieties))
    return np.array([getattr(result, field) for result in results], dtype=object)


@lru_cache(_KEPT_TABLES)
def _utf8_by_class(varieties: tuple[Variety, ...], field: str) -> tuple[NDArray[np.int32], bytes]:
    values = [value.encode() for value in _by_class(varieties, field)]
    return np.cumsum([0, *map(len, values)], dtype=np.int32), b"".join(values)
