"""Write each romanised language's list into a training folder."""

from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import wordfreq
from count_lists import write_counts

from romanising.alphabets import STYLES, spell_alphabet
from romanising.arabizi import arabic_regions
from romanising.chat import CHAT
from romanising.counting import counts_table, spread, without_english
from romanising.east_asian import ROMAJI, chinese_words, japanese_words, spell_pinyin
from romanising.learned import LearnedSpeller, attested_first, read_attested, teaching_pairs
from romanising.native import frequencies, sources_of
from romanising.nepali import spell_nepali, with_everyday_words
from romanising.rules import Speller, Spellings, likeliest, mixture

LANGUAGES = ["ar", "ja", "ne", "zh", *STYLES, *CHAT]
_MOST_WORDS = 40_000
_ATTESTED_SHARE = 0.1
# Rarer words in a language's list are as likely to be names, or words of other languages.
_RAREST_FOREIGN_WORD = 5e-7


def write_romanised_lists(corpora: Path, folder: Path) -> None:
    """The folder must already hold the languages' sources in their own scripts."""
    with ProcessPoolExecutor(2) as pool:
        tables = pool.map(partial(romanised_table, corpora, folder), LANGUAGES)
        for language, table in zip(LANGUAGES, tables, strict=True):
            write_counts(folder / f"{language}-Latn", "romanised", table)


def romanised_table(corpora: Path, folder: Path, language: str) -> list[tuple[str, int]]:
    # Romaji and pinyin respell their loans, so they match English only by chance.
    if language == "ja":
        return counts_table(spread(japanese_words(folder, _MOST_WORDS), ROMAJI.spell))
    if language == "zh":
        return counts_table(spread(chinese_words(folder, _MOST_WORDS), spell_pinyin))
    if language == "ar":
        regions = arabic_regions(corpora, folder, _common_words("fr") | _common_words("en"))
        shares = mixture((spread(words, speller), 1) for words, speller in regions)
    else:
        words = frequencies(sources_of(folder, language), _MOST_WORDS)
        shares = spread(*_words_and_speller(corpora, language, words)) if words else {}
    return counts_table(without_english(shares, _common_words("en")))


def _words_and_speller(corpora: Path, language: str, words: Spellings) -> tuple[Spellings, Speller]:
    if language in STYLES:
        return words, partial(spell_alphabet, language)
    attested = read_attested(corpora, language)
    if language == "ne":
        return with_everyday_words(words), attested_first(attested, spell_nepali)
    learned = LearnedSpeller(teaching_pairs(attested, words, _common_words("en")))
    # The attested words reach where a language's other sources are thin.
    listed = likeliest({word: sum(seen.values()) for word, seen in attested.items()}, _MOST_WORDS)
    words = mixture([(words, 1 - _ATTESTED_SHARE), (listed, _ATTESTED_SHARE)])
    return words, CHAT[language].after(attested_first(attested, learned.spell))


@cache
def _common_words(language: str) -> dict[str, float]:
    listed = wordfreq.get_frequency_dict(language)
    return {word: share for word, share in listed.items() if share >= _RAREST_FOREIGN_WORD}
