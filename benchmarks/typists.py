"""Simulated typists, and sentences with misspellings put into them."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from langid_ngram.words import WordModel
from langid_ngram.words.kernels.slips import neighbouring_keys
from langid_ngram.words.tokenizer import is_word

Pair = tuple[str, str]  # What was typed, and what was meant.
Suggest = Callable[[str], Sequence[str]]

LOOKS = 1 / 2
SLIPS = 1 / 30
_NEIGHBOURS = defaultdict(str)
for _one, _other in neighbouring_keys():
    _NEIGHBOURS[_one] += _other
    _NEIGHBOURS[_other] += _one


class Misspelt(NamedTuple):
    before: str
    typed: str
    meant: str
    after: str

    @property
    def text(self) -> str:
        return self.before + self.typed + self.after


def halves(pairs: Sequence[Pair]) -> tuple[list[Pair], list[Pair]]:
    """One to choose settings on and one to report on. No word that was meant is in both."""
    tuning = set(sorted({meant for _, meant in pairs})[::2])
    return [one for one in pairs if one[1] in tuning], [
        one for one in pairs if one[1] not in tuning
    ]


def misspell(sentences: Iterable[str], pairs: Iterable[Pair], seed: int = 0) -> list[Misspelt]:
    """Each misspelling once, in a sentence that has the word that it stands for."""
    chance, places = random.Random(seed), defaultdict(list)
    for sentence in sentences:
        for word in re.finditer(r"(?<![^ (\"])[A-Za-z']+(?=[ ,;:!?]|\.(?: |$))", sentence):
            places[word[0].lower()].append(word)
    made = []
    for typed, meant in pairs:
        if places[meant]:
            word = chance.choice(places[meant])
            before, after = word.string[: word.start()], word.string[word.end() :]
            cased = typed.capitalize() if word[0][0].isupper() else typed
            made.append(Misspelt(before, cased, word[0], after))
    return made


def is_offered_at_last_letter(model: WordModel, typed: str, meant: str, before: str = "") -> bool:
    session = model.session()
    for size in range(len(typed) + 1):
        offered = session.suggest(before + typed[:size])
    return meant.lower() in map(str.lower, offered)


def sloppy_savings(
    sentences: Iterable[Sequence[str]],
    suggest: Suggest,
    learn: Callable[[str], object] | None = None,
    seed: int = 0,
) -> float:
    """The share of keys that suggestions spare a typist who slips, and looks only now and then.

    The typist looks before half of the keys, and always at the end of a word that came out wrong.
    If the word is not offered even then, it is erased back to the first slip and typed again.
    """
    pressed = unaided = 0
    for number, sentence in enumerate(sentences):
        text = ""
        for place, word in enumerate(sentence):
            space = "" if word.endswith("'") else " "
            if is_word(word):
                # The same slips and looks, whatever is suggested.
                chance = random.Random(f"{seed} {number} {place}")
                typed = _slipped(word, chance)
                alone = _keys_unaided(typed, word) + len(space)
                unaided += alone
                pressed += min(alone, _keys_to_take(typed, word, text, suggest, chance) or alone)
            text += word + space
        if learn:
            learn(text)
    return 1 - pressed / unaided


def _slipped(word: str, chance: random.Random) -> str:
    """A slip hits a neighbouring key instead or as well, misses the key, or swaps two."""
    left, typed = list(word), ""
    while left:
        key = left.pop(0)
        if chance.random() < SLIPS:
            near = chance.choice(_NEIGHBOURS[key.lower()] or ascii_lowercase)
            kind = chance.choices(["wrong", "extra", "missed", "swapped"], [5, 2, 2, 1])[0]
            swapped = left.pop(0) + key if kind == "swapped" and left else key
            key = {"wrong": near, "extra": key + near, "missed": "", "swapped": swapped}[kind]
        typed += key
    return typed


def _keys_unaided(typed: str, word: str) -> int:
    right = next((size for size in range(len(word)) if typed[size:][:1] != word[size]), len(word))
    return len(typed) + (len(typed) - right) + (len(word) - right)


def _keys_to_take(
    typed: str, word: str, text: str, suggest: Suggest, chance: random.Random
) -> int | None:
    wanted = (text[text.rfind(" ") + 1 :] + word).lower()
    for size in range(len(typed) + 1):
        offered = suggest(text + typed[:size])
        looks = chance.random() < LOOKS or (size == len(typed) and typed != word)
        if looks and wanted in map(str.lower, offered):
            return size + 1
    return None
