"""Japanese in romaji, and Chinese in pinyin."""

import re
import unicodedata
from functools import cache
from pathlib import Path

import cutlet  # type: ignore[import-untyped]
import pypinyin

from romanising.native import frequencies, sources_of
from romanising.rules import Rules, Spellings, likeliest, mixture

# Hepburn's other ways with long vowels and particles, and the spellings of a keyboard.
ROMAJI = Rules(r"""
    ^wo$  =:50 o:50
    ^wa$  =:93 ha:7
    (?<=.{5})(?<=chi|ban)ha$  wa:90 =:10
    ^nan$  =:45 nani:55
    ^e$  =:80 he:20
    (?<=..)(deshita|desu)$  =:25 \t\1:75
    ou  =:62 o:28 ō:7 oo:3
    uu  =:68 u:25 ū:7
    n'  n:70 =:20 nn:10
    n(?=[bp])  =:82 m:18
    cch  =:50 tch:50
    shi  =:95 si:5
    tsu  =:95 tu:5
    (?<![ct])chi  =:96 ti:4
    sh(?=[aou])  =:95 sy:5
    j(?=[aou])  =:93 jy:5 zy:2
""")
# The dictionary's first readings of these are stiff ones.
_READINGS = {"私": "watashi", "日本": "nihon", "明日": "ashita", "言う": "iu"}
_ROMAJI_WORD = re.compile("[a-z]+(?:'[a-z]+)?")
_NOT_JAPANESE = re.compile(r"[a-zA-Zａ-ｚＡ-Ｚ\d]+")
# Nouns in kanji or katakana, adjectives, and long words in hiragana.
_WHOLE_WORD = re.compile("[一-鿿]{2,}|[ァ-ー]{3,}|..+い|[ぁ-ん]{3,}[^っ]")
_LISTS = ("opensubtitles", "wordfreq")
_LISTED_SHARE = 0.2

_BY_WORD, _BY_SYLLABLE, _WITH_TONES = 0.45, 0.55, 0.12


def japanese_words(folder: Path, most: int) -> Spellings:
    """Words in Hepburn. Lists cut the endings off verbs, so only their whole words are taken."""
    reader = cutlet.Cutlet(use_foreign_spelling=False)
    reader.use_he = False
    reader.exceptions.update(_READINGS)

    def words(text: str) -> list[str]:
        lines = _NOT_JAPANESE.sub(" ", text).splitlines()
        return _ROMAJI_WORD.findall(" ".join(map(reader.romaji, lines)).lower())

    def whole_words(entry: str) -> list[str]:
        return words(entry) if _WHOLE_WORD.fullmatch(entry) else []

    sources = sources_of(folder, "ja")
    running = frequencies([one for one in sources if one.kind == "text"], most, words)
    listed = frequencies([one for one in sources if one.name in _LISTS], most, whole_words)
    return likeliest(mixture([(running, 1 - _LISTED_SHARE), (listed, _LISTED_SHARE)]), most)


def chinese_words(folder: Path, most: int) -> Spellings:
    """Only lists part Chinese into words."""
    return frequencies([one for one in sources_of(folder, "zh") if one.kind == "counts"], most)


def spell_pinyin(word: str, most: int) -> Spellings:
    toned = pypinyin.lazy_pinyin(word, pypinyin.Style.TONE, errors="ignore")
    plain = list(map(_toneless, toned))
    return mixture(
        ({joint.join(syllables): share}, weight)
        for joint, share in [("", _BY_WORD), ("\t", _BY_SYLLABLE)]
        for syllables, weight in [(plain, 1 - _WITH_TONES), (toned, _WITH_TONES)]
    )


@cache
def _toneless(syllable: str) -> str:
    """As typed on a keyboard, where ü is v."""
    letters = unicodedata.normalize("NFD", syllable).replace("u\u0308", "v")
    return "".join(filter(str.isalpha, letters))
