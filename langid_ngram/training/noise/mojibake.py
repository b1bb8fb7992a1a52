"""Words written in one encoding and read in another."""

import random
import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import regex

from langid_ngram.full.kernels import layout
from langid_ngram.training.scripts import SCRIPTS, longest_word


class Mistake(NamedTuple):
    written: str
    read: str
    words: int  # How many to invent, which says how often this happens.
    times: int = 1


def _from_utf8(words: int) -> list[Mistake]:
    """What happens to text in any script."""
    return [
        Mistake("utf-8", "cp1252", words * 10 // 20),
        Mistake("utf-8", "latin-1", words * 4 // 20),
        Mistake("utf-8", "mac-roman", words * 2 // 20),
        Mistake("utf-8", "cp1252", words // 20, times=2),
        Mistake("utf-8", "cp437", words // 20),
        Mistake("utf-8", "cp850", words // 20),
        Mistake("utf-8", "cp1250", words // 20),
    ]


# The texts of all scripts add up, so a widely used script gives more words than a rare one.
_MISTAKES = {
    # Latin text survives every other mistake well enough to keep its language.
    "Latn": [Mistake("utf-8", "utf-16-le", 1500)],
    "Cyrl": [
        *_from_utf8(8000),
        Mistake("utf-8", "cp1251", 6000),
        Mistake("utf-8", "koi8-r", 1500),
        Mistake("utf-8", "cp866", 1500),
        Mistake("utf-8", "gbk", 500),
        Mistake("cp1251", "cp1252", 4000),
        Mistake("cp1251", "koi8-r", 2000),
        Mistake("cp1251", "cp866", 1000),
        Mistake("cp1251", "mac-roman", 500),
        Mistake("koi8-r", "cp1251", 2000),
        Mistake("koi8-r", "cp1252", 1000),
        Mistake("cp866", "cp1251", 1000),
    ],
    "Grek": [
        *_from_utf8(5000),
        Mistake("utf-8", "cp1253", 4000),
        Mistake("utf-8", "iso8859-7", 1000),
        Mistake("utf-8", "cp1251", 500),
        Mistake("cp1253", "cp1252", 2500),
        Mistake("cp1253", "cp1251", 500),
    ],
    "Arab": [
        *_from_utf8(7000),
        Mistake("utf-8", "cp1256", 6000),
        Mistake("utf-8", "cp1251", 500),
        Mistake("cp1256", "cp1252", 3000),
        Mistake("cp1256", "cp1251", 500),
    ],
    "Hebr": [
        *_from_utf8(3000),
        Mistake("utf-8", "cp1255", 2000),
        Mistake("cp1255", "cp1252", 2000),
        Mistake("cp1255", "cp1251", 500),
    ],
    "Hani": [
        *_from_utf8(7000),
        Mistake("utf-8", "gbk", 6000),
        Mistake("utf-8", "cp932", 5000),
        Mistake("utf-8", "big5", 1500),
        Mistake("utf-8", "cp1251", 700),
        Mistake("gbk", "cp1252", 1500),
        Mistake("gbk", "big5", 800),
        Mistake("gbk", "cp949", 500),
        Mistake("big5", "cp1252", 800),
        Mistake("big5", "gbk", 800),
        Mistake("cp932", "cp1252", 1500),
        Mistake("cp932", "gbk", 1500),
        Mistake("cp932", "mac-roman", 400),
        Mistake("euc-jp", "cp932", 1000),
        Mistake("euc-jp", "cp1252", 500),
    ],
    "Hang": [
        *_from_utf8(5000),
        Mistake("utf-8", "cp949", 5000),
        Mistake("utf-8", "gbk", 700),
        Mistake("utf-8", "cp1251", 300),
        Mistake("cp949", "cp1252", 2000),
        Mistake("cp949", "gbk", 700),
    ],
    "Thai": [
        *_from_utf8(2000),
        Mistake("utf-8", "cp874", 2000),
        Mistake("cp874", "cp1252", 1500),
    ],
    "Deva": [*_from_utf8(2000), Mistake("utf-8", "cp1251", 300), Mistake("utf-8", "gbk", 300)],
}
_OTHER_SCRIPTS = _from_utf8(200)

_WORDS_IN_A_LINE = 12
_MOST_LINES = 2000  # A code page may have few of the words.
# Stray ASCII would be taken for markup.
_NOT_TEXT = re.compile(r"[\x00-@\[-`{-\x9f\ufffd]+")
# Near enough to the scanner's words to count them.
_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]|[\p{L}\p{M}]+")
_FINAL_SIGMA = re.compile(r"σ\b")


def mojibake(script: int, words: Sequence[str], weights: Sequence[float]) -> str:
    """What becomes of a text of these words, for each mistake that its script suffers."""
    totals = list(accumulate(map(float, weights)))
    if not any(totals):
        return ""
    dice = random.Random(script)
    space = " " if longest_word(script) == layout.LONGEST_WORD else ""
    garbled = []
    for mistake in _MISTAKES.get(SCRIPTS[script], _OTHER_SCRIPTS):
        wanted = mistake.words
        for line in _lines(dice, words, totals, space):
            garbled.append(_garble(line, mistake))
            wanted -= len(_WORD.findall(garbled[-1]))
            if wanted <= 0:
                break
    return " ".join(" ".join(garbled).split())


def _lines(
    dice: random.Random, words: Sequence[str], totals: Sequence[float], space: str
) -> Iterator[str]:
    """Words drawn by their weights, spelled as they were before the scanner folded them."""
    for _ in range(_MOST_LINES):
        drawn = [words[bisect(totals, dice.random() * totals[-1])] for _ in range(_WORDS_IN_A_LINE)]
        yield unicodedata.normalize("NFC", _FINAL_SIGMA.sub("ς", space.join(drawn).capitalize()))


def _garble(text: str, mistake: Mistake) -> str:
    for _ in range(mistake.times):
        text = text.encode(mistake.written, "ignore").decode(mistake.read, "replace")
    return _NOT_TEXT.sub(" ", text)
