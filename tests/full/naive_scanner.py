"""Cut a text into words the slow, obvious way. It knows no markup."""

import re
import struct
from collections import Counter
from typing import NamedTuple

from langid_ngram.full.kernels import layout

ALPHABETS = (layout.LATIN, layout.CYRILLIC, layout.GREEK)


class Word(NamedTuple):
    start: int
    end: int
    form: str
    script: int
    weight: int
    opens_sentence: bool


def kind(unit):
    return (unit & layout.KIND_MASK) >> layout.KIND_SHIFT


def letter(unit):
    return chr(unit & layout.CODE_MASK)


def is_kana(unit):
    return "\u3041" <= letter(unit) <= "\u30ff"


def is_katakana(unit):
    return "\u30a1" <= letter(unit) <= "\u30ff"


def unstretched(typed):
    return re.sub(r"(.)\1\1+", r"\1", typed)


class Scanner:
    def __init__(self, sections, scripts):
        self.scripts = scripts
        self.characters = sections["full.characters"].cast("I")
        self.expansions = {
            chr(code): [unit for unit in units if unit]
            for code, *units in struct.iter_unpack("<4I", sections["full.expansions"])
        }
        self.compositions = {
            chr(base) + chr(mark): (chr(composed), chr(left) if left else "")
            for base, mark, composed, left in struct.iter_unpack(
                "<4I", sections["full.compositions"]
            )
        }

    def unit(self, char):
        code = ord(char)
        entry = code if code < layout.CHARACTERS else layout.CHARACTERS + (code >> 16)
        return self.characters[entry] ^ code & layout.CODE_MASK

    def visible_length(self, text):
        return sum(kind(self.unit(char)) not in (layout.IGNORED, layout.MARK) for char in text)

    def words(self, text):
        units = [*map(self.unit, text), 0]
        words, at, opens_sentence = [], 0, True
        name_parts, katakana, has_small_word = 0, 0, False
        while at < len(text):
            if kind(units[at]) < layout.EXPANDING:
                opens_sentence |= kind(units[at]) in (layout.LINE_BREAK, layout.FULL_STOP)
                at += 1
                continue
            start = at
            at, typed, script = self._read_word(units, start)
            form = unstretched(typed)
            stretched = form != typed
            form, script = self._unmixed(form, script)
            if len(form) > stretched:
                titled = units[start] & layout.CAPITAL and not units[start + 1] & layout.CAPITAL
                name_parts = name_parts + 1 if titled and not opens_sentence else 0
                has_small_word |= not units[start] & layout.CAPITAL
                weight = 1 if stretched or name_parts else 2
                if has_small_word and name_parts in (2, 3):
                    weight = 0
                if script == layout.HAN:
                    touches = words and words[-1].end == start and is_kana(units[words[-1].start])
                    passed = layout.IGNORED, layout.LETTER + layout.HAN
                    after = next(unit for unit in units[at:] if kind(unit) not in passed)
                    is_hanja = kind(after) == layout.LETTER + layout.HANGUL
                    weight = 1 if is_hanja or (touches and is_kana(units[start])) else 2
                    katakana = katakana + 1 if touches and is_katakana(units[start - 1]) else 1
                    weight *= katakana <= 3 or not is_katakana(units[start])
                words.append(Word(start, at, form, script, weight, opens_sentence))
                opens_sentence = False
        return words

    def _unmixed(self, form, script):
        scripts = {char: kind(self.unit(char)) - layout.LETTER for char in form}
        if len(set(scripts.values()) & set(ALPHABETS)) < 2:
            return form, script
        votes = Counter({layout.CYRILLIC: 1, layout.LATIN: 0, layout.GREEK: 0})
        for char in form:
            is_ambiguous = any(char + chr(other) in self.compositions for other in ALPHABETS)
            votes[scripts[char]] += 2 if is_ambiguous else 6
        script = max((layout.CYRILLIC, layout.LATIN, layout.GREEK), key=votes.get)
        return "".join(self.compositions.get(c + chr(script), c)[0] for c in form), script

    def _read_word(self, units, at):
        typed, script = "", None
        while kind(unit := units[at]) >= layout.IGNORED:
            if kind(unit) == layout.MARK and not typed:
                pass
            elif kind(unit) == layout.MARK:
                mark = letter(unit)
                base, mark = self.compositions.get(typed[-1] + mark, (typed[-1], mark))
                typed = typed[:-1] + base
                if script == layout.LATIN and mark != base and len(typed) < layout.LONGEST_WORD:
                    typed += mark
            elif kind(unit) != layout.IGNORED:
                parts = self.expansions[letter(unit)] if kind(unit) == layout.EXPANDING else [unit]
                is_emoji = kind(unit) == layout.EXPANDING and len(parts) == 1
                if is_emoji and not typed and kind(units[at + 1]) < layout.EXPANDING:
                    at += 1
                    continue
                own = kind(parts[0]) - layout.LETTER
                if typed and len(unstretched(typed)) >= self.scripts[script].longest_word:
                    break
                if typed and own != script and not (own in ALPHABETS and script in ALPHABETS):
                    break
                if script is None:
                    script = own
                room = layout.LONGEST_WORD - len(unstretched(typed))
                typed += "".join(map(letter, parts))[:room]
            at += 1
        return at, typed, script
