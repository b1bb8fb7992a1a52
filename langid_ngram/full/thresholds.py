"""Read `min_confidence`, one number or one for each language, into a threshold for each class."""

from __future__ import annotations

from langid_ngram.errors import InputError
from langid_ngram.full.kernels.layout import CLASSES
from langid_ngram.full.varieties import by_language, varieties_covered
from langid_ngram.tags import UNDETERMINED, parse_tag, unknown_language

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

    from langid_ngram.full.results import Variety

OTHER_LANGUAGES = "*"


def least_confidences(
    min_confidence: float | Mapping[str, float], classes: Sequence[Variety]
) -> list[int]:
    """In thousandths, for each class that a verdict may hold. The narrowest tag counts.

    `und` is passed over, since a table of scores by language may have it.
    """
    if not hasattr(min_confidence, "items"):
        return [_thousandths(min_confidence, "min_confidence")] * CLASSES
    usual = 0
    known = by_language(variety for variety in classes if variety.language != UNDETERMINED)
    named: list[tuple[dict[Variety, str], int]] = []
    for tag, number in min_confidence.items():
        if not isinstance(tag, str):
            raise TypeError(f"a language's tag must be a str, not {type(tag).__name__}")
        if tag == OTHER_LANGUAGES:
            usual = _thousandths(number, "the least confidence")
        elif covered := varieties_covered(tag, known):
            named.append((covered, _thousandths(number, f"the least confidence for {tag}")))
        elif parse_tag(tag)[0] != UNDETERMINED:
            raise unknown_language(tag, known)
    named.sort(key=lambda each: -len(each[0]))
    own = {variety: least for covered, least in named for variety in covered}
    return [own.get(variety, usual) for variety in classes] + [usual] * (CLASSES - len(classes))


def _thousandths(number: Any, name: str) -> int:
    """The least confidence that reaches it."""
    if not (hasattr(number, "__float__") and 0 <= number <= 1):
        raise InputError(f"{name} must be from 0 to 1, not {number!r}")
    return -int(-round(number * 1000, 6) // 1)
