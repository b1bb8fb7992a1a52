"""What taking a suggestion does to the text around the cursor, its spaces included."""

import unicodedata
from typing import NamedTuple

from langid_ngram.words.assist.cursor import CLOSING_MARKS, typed_word

_SPACED_IN_FRENCH = frozenset(";:!?")
_OPENERS = "([{¿¡„‚‹/@#-–—'’*_"
_STRAIGHT_QUOTE = '"'
_ATTACHED = ".,;:!?…)]}”’'»/-"


class Edit(NamedTuple):
    erase: str  # From before the cursor.
    insert: str


def accept(text: str, suggestion: str, language: str | None = None) -> str:
    """The text once a suggestion is taken, ready for the next word."""
    erase, insert = edit_for(text, typed_word(text), suggestion, language=language)
    return text.removesuffix(erase) + insert


def edit_for(
    text: str, typed: str, suggestion: str, after: str = "", language: str | None = None
) -> Edit:
    """`typed` is the word at the end of `text`, and `after` is what will follow the suggestion."""
    insert = suggestion
    if not is_elided(suggestion) and not _separates_itself(text, after):
        insert += " "
    if suggestion in CLOSING_MARKS:
        erase = text[len(text.removesuffix(typed).rstrip(" ")) :]
        is_spaced = language == "fr" and suggestion in _SPACED_IN_FRENCH
        return Edit(erase, " " + insert if is_spaced else insert)
    return Edit(typed, " " + insert if not typed and _wants_space(text, language) else insert)


def is_elided(word: str) -> bool:
    return len(word) > 1 and word[-1] in "'’"


def _separates_itself(text: str, after: str) -> bool:
    """Whether what follows a word is a space already, or a mark that takes none before it."""
    first = after[:1]
    if first == _STRAIGHT_QUOTE:
        return _is_quoting(text)
    return bool(first) and (first.isspace() or first in _ATTACHED)


def _wants_space(text: str, language: str | None) -> bool:
    """Whether a word needs one after this text, which ends in no word."""
    last = text[-1:]
    if not last or last.isspace() or unicodedata.category(last) == "Sc":
        return last != "" and text[-2:-1].isdigit() and not last.isspace()
    if last == _STRAIGHT_QUOTE:
        return not _is_quoting(text)
    # These open a quotation in one language and close it in another, and ' does both.
    if last in "“‘«»'’":
        is_attached = len(text) > 1 and not text[-2].isspace() and text[-2] not in "([{"
        return is_attached or (language == "fr" and last in "«»")
    if last in "-–—":
        return len(text) == 1 or text[-2].isspace()
    return last not in _OPENERS


def _is_quoting(text: str) -> bool:
    """Whether the last straight quotation mark of the paragraph opened a quotation."""
    return text[-2000:].rpartition("\n")[2].count(_STRAIGHT_QUOTE) % 2 == 1
