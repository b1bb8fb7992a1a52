# cython: annotation_typing=False, boundscheck=True, wraparound=True
"""Turns what a writer typed into a model's form of it, and a model's word into the writer's."""

from collections.abc import Mapping

from langid_ngram.words.assist.cursor import Cursor
from langid_ngram.words.symbols import RESERVED, START
from langid_ngram.words.tables import Tables
from langid_ngram.words.tokenizer import is_word


def folded(tables: Tables, typed: str) -> str:
    if not typed.isalpha():
        typed = tables.tokenizer.separated(typed + "x").replace(" ", "")[:-1]
    return tables.fold(typed)


def joined(words: list[str]) -> str:
    """With a space between two, unless the first is elided."""
    return " ".join(words).replace("' ", "'")


def written(tables: Tables, words: str, cursor: Cursor, capitalised: Mapping[str, str]) -> str:
    """A word or two as they would stand in the text: with their own capitals, and the writer's."""
    typed = cursor.typed
    if " " in words:
        text = joined([_own_form(tables, word, capitalised) for word in words.split(" ")])
    else:
        text = _own_form(tables, words, capitalised)
    if not typed.islower():
        text = _in_writers_capitals(tables, text, cursor)
    if _needs_capital(tables, cursor):
        text = _with_capital(tables, text)
    text = cursor.clitic + text
    return text.replace("'", "’") if "’" in cursor.clitic + typed else text


def has_capital(tables: Tables, word: str) -> bool:
    return _own_form(tables, word, {}) != word


def is_naming(cursor: Cursor) -> bool:
    """Whether the writer has given the word a capital that its place does not call for."""
    if cursor.typed == cursor.typed.lower() or not cursor.history or _is_shouting(cursor):
        return False
    return cursor.history[-1] == "," or is_word(cursor.history[-1])


def _own_form(tables: Tables, word: str, capitalised: Mapping[str, str]) -> str:
    return capitalised.get(word) or tables.written(word, tables.vocabulary.find(word))


def _in_writers_capitals(tables: Tables, word: str, cursor: Cursor) -> str:
    typed = cursor.typed
    if (typed.isupper() and len(typed) > 1) or (typed == typed.upper() and _is_shouting(cursor)):
        return tables.tokenizer.upper(word)
    if not typed:
        return word
    if folded(tables, word[: len(typed)]) == folded(tables, typed):
        return typed + word[len(typed) :]
    return _with_capital(tables, word) if typed[0].isupper() else word


def _needs_capital(tables: Tables, cursor: Cursor) -> bool:
    """A sentence starts with one, unless its writer has begun it, and all before it, without."""
    if len(cursor.history) != 1 or cursor.history[0] != RESERVED[START]:
        return False
    if cursor.typed or tables.tokenizer.pretokenized:
        may_go_on = cursor.before.rstrip().endswith(("...", "…", "etc."))
        return not may_go_on and cursor.before != cursor.before.lower()
    return True


def _with_capital(tables: Tables, word: str) -> str:
    """One that has a capital elsewhere, as "iPhone" does, stays as it is."""
    return tables.tokenizer.upper(word[:1]) + word[1:] if word.split(" ")[0].islower() else word


def _is_shouting(cursor: Cursor) -> bool:
    last = cursor.before[-40:].rsplit(None, 2)[-2:]
    return len(last) == 2 and all(map(str.isupper, last)) and len("".join(last)) > 4
