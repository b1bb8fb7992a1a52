"""Words of hands rolled over a keyboard."""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from typing import TypeVar

from langid_ngram.training.noise.keyboards import KEYBOARDS
from langid_ngram.training.scripts import SCRIPTS, longest_word

_KEYBOARD_WORDS = 24_000
_RANDOM_WORDS = 3_000  # Beside a keyboard's.
_MEAN_LENGTH = 8
# Letters past this share of all use are left out: they are the best evidence of a language.
_COMMON_SHARE = 0.97
T = TypeVar("T")


def mashing(script: int, words: Sequence[str], weights: Sequence[float]) -> str:
    """Mashing on the script's keyboards, and random runs of the words' letters."""
    dice = random.Random(script)
    keyboards = [
        (keyboard.rows.split(), keyboard.input_method)
        for keyboard in KEYBOARDS.get(SCRIPTS[script], [])
        for _ in range(keyboard.popularity)
    ]
    pieces = -(-_MEAN_LENGTH // longest_word(script))  # The scanner cuts each word into so many.
    typed = []
    for _ in range(_KEYBOARD_WORDS // pieces if keyboards else 0):
        rows, input_method = _pick(dice, keyboards)
        typed.append(input_method(_keyboard_word(dice, rows)))
    if letters := _common_letters(words, weights):
        count = (_RANDOM_WORDS if keyboards else _KEYBOARD_WORDS) // pieces
        typed += [_random_word(dice, letters) for _ in range(count)]
    return " ".join(typed)


def _common_letters(words: Sequence[str], weights: Sequence[float]) -> str:
    use: defaultdict[str, float] = defaultdict(float)
    for word, weight in zip(words, map(float, weights), strict=True):
        for letter in word:
            use[letter] += weight
    wanted = _COMMON_SHARE * math.fsum(use.values())
    letters = ""
    for letter in sorted(use, key=use.__getitem__, reverse=True):
        if wanted <= 0:
            break
        letters += letter
        wanted -= use[letter]
    return letters


def _random_word(dice: random.Random, letters: str) -> str:
    length, style = _length(dice), dice.random()
    if style < 0.5:
        return _run(dice, letters, length)
    few = _run(dice, letters, 2 + int(dice.random() * 3))
    return _run(dice, few, length) if style < 0.8 else (few * length)[: length + 2]


def _keyboard_word(dice: random.Random, rows: Sequence[str]) -> str:
    length, style = _length(dice), dice.random()
    if style < 0.22:  # Any key at all.
        return _run(dice, "".join(rows), length)
    if style > 0.9:  # The hands take turns on the home row.
        hands = rows[1][:5], rows[1][5:]
        first = int(dice.random() * 2)
        return "".join([_pick(dice, hands[(first + turn) % 2]) for turn in range(length + 2)])
    word = ""
    while len(word) < length:
        row = rows[1] if dice.random() < 0.55 else _pick(dice, rows)
        at = 0 if dice.random() < 0.25 else int(dice.random() * len(row))
        if style < 0.25:  # A finger runs down a column.
            word += "".join([each[at : at + 1] for each in rows])
        elif style < 0.55:  # Fingers run along a row.
            run = row[at : at + 3 + int(dice.random() * dice.random() * 8)]
            word += run[::-1] if dice.random() < 0.25 else run
        else:  # A hand drums on the keys under it.
            word += _run(dice, row[max(at - 2, 0) : at + 3], 1 + int(dice.random() * 3))
        if style > 0.82 and len(word) > 1:  # It gets stuck in a loop.
            return word * 3
    return word


def _length(dice: random.Random) -> int:
    return 4 + int(dice.random() * dice.random() * 12)


def _run(dice: random.Random, keys: str, length: int) -> str:
    return "".join([_pick(dice, keys) for _ in range(length)])


def _pick(dice: random.Random, choices: Sequence[T]) -> T:
    """`random.choice` may change between Python versions; `random.random` may not."""
    return choices[int(dice.random() * len(choices))]
