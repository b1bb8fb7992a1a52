"""The hint for each row of a batch: that of its cell in the hint column, or else the job's."""

from collections.abc import Sequence
from functools import lru_cache

from langid_ngram.files.cells import MISSING_CELLS
from langid_ngram.files.kernels.rows import map_cells
from langid_ngram.files.records.texts import Texts
from langid_ngram.full.results import Variety
from langid_ngram.full.weights import Weigher

_KEPT_CELLS = 4096
_LONGEST_CELL = 300  # Bytes. A header's first languages are those that count.


class RowHints:
    def __init__(self, classes: Sequence[Variety], usual: str | None) -> None:
        self._weigher, self._usual = Weigher(classes), usual
        self._kept_hint = lru_cache(_KEPT_CELLS)(self._hint)

    def of(self, column: Texts) -> list[str | None]:
        return map_cells(*column, lambda cell: self._kept_hint(cell.strip()[:_LONGEST_CELL]))

    def _hint(self, cell: bytes) -> str | None:
        if (hint := cell.decode("utf-8", "replace")) in MISSING_CELLS:
            return self._usual
        return hint if self._usual is None or self._weigher.hint(hint) else self._usual
