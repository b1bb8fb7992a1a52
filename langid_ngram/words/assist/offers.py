"""Suggestions for an editor, whose cursor may stand inside a text or inside a word."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from langid_ngram.words.assist.cursor import typed_word
from langid_ngram.words.assist.edits import edit_for
from langid_ngram.words.assist.forms import folded
from langid_ngram.words.assist.session import Session
from langid_ngram.words.model import WordModel
from langid_ngram.words.symbols import LONGEST_WORD, UNKNOWN

Kind = Literal["next", "completion", "correction"]
Suggest = Callable[[str, int], list[str]]
_REST_OF_WORD = re.compile(r"(?:['’-]?(?:[^\W_]|[\u0300-\u036f\xad]))*")
_MOST_EDITS = 3
_FEWEST_LETTERS = 3  # A vocabulary has nearly every shorter string.


class Offer(NamedTuple):
    word: str
    kind: Kind
    erase: str  # From before the cursor,
    erase_after: str  # and from after it.
    insert: str


def offers(
    model: WordModel, text: str, after: str = "", k: int = 3, session: Session | None = None
) -> list[Offer]:
    """What to offer between `text` and `after`. No offer erases a word that it does not replace."""
    suggest = (session or model).suggest
    typed = typed_word(text)
    found = _REST_OF_WORD.match(after, 0, LONGEST_WORD) if typed and after else None
    rest = found[0] if found else ""
    words = _for_whole_word(model, suggest, text, typed, rest, k) if rest else []
    if words:
        after = after[len(rest) :]
    else:
        words, rest = suggest(text, k), ""
    offered = []
    for word in words:
        erase, insert = edit_for(text, typed, word, after, model.language)
        offered.append(Offer(word, _kind(word, typed + rest), erase, rest, insert))
    return offered


def _kind(word: str, typed: str) -> Kind:
    if not typed:
        return "next"
    return "completion" if word.lower().startswith(typed.lower()) else "correction"


def _for_whole_word(
    model: WordModel, suggest: Suggest, text: str, typed: str, rest: str, k: int
) -> list[str]:
    """What stands for the letters on both sides of the cursor, if they are one word.

    They are two for a writer who puts a word before another, as in "won|evening".
    """
    from rapidfuzz.distance import DamerauLevenshtein

    tables, misspellings = model.tables, model.suggester.misspellings
    whole, second = folded(tables, typed + rest), folded(tables, rest)
    is_known = tables.vocabulary.find(whole) != UNKNOWN
    if rest[0].isupper() and not typed.isupper() and not is_known:
        return []
    is_short = len(second) < _FEWEST_LETTERS
    is_word = misspellings.is_common(second) if is_short else tables.vocabulary.find(second)
    if is_word and not is_known:
        # "seper|ate" is one word, though "ate" is another.
        meant = misspellings.meant(whole, is_name=False) or ""
        if " " in meant or meant == second or not meant.endswith(second):
            return []

    def replaces(word: str) -> bool:
        edits = DamerauLevenshtein.distance(word, whole)
        is_near = edits <= min(_MOST_EDITS, (len(whole) + 1) // 3) and word != second
        return word.startswith(whole) or (is_near and (second in word or not is_word))

    return [word for word in suggest(text + rest, k) if replaces(folded(tables, word))]
