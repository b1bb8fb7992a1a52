"""Samples text from a model."""

from collections.abc import Iterator
from functools import lru_cache

from langid_ngram.errors import InputError
from langid_ngram.words.assist.cursor import CLOSING_MARKS, locate
from langid_ngram.words.model import WordModel
from langid_ngram.words.profanity import is_profane
from langid_ngram.words.reports.sampling import Sampler
from langid_ngram.words.symbols import END, FIRST_WORD, RESERVED, START

_OPENING_MARKS = tuple("([¿¡“")
_STOPS = (".", "!", "?")


def generate(
    model: WordModel,
    start: str = "",
    *,
    seed: int | None = None,
    most_words: int = 50,
    temperature: float = 1.0,
) -> Iterator[str]:
    """Yield sentences without end, each beginning with `start`. A seed makes them repeatable."""
    if not 0.01 <= temperature <= 100:
        raise InputError(f"the temperature is from 0.01 to 100, not {temperature}")
    tables, tokenizer = model.tables, model.tables.tokenizer

    @lru_cache(1 << 16)
    def written(number: int) -> str:
        """Empty for a word that is never to be written."""
        word = tables.vocabulary.word(number)
        is_barred = number < FIRST_WORD or is_profane(word, tokenizer.language)
        return "" if is_barred else tables.written(word, number)

    sampler = Sampler(tables.trie, temperature, seed)
    before = locate(tables, start if start.endswith(("'", "’")) else start + " ").history
    opening, is_fresh = tables.encode(before), before == [RESERVED[START]]
    capitalises = not tokenizer.pretokenized and not start.islower()
    while True:
        text, history, opens = start.rstrip(" "), opening, is_fresh
        for _ in range(most_words):
            may_end = history != opening or not is_fresh
            number = sampler.draw(history, written, may_end=may_end)
            if number == END:
                break
            history = history[-4 * model.order :] + number.to_bytes(4, "little")
            word = written(number)
            if opens and capitalises:
                word = tokenizer.upper(word[:1]) + word[1:]
            opens = word in _STOPS or (opens and not word[:1].isalnum())
            text += (
                word
                if not text or (not tokenizer.pretokenized and _joins(text, word))
                else " " + word
            )
        yield text.rstrip()


def _joins(text: str, word: str) -> bool:
    is_elided = text[-1] in "'’" and text[-2:-1].isalpha()
    return is_elided or word in CLOSING_MARKS or text.endswith(_OPENING_MARKS)
