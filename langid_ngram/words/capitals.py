"""A word's capitals in one byte: a bit for each of its first 7 letters, and one for the rest."""

from collections.abc import Callable


def capitals_of(word: str) -> int:
    if word.islower():
        return 0
    first = sum(letter.isupper() << place for place, letter in enumerate(word[:7]))
    return first | word[7:].isupper() << 7


def with_capitals(word: str, capitals: int, upper: Callable[[str], str]) -> str:
    return "".join(
        upper(letter) if capitals >> min(place, 7) & 1 else letter
        for place, letter in enumerate(word)
    )
