# cython: annotation_typing=False, boundscheck=True, wraparound=True
"""Where a writer is: the word being typed, and the words before it."""

import re
from typing import NamedTuple

from langid_ngram.corpus.sentences import split_sentences
from langid_ngram.words.kernels.spacing import space_out
from langid_ngram.words.symbols import HIGHEST_ORDER, LONGEST_WORD, RESERVED, START, UNKNOWN
from langid_ngram.words.tables import Tables
from langid_ngram.words.tokenizer import is_word

CLOSING_MARKS = frozenset([*".,;:!?…)", "..."])
_TAIL = 6 * LONGEST_WORD  # Only so much of a text's end is read, however long the text is.
_STOP = re.compile(r"[.!?…؟۔।॥։።]\W{0,4}\Z")

# These Italian words end in an apostrophe, and yet a space follows them.
_TRUNCATED = re.compile(r"(?:po|mo|be|va|fa|sta|da|di)'", re.IGNORECASE)
_QUOTATION = re.compile(r"(?<![\w'’])['‘]\w(?:[^'‘’\n]|['’]\w)*['’]\Z")
# An apostrophe after one of these is more likely that of "don't", "we'll" or "l'eau".
_CONTRACTING = re.compile(
    r"\b(?:\w|\w*qu|(?:a|d[ae]|ne|su|que)ll|un|(?:ai|are|ca|did|do|does|ha[ds]|have|is|was|were|wo|\w+ould)n"
    r"|you|s?he|it|we|they|that|t?here|let|who|what)['’]\Z",
    re.IGNORECASE,
)


class Cursor(NamedTuple):
    history: list[str]  # Folded, with START if the sentence starts within reach.
    clitic: str  # The "l'" of "l'hom": the end of the history, but part of what is replaced.
    typed: str
    before: str  # The text just before the clitic.


def typed_word(text: str) -> str:
    """The unfinished word at the end of `text`, which a suggestion replaces. It may be empty."""
    tail = text[-LONGEST_WORD - 1 :]
    if not tail or tail[-1].isspace():
        return ""
    chunk = tail.rsplit(None, 1)[-1]
    if chunk.isalpha():
        return chunk
    if chunk[-1] in "'’" and _closes_quotation(text[-_TAIL:]):
        return ""
    # With one more letter, "don'" and "well-" are seen as the words that they are becoming.
    word = space_out(chunk + "x", False).split()[-1]
    if word == RESERVED[UNKNOWN]:
        return chunk
    start = len(chunk) + 1 - len(word)
    while start > 0 and space_out(chunk[start:] + "x", False).rstrip() != word:
        start -= 1  # The word has an invisible character, such as a soft hyphen.
    return chunk[start:]


def locate(tables: Tables, text: str) -> Cursor:
    typed = typed_word(text)
    end = len(text) - len(typed)
    before = text[max(0, end - _TAIL) : end]
    history = _history(tables, before)
    clitic = ""
    if not typed.isalpha() and not tables.tokenizer.pretokenized:
        *elided, _ = tables.tokenizer.separated(typed + "x").split()
        if typed[-1:] in "'’" and _TRUNCATED.fullmatch("".join(elided)):
            history += tables.fold(typed[:-1]), "'"
            clitic, typed = typed + " ", ""
        elif elided:
            cut = sum(map(len, elided))
            clitic, typed = typed[:cut], typed[cut:]
            history += map(tables.fold, elided)
    return Cursor(history, clitic, typed, before)


def words_of(tables: Tables, text: str) -> list[str]:
    """The words of a piece of a sentence as written, less those that the model has no use for."""
    tokenizer = tables.tokenizer
    if tokenizer.pretokenized and text.isascii() and text.replace(" ", "").isalpha():
        words = text.split()
    elif tokenizer.pretokenized:
        words = [word for chunk in text.split() for word in _pieces(tables, chunk)]
    else:
        words = tokenizer.spaced(text).split()
    if len(text) > LONGEST_WORD:
        words = [word if len(word) <= LONGEST_WORD else RESERVED[UNKNOWN] for word in words]
    if tokenizer.drops_words:
        words = [word for word in words if tokenizer.keeps(tables.fold(word))]
    return words


def _pieces(tables: Tables, chunk: str) -> list[str]:
    """How the corpus was tokenized is not known, so a chunk that it has is left whole."""
    find = tables.vocabulary.find
    if len(chunk) <= LONGEST_WORD and find(tables.fold(chunk)):
        return [chunk]
    pieces = tables.tokenizer.separated(chunk).split()
    return [piece for piece in pieces if is_word(piece) or find(piece)]


def _closes_quotation(text: str) -> bool:
    return bool(_QUOTATION.search(text)) and not _CONTRACTING.search(text[-20:])


def _history(tables: Tables, before: str) -> list[str]:
    reach = HIGHEST_ORDER + 1
    chunks = before.rpartition("\n")[2].rsplit(None, reach)
    is_whole = len(chunks) <= reach
    for index in reversed(range(len(chunks))):
        if not chunks[index][-1].isalpha() and _ends_sentence(chunks[index]):
            chunks, is_whole = chunks[index + 1 :], True
            break
    words = tables.fold(" ".join(words_of(tables, " ".join(chunks[-reach:])))).split()
    return [RESERVED[START], *words] if is_whole and len(chunks) <= reach else words


def _ends_sentence(chunk: str) -> bool:
    if not _STOP.search(chunk):
        return False
    # With capitals, which a writer may leave out, the splitter is left to judge abbreviations.
    return len(list(split_sentences([f"a {chunk.title()} A"]))) > 1
