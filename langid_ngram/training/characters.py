"""The scanner's tables. They travel in the model, so answers do not depend on Python's Unicode."""

import unicodedata
from functools import cache
from html.entities import html5

import numpy as np
import regex

from langid_ngram.full.kernels import layout
from langid_ngram.full.kernels.markup.tags import entity_hash
from langid_ngram.training.scripts import SCRIPTS

# Marks that writers leave out at will (Hebrew points, Arabic vowels), and the Arabic stretcher.
_OPTIONAL = regex.compile(
    r"[\u0591-\u05c7\u0610-\u061a\u0640\u064b-\u0652\u0656-\u065f\u0670\u06d6-\u06ed]"
)
# The accents of ordinary words. Other inherited marks are decoration, such as strike-through.
_ACCENTS = (
    "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u0309\u030a\u030b\u030c\u030f\u0311\u0313"
    "\u0314\u031b\u0323\u0324\u0325\u0326\u0327\u0328\u032d\u032e\u0330\u0331\u0342"
    "\u0653\u0654\u0655\u3099\u309a"
)
# Tone letters, as in Lahu, Akha and Chinantec, belong to their word as accents do.
_TONES = "\u02c6\u02c7\u02c9\u02ca\u02cb\u02cd\u02ec\ua717\ua718\ua719\ua71a"
# Korean vowels and final consonants, which join the syllable before them in the same way.
_JAMO = "".join(map(chr, [*range(0x1161, 0x1176), *range(0x11A8, 0x11C3)]))
_SALTILLOS = "\ua78b\ua78c"  # Letters to Unicode, but most writers type an apostrophe instead.
_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Emoji_Presentation}]")
_EMOJI_LETTERS = "Ⓜ🅰🅱🅾🅿"
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}|\p{Cf}")
_STYLED = regex.compile(
    r"(?:LATIN LETTER SMALL CAPITAL|NEGATIVE (?:CIRCLED|SQUARED) LATIN CAPITAL LETTER) ([A-Z])"
)
_FULL_STOPS = ".!?…。।॥؟۔։።။។།"
_LINE_BREAKS = "\n\r\x0b\x0c\x85\u2028\u2029"
_SIGNS = "@#_<>&=\\/`{}$;|^" + _LINE_BREAKS
# What text faces are drawn with.
_STROKES = regex.compile(r"(?!\p{ASCII})[\p{Sk}\p{Sm}\p{So}・•‿⁀﹏゜゛༼༽]")
_LOOK_ALIKES = dict(zip("aceijopsxyăĕçÿæ", "асеіјорѕхуӑӗҫӳӕ", strict=True))  # Latin, Cyrillic.
# A scanner cannot afford to compose the common vowel signs of these scripts, so it splits them.
_SPLIT_SCRIPTS = range(0x0900, 0x1C00)


@cache
def alphabet_sections() -> dict[str, bytes]:
    everything = "".join(map(chr, range(layout.CHARACTERS)))
    scripts = _scripts(everything)
    units = np.arange(layout.CHARACTERS + layout.PLANES, dtype=np.uint32)
    units[:] = np.append(scripts + layout.LETTER, [layout.PUNCTUATION] * layout.PLANES)
    units[layout.CHARACTERS + 2 : layout.CHARACTERS + 4] = layout.LETTER + layout.HAN
    units[layout.CHARACTERS + 14] = layout.IGNORED  # Tags and variation selectors.
    units <<= layout.KIND_SHIFT
    expansions = []
    for found in regex.finditer(
        r"[^\p{Unified_Ideograph}\p{Hangul_Syllable_Type=LVT}]", everything
    ):
        code = found.start()
        standing_for = _units(found[0], scripts)
        if len(standing_for) > 1 or found[0] in _EMOJI_LETTERS:
            expansions.append([code, *standing_for, 0, 0][:4])
            standing_for = [layout.EXPANDING << layout.KIND_SHIFT | code]
        units[code] = standing_for[0] ^ code
    entities = {
        entity_hash(name[:-1].lower()): ord(text)
        for name, text in sorted(html5.items())  # A small letter sorts last, and so wins.
        if name.endswith(";") and len(text) == 1
    }
    return {
        "full.characters": units.astype("<u4").tobytes(),
        "full.expansions": np.array(expansions, "<u4").tobytes(),
        "full.compositions": np.array(sorted(_compositions()), "<u4").tobytes(),
        "full.entities": np.array(sorted(entities.items()), "<u4").tobytes(),
    }


def _scripts(everything: str) -> np.typing.NDArray[np.int64]:
    scripts = np.zeros(len(everything), np.int64)
    for number, script in enumerate(SCRIPTS):
        pattern = (
            r"[\p{Hani}\p{Hira}\p{Kana}〆]+" if script == "Hani" else rf"\p{{Script={script}}}+"
        )
        for run in regex.finditer(pattern, everything):
            scripts[run.start() : run.end()] = number
    return scripts


def _fold(char: str) -> str:
    """Compatibility forms, styles and case go; accents and ß stay, because they are evidence."""
    if styled := _STYLED.fullmatch(unicodedata.name(char, "")):
        return styled[1].lower()
    if char == "İ":
        return "i"
    if char in _SALTILLOS:
        return "'"
    folded = unicodedata.normalize("NFKC", char).lower().replace("ς", "σ")
    return unicodedata.normalize("NFD" if ord(char) in _SPLIT_SCRIPTS else "NFC", folded)


def _units(char: str, scripts: np.typing.NDArray[np.int64]) -> list[int]:
    category = unicodedata.category(char)
    if category in ("Cn", "Co", "Cs") and not _INVISIBLE.match(char):
        return [layout.PUNCTUATION << layout.KIND_SHIFT]
    folded = _fold(char)
    if category[0] not in "LM" and len(folded) > 1:  # ™ and ㎞ are not words.
        folded = char
    if char in "ªº" or (_EMOJI.match(char) and char not in _EMOJI_LETTERS):
        return [layout.PUNCTUATION << layout.KIND_SHIFT | layout.ORNAMENT]
    units = [_unit(part, scripts) for part in folded]
    if len(units) > 1:
        letters = [unit for unit in units if _kind(unit) >= layout.LETTER]
        return letters[:3] or [layout.IGNORED << layout.KIND_SHIFT]
    if char in _JAMO:  # Not the letters that fold to them, which are typed alone, as in "ㅠㅠ".
        return [layout.MARK << layout.KIND_SHIFT | ord(char)]
    if unicodedata.normalize("NFKC", char).istitle() and _kind(units[0]) >= layout.LETTER:
        units[0] = (units[0] | layout.CAPITAL) & ~(layout.CAPITAL << layout.SUSPECT_SHIFT)
    return units


def _kind(unit: int) -> int:
    return (unit & layout.KIND_MASK) >> layout.KIND_SHIFT


def _unit(char: str, scripts: np.typing.NDArray[np.int64]) -> int:
    category = unicodedata.category(char)
    script = int(scripts[ord(char)]) if ord(char) < len(scripts) else layout.HAN
    if char in _ACCENTS + _TONES:
        kind = layout.MARK
    elif (
        _INVISIBLE.match(char)
        or (category[0] in "LM" and _OPTIONAL.match(char))
        or (category[0] == "M" and script == layout.UNKNOWN_SCRIPT)
    ):
        kind = layout.IGNORED
    elif category[0] in "LM" and (script != layout.UNKNOWN_SCRIPT or category != "Lm"):
        kind = layout.LETTER + script
    elif category == "Nd":
        kind = layout.DIGIT
    elif char in _LINE_BREAKS:
        kind = layout.LINE_BREAK
    elif category in ("Zs", "Cc"):
        kind = layout.SPACE
    else:
        kind = layout.FULL_STOP if char in _FULL_STOPS else layout.PUNCTUATION
    return kind << layout.KIND_SHIFT | ord(char) | _flags(char)


def _flags(char: str) -> int:
    """The pairs worth a look for markup: ".c", ":D", "%s", "1a", "aB", "a1" and "a("."""
    shift = layout.SUSPECT_SHIFT
    if "a" <= char <= "z":
        return layout.ASCII_LETTER | (layout.CAPITAL | layout.DIGIT_OR_CALL) << shift
    if "0" <= char <= "9":
        return layout.DIGIT_OR_CALL | layout.ASCII_LETTER << shift
    if char == ".":
        return layout.ASCII_LETTER << shift
    if char in ":%":
        return (layout.ASCII_LETTER | layout.DIGIT_OR_CALL) << shift
    if char == "(":
        return layout.DIGIT_OR_CALL
    return layout.SIGN if char in _SIGNS or _STROKES.match(char) else 0


def _compositions() -> list[tuple[int, int, int, int]]:
    """What NFC makes of each letter and accent: one letter, and perhaps an accent left over."""
    records = [(ord("i"), 0x307, ord("i"), 0)]  # The lower case of İ.
    for latin, cyrillic in _LOOK_ALIKES.items():
        records.append((ord(latin), layout.CYRILLIC, ord(cyrillic), 0))
        records.append((ord(cyrillic), layout.LATIN, ord(latin), 0))
    for code in (*range(0x61, 0x700), *range(0x1E00, 0x2000), *range(0x3041, 0x3100)):
        if unicodedata.category(chr(code)) in ("Ll", "Lo"):
            for accent in _ACCENTS:
                pair = chr(code) + accent
                composed = unicodedata.normalize("NFC", pair)
                if composed != pair and len(composed) <= 2:
                    records.append((code, ord(accent), ord(composed[0]), ord(composed[1:] or "\0")))
    for code in (*range(0x1100, 0x1113), *range(0xAC00, 0xD7A4, 28)):
        pairs = ((ord(jamo), unicodedata.normalize("NFC", chr(code) + jamo)) for jamo in _JAMO)
        records += [
            (code, jamo, ord(composed), 0) for jamo, composed in pairs if len(composed) == 1
        ]
    return records
