# cython: annotation_typing=False, boundscheck=True, wraparound=True
"""How text becomes words. A model keeps its tokenizer, so it is asked as it was taught."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache, cached_property
from typing import TYPE_CHECKING

from langid_ngram.errors import InputError
from langid_ngram.words.kernels.spacing import space_out
from langid_ngram.words.lists import PROFANITY, STOP_WORDS
from langid_ngram.words.profanity import is_profane
from langid_ngram.words.symbols import RESERVED

if TYPE_CHECKING:
    import regex

_ELIDING = ("ca", "fr", "it", "oc")
_DOTLESS = ("az", "tr")

_LINK = r"(?i)(?:\b(?:https?|ftp)://|\bwww\.)\S*[^\s.,;:!?)\"”]|(?<![\w.+-])[\w.+-]++@\w[\w.-]*\w"
_HANDLE = r"(?<!\w)@\w+"
_FULL_FORMS = {"re": " are", "ve": " have", "ll": " will", "m": " am", "d": " would"}
_CONTRACTIONS = (
    (r"\b(w)on['’]t\b", r"\1ill not"),
    (r"\b(ca|sha)n['’]t\b", lambda found: found[1] + ("n not" if len(found[1]) == 2 else "ll not")),
    (r"\b(let)['’]s\b", r"\1 us"),
    # After other words, 's is more often a possessive.
    (r"\b(it|s?he|that|t?here|what|who|where|how)['’]s\b", r"\1 is"),
    (r"(?<=\w)(?<!\bai)n['’]t\b", " not"),
    (r"(?<=\w)['’](re|ve|ll|m|d)\b", lambda found: _FULL_FORMS[found[1].casefold()]),
)


@dataclass(frozen=True, kw_only=True)
class Tokenizer:
    """Words are lower-cased and punctuation marks count as words, unless `pretokenized`: then a
    word is whatever lies between spaces. `language` is detected in training if it is None.
    """

    language: str | None = None
    pretokenized: bool = False
    drop_punctuation: bool = False
    drop_links: bool = False
    drop_numbers: bool = False
    drop_handles: bool = False
    drop_emoji: bool = False
    drop_stop_words: bool = False
    drop_profanity: bool = False
    expand_contractions: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.language, str | None) or not all(
            isinstance(getattr(self, field.name), bool) for field in fields(self)[1:]
        ):
            raise InputError("a tokenizer takes a language tag, and True or False for the rest")

    def line(self, sentence: str) -> str:
        """A sentence's words as a model knows them, between spaces."""
        if self._is_verbatim:
            return sentence
        spaced = self.spaced(sentence)
        line = spaced if self.pretokenized else self.fold(spaced)
        return " ".join(filter(self.keeps, split_words(line))) if self.drops_words else line

    def spaced(self, text: str) -> str:
        """Clean the text and put spaces between its words. Capitals and line feeds stay."""
        text = self.cleaned(text)
        return text if self.pretokenized else self.separated(text)

    def cleaned(self, text: str) -> str:
        if self.drop_links:
            text = re.sub(_LINK, " ", text)
        if self.drop_handles:
            text = re.sub(_HANDLE, " ", text)
        if self.expand_contractions:
            for pattern, replacement in _CONTRACTIONS:
                text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
        return text

    def separated(self, text: str) -> str:
        return space_out(text, self.language in _ELIDING)

    def with_elision(self, words: list[str], phrase: str) -> list[str]:
        """A phrase's words, given that it is finished: the "l'" that ends it is not "l" and "'"."""
        is_elided = self.language in _ELIDING and re.search(r"\w['’]\Z", phrase.rstrip()[-2:])
        if not is_elided or self.pretokenized or not words:
            return words
        *before, last = words[:-1] if words[-1] == "'" and len(words) > 1 else words
        return [*before, last + "'"]

    def fold(self, words: str) -> str:
        """Lower-case and compose. Give it separated words: composing is slow on endless marks."""
        words = unicodedata.normalize("NFC", words)
        if self.language in _DOTLESS:
            words = words.replace("I", "ı")
        return words.replace("İ", "i").lower()

    def upper(self, text: str) -> str:
        return (text.replace("i", "İ") if self.language in _DOTLESS else text).upper()

    @cached_property
    def drops_words(self) -> bool:
        return any(
            (
                self.drop_punctuation,
                self.drop_numbers,
                self.drop_emoji,
                self.drop_stop_words,
                self.drop_profanity,
            )
        )

    @cached_property
    def _is_verbatim(self) -> bool:
        return self == Tokenizer(language=self.language, pretokenized=True)

    def keeps(self, word: str) -> bool:
        if self.drop_stop_words and word.lower() in _stop_words(self.language):
            return False
        if self.drop_profanity and is_profane(word, _listed(self.language, PROFANITY, "profanity")):
            return False
        if word in RESERVED or any(map(str.isalpha, word)):
            return True
        if _emoji().search(word):
            return not self.drop_emoji
        return not (self.drop_numbers if is_word(word) else self.drop_punctuation)


def split_words(line: str) -> list[str]:
    """Split where the kernels do: at spaces and control characters, but not at no-break spaces."""
    return re.findall(r"[^\0- ]+", line)


def is_word(token: str) -> bool:
    """Whether it is a word or a number, rather than punctuation, an emoji or a reserved word."""
    return token.isalpha() or (token not in RESERVED and any(map(str.isalnum, token)))


@cache
def _stop_words(language: str | None) -> frozenset[str]:
    return frozenset(STOP_WORDS[_listed(language, STOP_WORDS, "stop words")].split())


def _listed(language: str | None, lists: Mapping[str, str], what: str) -> str:
    if (language := language or "en") not in lists:
        raise InputError(
            f"there are lists of {what} for {', '.join(lists)}, and this text is in {language}: "
            "name its language with --language, or list the words in a file for --exclude"
        )
    return language


@cache
def _emoji() -> "regex.Pattern[str]":
    import regex

    return regex.compile(r"[\p{Extended_Pictographic}\p{Emoji_Presentation}\u20e3]")
