"""Keyboard mashing, which the model learns as one more language so that it can answer `und`."""

import random
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from langid_ngram.full.kernels import layout
from langid_ngram.full.kernels.engine import Engine
from langid_ngram.full.results import NO_VARIETY
from langid_ngram.training.counting import Counts
from langid_ngram.training.kernel import Vocabulary

_KEYBOARDS = {
    layout.LATIN: [
        *[("qwertyuiop", "asdfghjkl", "zxcvbnm")] * 6,
        ("azertyuiop", "qsdfghjklm", "wxcvbn"),
        ("qwertzuiop", "asdfghjkl", "yxcvbnm"),
    ],
    layout.CYRILLIC: [("йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю")],
}
_WORDS = 30_000
T = TypeVar("T")


def count_mashing(scripts: Sequence[int], vocabulary: Vocabulary, scanner: Engine) -> list[Counts]:
    """Invented words of hands rolled over a keyboard, for those scripts that have one here."""
    counted = []
    for script in sorted(_KEYBOARDS.keys() & scripts):
        dice = random.Random(script)
        text = " ".join(_word(dice, _pick(dice, _KEYBOARDS[script])) for _ in range(_WORDS))
        words, counts = np.unique(vocabulary.add(scanner, text)[0], return_counts=True)
        counted.append(Counts("mashing", NO_VARIETY, script, words, counts / counts.sum(), []))
    return counted


def _word(dice: random.Random, rows: tuple[str, ...]) -> str:
    length = 4 + int(dice.random() * dice.random() * 12)
    style = dice.random()
    if style < 0.25:  # Any key at all.
        return "".join(_pick(dice, "".join(rows)) for _ in range(length))
    if style > 0.9:  # The hands take turns on the home row.
        hands = rows[1][:5], rows[1][5:]
        first = int(dice.random() * 2)
        return "".join(_pick(dice, hands[(first + turn) % 2]) for turn in range(length + 2))
    word = ""
    while len(word) < length:
        row = rows[1] if dice.random() < 0.55 else _pick(dice, rows)
        at = 0 if dice.random() < 0.25 else int(dice.random() * len(row))
        if style < 0.55:  # Fingers run along a row.
            run = row[at : at + 3 + int(dice.random() * dice.random() * 8)]
            word += run[::-1] if dice.random() < 0.25 else run
        else:  # A hand drums on the keys under it.
            keys = row[max(at - 2, 0) : at + 3]
            word += "".join(_pick(dice, keys) for _ in range(1 + int(dice.random() * 3)))
        if style > 0.82 and len(word) > 1:  # It gets stuck in a loop.
            return word * 3
    return word


def _pick(dice: random.Random, choices: Sequence[T]) -> T:
    """`random.choice` may change between Python versions; `random.random` may not."""
    return choices[int(dice.random() * len(choices))]
