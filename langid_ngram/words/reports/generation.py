"""Samples text from a model."""

from collections.abc import Iterator

import numpy as np

from langid_ngram.errors import InputError
from langid_ngram.words.assist.cursor import locate
from langid_ngram.words.assist.edits import accept
from langid_ngram.words.model import WordModel
from langid_ngram.words.symbols import END, FIRST_WORD, RESERVED, START, UNKNOWN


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
    tables, random = model.tables, np.random.default_rng(seed)
    barred = [UNKNOWN, START]
    opening = start if not start or start.endswith((" ", "'")) else start + " "
    while True:
        text = opening
        history = locate(tables, text).history
        for _ in range(most_words):
            scores = np.array(tables.trie.distribution(tables.encode(history)))
            if history == [RESERVED[START]]:
                scores[END] = -np.inf
            while True:
                scores[barred] = -np.inf
                number = _draw(scores, temperature, random)
                word = tables.vocabulary.word(number)
                if number < FIRST_WORD or not model.suggester.is_profane(word):
                    break
                barred.append(number)
            if number == END:
                break
            history = [*history[-model.order :], word]
            if tables.tokenizer.pretokenized:
                text += word + " "
            else:
                text = accept(text, model.suggester.written(word, locate(tables, text), {}))
        yield text.rstrip()


def _draw(
    scores: np.typing.NDArray[np.float64], temperature: float, random: np.random.Generator
) -> int:
    if scores.max() == -np.inf:
        return END
    totals = np.cumsum(np.exp((scores - scores.max()) * (np.log(10) / temperature)))
    return int(np.searchsorted(totals, random.random() * totals[-1], "right"))
