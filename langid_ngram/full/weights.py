"""Read what a user expects, as priors or as a hint, into weights for a model's classes."""

from __future__ import annotations

from langid_ngram.errors import InputError
from langid_ngram.full.varieties import by_language, varieties_covered
from langid_ngram.tags import UNDETERMINED, code_for, locale_tag, parse_tag, unknown_language

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

    from langid_ngram.full.results import Variety

    Hints = str | Iterable[str] | None
    # Each tag's classes, which share its weight.
    Weights = list[tuple[list[int], float]]

MOST_HINT_CHARACTERS = 1000  # Characters. The rest of a header is passed over.
MOST_HINTED_TAGS = 16
_OTHER_SCRIPT = 0.25


class Weigher:
    """For the model that has these classes."""

    def __init__(self, classes: Sequence[Variety]) -> None:
        self._numbers = {
            v: number for number, v in enumerate(classes) if v.language != UNDETERMINED
        }
        self._known = by_language(self._numbers)

    def classes_of(self, tag: str) -> list[int]:
        return [self._numbers[variety] for variety in varieties_covered(tag, self._known)]

    def priors(self, priors: Mapping[str, float]) -> Weights:
        """`und` is passed over, since counts of earlier answers will have it."""
        if not hasattr(priors, "items"):
            raise TypeError("priors must map languages to weights, as in {'en': 8, 'fr': 2}")
        weights = []
        for tag, weight in priors.items():
            if not (isinstance(tag, str) and _is_weight(weight)):
                raise InputError(
                    f"a prior is a tag and a number from 0 up, not {tag!r}: {weight!r}"
                )
            if parse_tag(tag)[0] == UNDETERMINED:
                continue
            if not (classes := self.classes_of(tag)):
                raise unknown_language(tag, self._known)
            weights.append((classes, float(weight)))
        return weights

    def hint(self, hint: str | Iterable[str]) -> Weights:
        """A hint is advice, often a stranger's, so what names no known language is passed over."""
        weights: dict[tuple[int, ...], float] = {}
        for tag, weight in hinted_tags(hint)[:MOST_HINTED_TAGS]:
            classes = tuple(self.classes_of(tag) or self.classes_of(code_for(tag) or ""))
            language, script = parse_tag(tag)
            if script:  # Whoever reads a language in one script may write it in another.
                every = tuple(self.classes_of(language))
                weights[every] = max(weight * _OTHER_SCRIPT, weights.get(every, 0.0))
            weights[classes] = max(weight, weights.get(classes, 0.0))  # `pt-BR,pt` is one language.
        return [(list(classes), weight) for classes, weight in weights.items() if classes]


def hinted_tags(hint: str | Iterable[str]) -> list[tuple[str, float]]:
    """The tags of a list or of an Accept-Language header (RFC 9110), with their weights."""
    ranges = [hint] if isinstance(hint, str) else list(hint)
    if not all(isinstance(each, str) for each in ranges):
        raise TypeError(
            "a hint must be a language tag, a list of tags or an Accept-Language header"
        )
    tags = []
    for each in ",".join(ranges)[:MOST_HINT_CHARACTERS].rpartition(":")[2].split(","):
        named, *parameters = each.split(";")
        qualities = [text.partition("=")[2] for text in parameters if "=" in text]
        weight = _quality(qualities[0]) if qualities else 1.0
        for text in [named, *(text for text in parameters if "=" not in text)]:
            words = [text.strip()] if code_for(text.strip()) else text.split()
            tags += [(locale_tag(word), weight) for word in words if weight]
    return tags


def _quality(text: str) -> float:
    try:
        quality = float(text)
    except ValueError:
        return 0.0
    return min(quality, 1.0) if quality > 0 else 0.0


def _is_weight(weight: object) -> bool:
    try:
        return hasattr(weight, "__float__") and 0 <= float(weight) < float("inf")
    except OverflowError:
        return False
