"""Spread a word over its spellings by rewriting it, one habit at a time."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from operator import itemgetter

# Each spelling of a word, with its share of the word's uses.
Spellings = dict[str, float]
# Takes a word, and how many of its spellings are wanted.
Speller = Callable[[str, int], Spellings]


def likeliest(weights: Mapping[str, float], most: int) -> Spellings:
    """The heaviest few, as shares that add up to 1."""
    kept = sorted(weights.items(), key=itemgetter(1), reverse=True)[:most]
    total = sum(weight for _, weight in kept)
    return {spelling: weight / total for spelling, weight in kept}


def mixture(parts: Iterable[tuple[Mapping[str, float], float]]) -> Spellings:
    mixed: Spellings = defaultdict(float)
    for shares, weight in parts:
        for spelling, share in shares.items():
            mixed[spelling] += share * weight
    return dict(mixed)


def translated(spellings: Spellings, letters: Mapping[int, str | int | None]) -> Spellings:
    return mixture(({text.translate(letters): 1}, share) for text, share in spellings.items())


class Rules:
    """Rewriting rules, applied in order. Each line is a pattern and what it becomes:

        я  ya:70 ja:25 ia:5

    The numbers are weights, `_` is nothing, `=` leaves the match as it is, and a tab parts two
    words. A writer keeps to one habit, so a choice holds for the whole word.
    """

    def __init__(self, table: str) -> None:
        rows = [line.split() for line in table.strip().splitlines()]
        self._rules = [(re.compile(pattern), _choices(fields)) for pattern, *fields in rows]

    def spell(self, word: str, most: int) -> Spellings:
        return self.respell({word: 1.0}, most)

    def after(self, speller: Speller) -> Speller:
        return lambda word, most: self.respell(speller(word, most), most)

    def respell(self, spellings: Spellings, most: int) -> Spellings:
        for pattern, choices in self._rules:
            if any(map(pattern.search, spellings)):
                rewritten: Spellings = defaultdict(float)
                for spelling, share in spellings.items():
                    for replacement, chance in choices.items():
                        new = spelling if replacement == "=" else pattern.sub(replacement, spelling)
                        rewritten[new] += share * chance
                spellings = likeliest(rewritten, most)
        return spellings


def _choices(fields: list[str]) -> Spellings:
    parts = (field.partition(":") for field in fields)
    weights = {text.replace("_", ""): float(weight or 1) for text, _, weight in parts}
    return likeliest(weights, len(weights))
