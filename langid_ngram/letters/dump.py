"""A letter model's probabilities as the lines of `unigramEN.txt` or `bigramEN.txt`, or as data."""

from collections.abc import Iterator, Mapping

from langid_ngram.letters.folding import ALPHABET
from langid_ngram.letters.model import LetterModel, notation


def table_lines(model: LetterModel, language: str) -> Iterator[str]:
    for gram, probability in model.probabilities[language].items():
        yield f"{notation(gram)} = {probability!r}\n"


def table_data(model: LetterModel, language: str) -> Mapping[str, object]:
    """`data[c]` is P(c); for the bigram model, `data[x][y]` is P(y|x)."""
    table = model.probabilities[language]
    if model.order == 1:
        return table
    return {x: {y: table[x + y] for y in ALPHABET} for x in ALPHABET}
