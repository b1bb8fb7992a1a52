"""Many verdicts as columns, for data frames."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from langid_ngram.arrow import from_buffers, from_values
from langid_ngram.errors import InputError
from langid_ngram.extras import require
from langid_ngram.full.model import attribute_by_class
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

        def column(field: str) -> Any:
            if field == "confidence":
                return from_buffers(pa.float64(), len(self), self.confidence)
            classes = from_buffers(pa.uint16(), len(self), self._classes)
            return _arrow_by_class(self._varieties, field).take(classes)

        return pa.RecordBatch.from_arrays(list(map(column, fields)), list(fields))

    def _strings(self, field: str) -> NDArray[np.object_]:
        return _by_class(self._varieties, field)[self._classes]


@lru_cache(_KEPT_TABLES)
def _by_class(varieties: tuple[Variety, ...], field: str) -> NDArray[np.object_]:
    return np.array(attribute_by_class(varieties, field), dtype=object)


@lru_cache(_KEPT_TABLES)
def _arrow_by_class(varieties: tuple[Variety, ...], field: str) -> Any:
    return from_values(attribute_by_class(varieties, field))
