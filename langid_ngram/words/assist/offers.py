"""Suggestions for an editor, whose cursor may stand inside a text or inside a word."""

import re
from typing import Literal, NamedTuple

from langid_ngram.words.assist.cursor import typed_word
from langid_ngram.words.assist.edits import edit_for
from langid_ngram.words.assist.session import Session
from langid_ngram.words.model import WordModel
from langid_ngram.words.symbols import LONGEST_WORD, UNKNOWN

Kind = Literal["next", "completion", "correction"]
_REST_OF_WORD = re.compile(r"(?:['’-]?(?:[^\W_]|[\u0300-\u036f\xad]))*")
_MOST_EDITS = 3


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
    words = []
    if rest and not _are_two_words(model, typed, rest):
        words = [word for word in suggest(text + rest, k) if _replaces(word, typed, rest)]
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


def _are_two_words(model: WordModel, typed: str, rest: str) -> bool:
    """Whether the writer is putting a word before another, as in "won|evening"."""
    tables = model.tables
    whole, second = tables.fold(typed + rest).replace("’", "'"), tables.fold(rest)
    if tables.vocabulary.find(whole) != UNKNOWN:
        return False
    if rest[0].isupper() and not typed.isupper():
        return True
    if tables.vocabulary.find(second) == UNKNOWN:
        return False
    # "seper|ate" is one word, though "ate" is another.
    meant = model.suggester.misspellings.meant(whole, is_name=False)
    return meant is None or meant == second or " " in meant


def _replaces(word: str, typed: str, rest: str) -> bool:
    """Whether a suggestion stands for both halves of the word at the cursor."""
    from rapidfuzz.distance import DamerauLevenshtein

    word, whole = word.lower(), (typed + rest).lower()
    edits = DamerauLevenshtein.distance(word, whole)
    is_near = edits <= min(_MOST_EDITS, (len(whole) + 1) // 3)
    return word.startswith(whole) or (is_near and word != rest.lower())
