"""Finds languages by name, code or script."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from langid_ngram.full.results import Variety
from langid_ngram.full.varieties import varieties_covered
from langid_ngram.registry import SCRIPT_NAMES, names_of

_LONGEST_CODE = 3
_APOSTROPHES = dict.fromkeys(map(ord, "'’ʼ"))


def search(query: str, known: Mapping[str, Sequence[Variety]]) -> list[str]:
    """The languages that fit every word of the query. Those that it names as a tag come first."""
    descriptions = {code: _description(code, varieties) for code, varieties in known.items()}
    found, tagged = set(known), set[str]()
    for word in query.split():
        named = {variety.language for variety in varieties_covered(word, known)}
        # Two or three letters are inside too many names, so they must begin a word.
        pattern = re.compile(r"\b" * (len(word) <= _LONGEST_CODE) + re.escape(_folded(word)))
        found = {code for code in found if code in named or pattern.search(descriptions[code])}
        tagged |= named
    return sorted(found, key=lambda code: (code != query.lower(), code not in tagged, code))


def _description(code: str, varieties: Sequence[Variety]) -> str:
    scripts = [f"{script} {SCRIPT_NAMES.get(script, '')}" for _, script in varieties]
    return _folded(" ".join([*names_of(code), *scripts]))


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES)).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
