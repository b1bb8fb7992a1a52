"""The Detector: a model, a set of candidates, and everything that can be asked of them."""

from __future__ import annotations

import os

from langid_ngram.errors import ModelError
from langid_ngram.full.kernels.engine import Engine
from langid_ngram.full.model import FullModel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from langid_ngram.full.batch_results import Columns
    from langid_ngram.full.explanation import Explanation
    from langid_ngram.full.results import Result


class Detector(Engine):
    """Identifies languages. It is immutable, and safe to share between threads.

    `model` is the path of a model from `langid-ngram train`; the default is the bundled one.
    `languages` names the candidates, which are then equally likely. Without it every language of
    the model is one, and those that are widely written have a head start.
    """

    __slots__ = ("_checksum", "_languages", "_path", "_tags")

    def __init__(
        self,
        *,
        model: str | os.PathLike[str] | None = None,
        languages: str | Iterable[str] | None = None,
    ) -> None:
        full = FullModel(model)
        named = None if languages is None else full.select(languages)
        try:
            super().__init__(full.sections(), named)
        except KeyError as error:
            raise full.file.damaged(f"it has no section {error}") from error
        except ValueError as error:
            raise full.file.damaged(str(error)) from error
        self._path = None if model is None else os.path.abspath(model)
        self._checksum = full.file.checksum
        self._tags = None if named is None else sorted("-".join(variety) for variety in named)
        self._languages = tuple(sorted({v.language for v in named or full.varieties}))

    @property
    def languages(self) -> tuple[str, ...]:
        """The candidates' codes, in alphabetical order."""
        return self._languages

    def detect_many(self, texts: Iterable[str | None], threads: int | None = None) -> list[Result]:
        """`detect` for each text, in order, on all cores unless `threads` says how many.

        `texts` may also be a column of Arrow, pandas or Polars. A null is `und`.
        """
        from langid_ngram.full.batch_threads import judge_many
        from langid_ngram.full.kernels.batch_loop import results

        return results(self, *judge_many(self, texts, threads))

    def detect_columns(self, texts: Iterable[str | None], threads: int | None = None) -> Columns:
        """`detect_many`, answered as columns instead of an object for each text."""
        from langid_ngram.full.batch_results import Columns
        from langid_ngram.full.batch_threads import judge_many

        return Columns(self.varieties, *judge_many(self, texts, threads))

    def explain(self, text: str, k: int = 3) -> Explanation:
        """The verdict, and each word's evidence for the `k` leading languages."""
        from langid_ngram.full.kernels.tracer import explain

        return explain(self, text, k)

    def __repr__(self) -> str:
        languages = None if self._tags is None else list(self._languages)
        return f"Detector(model={self._path!r}, languages={languages!r})"

    def __reduce__(self) -> tuple[Callable[..., Detector], tuple[object, ...]]:
        return _reopen, (self._path, self._tags, self._checksum)


def _reopen(path: str | None, tags: list[str] | None, checksum: int) -> Detector:
    detector = Detector(model=path, languages=tags)
    if detector._checksum != checksum:
        model = path or "the bundled model"
        raise ModelError(f"{model} is not the one that this Detector was made with: copy that here")
    return detector
