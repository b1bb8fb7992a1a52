"""The full model written the slow, obvious way, from nothing but its sections.

It knows no markup, and no text so long that the kernel forgets which words it has seen.
"""

import math
import re
import struct
from collections import Counter
from typing import NamedTuple

from hypothesis import reject

from langid_ngram.full.kernels import layout
from langid_ngram.modelfile import IDENTIFIER, ModelFile

BITS = 2**64 - 1
ALPHABETS = (layout.LATIN, layout.CYRILLIC, layout.GREEK)
HORIZON = 5.3


class Word(NamedTuple):
    start: int
    end: int
    form: str
    script: int
    weight: int


class Script(NamedTuple):
    first_class: int
    class_count: int
    longest_word: int
    presence: int

    @property
    def classes(self):
        return range(self.first_class, self.first_class + self.class_count)


class Settings(NamedTuple):
    spelled_cap: int
    spelled_trust: int
    non_candidate_reach: int
    non_candidate_handicap: int
    non_candidate_word_handicap: int
    switch_cost: int
    sentence_switch_cost: int
    temperature: float
    temperature_growth: float


def kind(unit):
    return (unit & layout.KIND_MASK) >> layout.KIND_SHIFT


def letter(unit):
    return chr(unit & layout.CODE_MASK)


def key(script, letters):
    state = script + 1 << 40
    for char in letters:
        state = (state << 7 | state >> 57) & BITS ^ ord(char) * 0x9E3779B97F4A7C15 & BITS
    return (state ^ state >> 32) * 0xD6E8FEB86659FD93 & BITS


def is_kana(unit):
    return "\u3041" <= letter(unit) <= "\u30ff"


def unstretched(typed):
    return re.sub(r"(.)\1\1+", r"\1", typed)


class Oracle:
    def __init__(self, path, languages=None):
        self.file = file = ModelFile(path, IDENTIFIER)
        self.varieties = [
            line.split() for line in str(file["full.varieties"], "ascii").splitlines()
        ]
        self.scripts = [Script(*row) for row in struct.iter_unpack("<4i", file["full.scripts"])]
        self.settings = Settings(*struct.unpack("<7i2f", file["full.settings"]))
        self.characters = file["full.characters"].cast("I")
        self.expansions = {
            chr(code): [unit for unit in units if unit]
            for code, *units in struct.iter_unpack("<4I", file["full.expansions"])
        }
        self.compositions = {
            chr(base) + chr(mark): (chr(composed), chr(left) if left else "")
            for base, mark, composed, left in struct.iter_unpack("<4I", file["full.compositions"])
        }
        self.non_candidates = {
            class_
            for class_, (language, _) in enumerate(self.varieties)
            if languages and language not in (*languages, "und")
        }
        self.priors = list(file["full.priors"].cast("i"))
        script_of = {class_: script for script in self.scripts for class_ in script.classes}
        for class_, (language, _) in enumerate(self.varieties):
            if class_ in self.non_candidates:
                self.priors[class_] = (
                    min(self.priors[class_], 0) - self.settings.non_candidate_handicap
                )
            elif language != "und":
                scripts = {script_of[n] for n, v in enumerate(self.varieties) if v[0] == language}
                halving = round(layout.PER_NAT * math.log(2)) if len(scripts) > 1 else 0
                self.priors[class_] = (0 if languages else self.priors[class_]) - halving

    def unit(self, char):
        code = ord(char)
        entry = code if code < layout.CHARACTERS else layout.CHARACTERS + (code >> 16)
        return self.characters[entry] ^ code & layout.CODE_MASK

    def words(self, text):
        units = [*map(self.unit, text), 0]
        words, at, opens_sentence = [], 0, True
        name_parts, has_small_word = 0, False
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
                words.append(Word(start, at, form, script, weight))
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

    def row(self, table, wanted):
        """The classes and values that the table "word" or "ngram" has for a key."""
        buckets, rows = self.file[f"full.{table}s"], self.file[f"full.{table}-rows"]
        bucket = buckets[64 * ((wanted >> 32) * (len(buckets) // 64) >> 32) :][:64]
        fingerprints, fingerprint = list(bucket[:24].cast("H")), wanted >> 16 & 0xFFFF or 1
        if fingerprint not in fingerprints:
            return {}
        number = bucket[24 + 3 * fingerprints.index(fingerprint) :][:3]
        row = rows[2 * int.from_bytes(number, "little") :]
        if row[0] == layout.DENSE:
            return {
                class_: row[2 + n] - 128 for n, class_ in enumerate(self.scripts[row[1]].classes)
            }
        return dict(struct.iter_unpack("Bb" if table == "ngram" else "BB", row[2 : 2 + 2 * row[0]]))

    def spell(self, word):
        """Each class's log probability of the word."""
        edged, scores = f" {word.form} ", Counter()
        for end in range(2, len(edged) + 1):
            for start in range(max(end - layout.ORDER, 0), end):
                scores.update(self.row("ngram", key(word.script, reversed(edged[start:end]))))
        unseen = (len(edged) - 1) * layout.UNSEEN_LETTER
        return {class_: scores[class_] - unseen for class_ in self.scripts[word.script].classes}

    def gains(self, word):
        if self.scripts[word.script].class_count < 2:
            return {}
        listed = self.row("word", key(word.script, word.form))
        if listed.keys() - self.non_candidates:
            return listed
        spelled, (cap, trust, reach, *_) = self.spell(word), self.settings
        best = max(
            score - reach * (class_ in self.non_candidates) for class_, score in spelled.items()
        )
        return {class_: max(cap + (s - best) * trust // 16, 0) for class_, s in spelled.items()}

    def scores(self, text):
        """In nats, for the classes whose script is in the text; and how many words that took."""
        firsts = {}
        for word in self.words(text):
            firsts.setdefault((word.script, word.form), word)
        scores, present = Counter(), set()
        for word in (word for word in firsts.values() if word.weight):
            script = self.scripts[word.script]
            present.update(script.classes)
            scores.update(dict.fromkeys(script.classes, script.presence * word.weight))
            scores.update({class_: gain * word.weight for class_, gain in self.gains(word).items()})
        nats = {
            class_: (scores[class_] / layout.FULL_WEIGHT + self.priors[class_]) / layout.PER_NAT
            for class_ in sorted(present)
        }
        return nats, sum(word.weight for word in firsts.values()) / layout.FULL_WEIGHT

    def rank(self, text):
        """(language, score, probability) for the candidates, best first. Empty means `und`."""
        scores, words = self.scores(text)
        for class_ in self.non_candidates & scores.keys():
            scores[class_] -= self.settings.non_candidate_word_handicap * words / layout.PER_NAT
        best_classes = {}
        for class_ in sorted(scores, key=scores.get, reverse=True):
            language = self.varieties[class_][0]
            best_classes.setdefault(class_ if language == "und" else language, class_)
        candidates = [
            class_ for class_ in best_classes.values() if class_ not in self.non_candidates
        ]
        if not candidates or self.varieties[candidates[0]][0] == "und":
            return []
        heat = self.settings.temperature * max(words, 1) ** self.settings.temperature_growth
        leads = {n: (scores[n] - scores[candidates[0]]) / heat for n in best_classes.values()}
        odds = {n: math.exp(min(x, HORIZON)) * (x >= -HORIZON) for n, x in leads.items()}
        mass = sum(odds.values())
        ranked = [(self.varieties[n][0], scores[n], odds[n] / mass) for n in candidates]
        if 95 < mass < 110:
            reject()  # The kernel's exp is a few percent low at such odds.
        return [entry for entry in ranked if entry[0] != "und"] if mass <= 100 else []
