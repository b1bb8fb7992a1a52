"""The Detector: a model, a set of candidates, and everything that can be asked of them."""

from __future__ import annotations

import os

from langid_ngram.errors import InputError, ModelError
from langid_ngram.full.kernels.engine import Engine
from langid_ngram.full.model import FullModel
from langid_ngram.tags import UNDETERMINED, split_tags

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from typing import Any

    from langid_ngram.full.batch_results import Columns
    from langid_ngram.full.explanation import Explanation
    from langid_ngram.full.results import Result
    from langid_ngram.full.weights import Hints


class Detector(Engine):
    """Identifies languages. It is immutable, and safe to share between threads.

    `model` is the path of a model from `langid-ngram train`; the default is the bundled one.
    `languages` names the candidates, which are then equally likely. Without it every language of
    the model is one, and those that are widely written have a head start.
    `priors` gives languages weights instead, such as last month's counts; the rest share a little.
    An answer whose confidence is below `min_confidence` becomes `und`. That may also give
    languages their own, with `*` for the rest: `{"en": 0.9, "*": 0.5}`.
    """

    __slots__ = ("_checksum", "_languages", "_options")

    def __init__(
        self,
        *,
        model: str | os.PathLike[str] | None = None,
        languages: str | Iterable[str] | None = None,
        priors: Mapping[str, float] | None = None,
        min_confidence: float | Mapping[str, float] = 0.0,
    ) -> None:
        if hasattr(languages, "items"):
            raise InputError("languages takes tags alone: give their weights as `priors`")
        full = FullModel(model)
        tags = None if languages is None else split_tags(languages)
        named = None if tags is None else full.select(tags)
        weights = None
        if priors is not None:
            from langid_ngram.full.weights import Weigher

            weights = Weigher(full.classes).priors(priors)
        least = None
        if hasattr(min_confidence, "items"):
            min_confidence = dict(min_confidence.items())
        if min_confidence:
            from langid_ngram.full.thresholds import least_confidences

            least = least_confidences(min_confidence, full.classes)
        try:
            super().__init__(full.sections(), named, weights, least)
        except KeyError as error:
            raise full.file.damaged(f"it has no section {error}") from error
        except ValueError as error:
            raise full.file.damaged(str(error)) from error
        self._checksum = full.file.checksum
        self._languages = () if named is None else tuple(sorted({*named.values()}))
        self._options: dict[str, Any] = {
            "model": None if model is None else os.path.abspath(model),
            "languages": tags,
            **({} if priors is None else {"priors": dict(priors.items())}),
            **({"min_confidence": min_confidence} if min_confidence else {}),
        }

    @property
    def languages(self) -> tuple[str, ...]:
        """The candidates' codes, in alphabetical order."""
        if not self._languages:  # Sorting so many would add to every program's start.
            self._languages = tuple(sorted({v.language for v in self.varieties} - {UNDETERMINED}))
        return self._languages

    def detect_many(
        self,
        texts: Iterable[str | None],
        threads: int | None = None,
        *,
        hint: Hints = None,
        hints: Iterable[Hints] | None = None,
    ) -> list[Result]:
        """`detect` for each text, in order, on all cores unless `threads` says how many.

        `texts` may also be a column of Arrow, pandas or Polars. A null is `und`. `hints` is a like
        column with a hint for each text, and `hint` is for every text that has none there.
        """
        from langid_ngram.full.batch_threads import judge_many
        from langid_ngram.full.kernels.batch_loop import results

        return results(self, *judge_many(self, texts, threads, hint, hints))

    def detect_columns(
        self,
        texts: Iterable[str | None],
        threads: int | None = None,
        *,
        hint: Hints = None,
        hints: Iterable[Hints] | None = None,
    ) -> Columns:
        """`detect_many`, answered as columns instead of an object for each text."""
        from langid_ngram.full.batch_results import Columns
        from langid_ngram.full.batch_threads import judge_many

        return Columns(self.varieties, *judge_many(self, texts, threads, hint, hints))

    def explain(self, text: str, k: int = 3, hint: Hints = None) -> Explanation:
        """The verdict, any reasons to doubt it, and each word's evidence for `k` languages."""
        from langid_ngram.full.kernels.tracer import explain

        return explain(self, text, k, hint)

    def __repr__(self) -> str:
        return (
            f"Detector({', '.join(f'{name}={value!r}' for name, value in self._options.items())})"
        )

    def __reduce__(self) -> tuple[Callable[..., Detector], tuple[object, ...]]:
        return _reopen, (self._options, self._checksum)


def _reopen(options: dict[str, Any], checksum: int) -> Detector:
    detector = Detector(**options)
    if detector._checksum != checksum:
        model = options["model"] or "the bundled model"
        raise ModelError(f"{model} is not the one that this Detector was made with: copy that here")
    return detector
