"""Asks the identifier which language a corpus, or the text being typed, is in."""

import os
import re
from collections.abc import Sequence
from functools import cache
from string import ascii_letters

from langid_ngram.full.detector import Detector
from langid_ngram.modelfile import DATA_FOLDER, BundledPath
from langid_ngram.tags import UNDETERMINED, language_name
from langid_ngram.words.symbols import UNKNOWN
from langid_ngram.words.tables import Tables

BUNDLED_LANGUAGES = ("en", "de", "es", "fr", "it", "pt")

_SENTENCE_END = re.compile(r"[.!?]\s|\n")
_FEWEST_WORDS = 3
_FEWEST_LETTERS = 3  # "im" is German, and English in haste.
_REACH = 200  # Characters in which to look for a sentence.
_TAIL = 80  # Characters: enough to be sure, and few enough to follow a change of language.
_SAMPLE = 10_000
_SURE = 0.9
_SURE_OF_A_WORD = 0.8
_LIKELY = 0.6
_ODDS = 8
_CLOSE_LANGUAGES = 4  # So many may share a text's confidence, as Bosnian and Croatian do.
# The small words inside names: "Rio de Janeiro", "Leonardo da Vinci", "Bank of England".
_PARTICLE = re.compile(r"al|d[aeiou]s?|de(?:gli|i|l|ll[aeo]|r)|el|l[aeo]s?|of|v[ao]n")
_OPENS_NAME = re.compile(rf"{_PARTICLE.pattern}|san|sant[ao]|são")
_MARKS = '"“”«»()¿¡,;:!?.'


def bundled_path(language: str, data_folder: str | os.PathLike[str] = DATA_FOLDER) -> str:
    return os.path.join(data_folder, "words", f"{language}.model")


def pick_language(text: str, current: str = "en") -> str:
    """The bundled model for the end of `text`. It is `current` unless another is clearly right.

    To follow a writer without flickering, pass the last answer back as `current`.
    """
    return _bundled_language(text, _latest_words(text), current)


def follow_language(text: str, current: str = "en") -> str:
    """Like `pick_language`, but for text that is clearly in another language, it gives that."""
    words = _latest_words(text)
    bundled = current if current in BUNDLED_LANGUAGES else BUNDLED_LANGUAGES[0]
    # Once a writer is known to use another language, less evidence keeps to it.
    least = _SURE if current == bundled else 1 - _LIKELY
    other = _other_language(words, BUNDLED_LANGUAGES, current, least)
    return other or _bundled_language(text, words, bundled)


def other_language(text: str, known: Sequence[str]) -> str | None:
    """The language of a text, if it is clearly none of those `known`, the likeliest first."""
    return _other_language(_without_names(text[:_SAMPLE].split()), known, known[0], _SURE)


def text_language(text: str, default: str = "en") -> str:
    """The bundled model for a finished text: `default`, unless that is far from the likeliest."""
    detector, sample = _detector(BUNDLED_LANGUAGES), text[:_SAMPLE]
    best, confidence, _ = detector.detect(sample)
    if best == default or confidence <= _LIKELY:
        return default
    ranking = detector.rank(sample, len(BUNDLED_LANGUAGES))
    chance = sum(result.confidence for result in ranking if result.language == default)
    return best if confidence > _ODDS * chance else default


def corpus_language(text: str) -> str | None:
    """The language in which a corpus opens, or None if that is in doubt."""
    result = _detector(None).detect(text[:_SAMPLE])
    return (
        result.language if result.language != UNDETERMINED and result.confidence >= _SURE else None
    )


def is_identified(language: str) -> bool:
    """Whether `follow_language` could give it."""
    return language in BUNDLED_LANGUAGES or language in _identified()


def no_model_for(language: str) -> str:
    return f"There is no word model for {language_name(language)}."


def _bundled_language(text: str, words: str, current: str) -> str:
    """`words` are those of `text` that tell its language."""
    if len(words) < _FEWEST_LETTERS and words:
        return current
    if " " in words or words[:1].islower():
        return text_language(words, current)
    # A text's first word has a capital anyway, so only a word model can tell it from a name.
    first = (words or "".join(text[-_REACH:].split()[:-1][:1])).strip(_MARKS).lower()
    language, confidence, _ = _detector(BUNDLED_LANGUAGES).detect(first)
    if language == current or confidence < _SURE_OF_A_WORD:
        return current
    # In German, the capital of the word after it is no sign of a name either.
    if not (words or language == "de") or _OPENS_NAME.fullmatch(first):
        return current
    return language if _is_ordinary(first, language) else current


def _is_ordinary(word: str, language: str) -> bool:
    tables = _tables(language)
    number = tables.vocabulary.find(word)
    return (
        "'" in word or "’" in word or (number != UNKNOWN and tables.written(word, number) == word)
    )


@cache
def _tables(language: str) -> Tables:
    return Tables(BundledPath(bundled_path(language)))


def _other_language(text: str, known: Sequence[str], hint: str, least: float) -> str | None:
    detector = _detector(None)
    best, _, script = detector.detect(text, hint=hint)
    if best in known or best == UNDETERMINED:
        return None
    if script != "Latn":
        return best
    if len(text.split(None, _FEWEST_WORDS)) < _FEWEST_WORDS:
        return None
    ranking = detector.rank(text, _CLOSE_LANGUAGES, hint=hint)
    others = [result for result in ranking if result.language not in (*known, UNDETERMINED)]
    return best if sum(result.confidence for result in others) >= least else None


def _latest_words(text: str) -> str:
    """The words at the end of a text that tell its language."""
    finished = text[-_REACH:]
    # A word that is unfinished or misspelt can look like any language, unless it has accents.
    stem = finished.rstrip(ascii_letters)
    if not stem or stem[-1].isspace():
        finished = stem
    # The last sentence that is long enough to tell, so the language holds as a new one opens.
    later: list[str] = []
    for sentence in reversed(_SENTENCE_END.split(finished)):
        telling = _without_names(sentence.split())
        if telling.count(" ") + 1 >= _FEWEST_WORDS:
            return telling[-_TAIL:]
        later.insert(0, telling)
    return " ".join(later)[-_TAIL:]


def _without_names(words: list[str]) -> str:
    """A name is of any language. It has a capital, and is not a sentence's first word alone."""
    kept: list[str] = []
    is_in_name = False
    for place, word in enumerate(words):
        was_in_name, is_in_name = is_in_name, _has_capital(word.lstrip(_MARKS))
        if place == 0 and is_in_name:
            is_in_name = _goes_on(words[1:4])
        elif was_in_name and _PARTICLE.fullmatch(word):
            is_in_name = True
        if not is_in_name:
            kept.append(word)
    return " ".join(kept)


def _goes_on(words: list[str]) -> bool:
    """Whether the words after a capitalised one may continue a name."""
    for word in words:
        if not _PARTICLE.fullmatch(word):
            return _has_capital(word)
    return bool(words)


def _has_capital(word: str) -> bool:
    """Only in Latin script, where the bundled languages are written, and not in shouting."""
    return word[:1].isupper() and word[0] < "ɐ" and not word.isupper()


@cache
def _identified() -> frozenset[str]:
    return frozenset(_detector(None).languages)


@cache
def _detector(languages: tuple[str, ...] | None) -> Detector:
    return Detector(languages=languages)
