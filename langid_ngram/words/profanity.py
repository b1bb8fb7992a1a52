"""Tells obscenities and slurs, by the lists of `lists.py`."""

import re
from functools import cache

from langid_ngram.words.lists import PROFANITY, PROFANITY_EVERYWHERE


def is_profane(word: str, language: str | None) -> bool:
    pattern = _pattern(language or "en")
    if word.isalpha():
        return pattern.fullmatch(word.lower()) is not None
    return any(map(pattern.fullmatch, re.split(r"\W", word.lower())))


@cache
def _pattern(language: str) -> re.Pattern[str]:
    # One language's list will not do for another: "con" and "bite" are rude only in French.
    return re.compile("|".join(f"{PROFANITY_EVERYWHERE} {PROFANITY.get(language, '')}".split()))
