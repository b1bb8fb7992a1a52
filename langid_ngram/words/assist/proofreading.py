"""Mends the misspellings of a whole text, and changes nothing else."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from langid_ngram.words.assist.cursor import locate, words_of
from langid_ngram.words.assist.forms import folded, joined
from langid_ngram.words.assist.literals import is_literal
from langid_ngram.words.assist.suggestion import Suggester
from langid_ngram.words.languages import other_language
from langid_ngram.words.symbols import LONGEST_WORD, UNKNOWN
from langid_ngram.words.tables import Tables

if TYPE_CHECKING:
    import regex

CODE_FENCE = "```"
# Markdown's code and HTML's tags and entities are matched so that they are passed over whole.
_CHUNK = re.compile(
    rf"{CODE_FENCE}.*?(?:{CODE_FENCE}|\Z)|`[^`\n]{{1,200}}`|<[a-z/][^<>\n]{{0,200}}>|&\w{{1,30}};"
    r"|(?P<prose>[^\s`<&]+)",
    re.DOTALL,
)
_BROKEN_AFTER = re.compile(r"-[ \t]*[\r\n]")
_BROKEN_BEFORE = re.compile(r"\w-[ \t]*[\r\n]\s*\Z")
_PASSAGE_EDGE = re.compile(r'[.!?…]\s|[\r\n"“”«»]')
_ABBREVIATION = re.compile(r"[b-df-hj-np-tv-xz]{1,4}")  # "thx", "pls" and "mgmt" have no vowel.
_POSSESSIVES = ("'s", "’s")
_REACH = 120  # Characters of context on each side of a word.
_FEWEST_CAPITALS = 7  # A shorter word in capitals may be an acronym.


class Mend(NamedTuple):
    start: int
    typed: str
    meant: str


def mended(text: str, mends: Iterable[Mend]) -> str:
    pieces: list[str] = []
    end = 0
    for start, typed, meant in mends:
        pieces += text[end:start], meant
        end = start + len(typed)
    return "".join([*pieces, text[end:]])


class Proofreader:
    def __init__(self, tables: Tables, suggester: Suggester) -> None:
        self._tables, self._suggester = tables, suggester

    def mends(self, text: str) -> Iterator[Mend]:
        before, read = "", 0  # The context is the text as mended.
        for start, typed in self._uncommon_words(text):
            end = start + len(typed)
            before = (before + text[max(read, start - _REACH) : start])[-_REACH:]
            meant = self._meant(before, typed, text[end : end + _REACH])
            if meant != typed:
                yield Mend(start, typed, meant)
            before, read = before + meant, end

    def _uncommon_words(self, text: str) -> Iterator[tuple[int, str]]:
        is_common, tables = self._suggester.misspellings.is_common, self._tables
        for chunk in _CHUNK.finditer(text):
            prose = chunk["prose"]
            if not prose or len(prose) > LONGEST_WORD or is_literal(prose):
                continue
            for compound in _compound().finditer(prose):
                start = chunk.start() + compound.start()
                if "-" in compound[0] and self._knows(compound[0]):
                    continue
                for word in compound[0].split("-"):
                    if not is_common(folded(tables, word).lower()):
                        is_stem = word.endswith(_POSSESSIVES) and not self._knows(word)
                        yield start, word[:-2] if is_stem else word
                    start += len(word) + 1

    def _knows(self, word: str) -> bool:
        return self._tables.vocabulary.find(folded(self._tables, word)) != UNKNOWN

    def _meant(self, before: str, whole: str, after: str) -> str:
        tables = self._tables
        if _BROKEN_AFTER.match(after) or _BROKEN_BEFORE.search(before[-40:]):
            return whole  # It is half of a word that the end of a line has cut.
        history, clitic, typed, _ = locate(tables, before.rstrip("-") + " " + whole)
        is_name = typed[:1].isupper()
        is_shouted = typed.isupper() and len(typed) >= _FEWEST_CAPITALS
        if clitic + typed != whole or not (typed[1:] == typed[1:].lower() or is_shouted):
            return whole
        word = folded(tables, typed).lower()
        if _ABBREVIATION.fullmatch(word):
            return whole
        if not tables.is_folded and (self._knows(typed) or self._knows(typed.title())):
            return whole
        rest = _PASSAGE_EDGE.split(after, maxsplit=1)[0]
        following = tables.fold(" ".join(words_of(tables, rest)[:2])).split()
        found = self._suggester.misspellings.meant(word, history, following, is_name=is_name)
        if found in (None, word) or self._suggester.is_profane(found):
            return whole
        meant = joined(found.split(" "))
        if is_shouted:
            meant = tables.tokenizer.upper(meant)
        elif is_name or meant.startswith("i'"):
            meant = tables.tokenizer.upper(meant[0]) + meant[1:]
        meant = clitic + (meant.replace("'", "’") if "’" in before + whole + after else meant)
        passage = _PASSAGE_EDGE.split(before)[-1] + meant + rest
        language = tables.tokenizer.language
        return whole if language and other_language(passage, [language]) else meant


@cache
def _compound() -> "regex.Pattern[str]":
    import regex

    return regex.compile(r"\p{L}[\p{L}\p{M}\xad]*(?:['’-]\p{L}[\p{L}\p{M}\xad]*)*")
