"""Many verdicts as columns, for data frames."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from langid_ngram.extras import require
from langid_ngram.full.kernels.layout import CLASSES
from langid_ngram.full.model import for_every_class
from langid_ngram.full.results import NO_LANGUAGE, Variety


class Columns:
    """The fields of `Result` as NumPy arrays or an Arrow table, from four bytes a row."""

    def __init__(
        self, varieties: Sequence[Variety], classes: memoryview, confidences: memoryview
    ) -> None:
        self._languages, self._scripts = zip(*for_every_class(varieties), strict=True)
        self._classes = np.asarray(classes, dtype=np.uint16)
        self._confidences = np.asarray(confidences, dtype=np.uint16)

    def __len__(self) -> int:
        return len(self._classes)

    def __repr__(self) -> str:
        return f"<Columns language, confidence and script, of {len(self):,} texts>"

    @property
    def language(self) -> NDArray[np.object_]:
        """References to one `str` for each language."""
        return np.array(self._languages, dtype=object)[self._classes]

    @property
    def confidence(self) -> NDArray[np.float64]:
        return self._confidences / 1000.0

    @property
    def script(self) -> NDArray[np.object_]:
        return np.array(self._scripts, dtype=object)[self._classes]

    def to_arrow(self) -> Any:
        """A `pyarrow.RecordBatch` of the three columns."""
        pa = require("pyarrow", "`to_arrow`")

        # From buffers, because `pyarrow.array` imports pandas, which takes a third of a second.
        def column(kind: Any, count: int, *buffers: object) -> Any:
            return pa.Array.from_buffers(kind, count, [None, *map(pa.py_buffer, buffers)])

        def by_class(names: Sequence[str]) -> Any:
            offsets = np.cumsum([0, *map(len, names)], dtype=np.int32)
            known = column(pa.string(), CLASSES, offsets, "".join(names).encode())
            return known.take(column(pa.uint16(), len(self), self._classes))

        confidence = column(pa.float64(), len(self), self.confidence)
        return pa.RecordBatch.from_arrays(
            [by_class(self._languages), confidence, by_class(self._scripts)], NO_LANGUAGE._fields
        )
