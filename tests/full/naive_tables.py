"""Read a model's tables the slow, obvious way. Log probabilities are in tenths of a nat."""

import struct
from collections import Counter, namedtuple

from langid_ngram.full.kernels import layout

BITS = 2**64 - 1
LEAST_SPELLING = -12_000

Encoding = namedtuple("Encoding", "class_bits gain_step latin_word_buckets latin_ngram_buckets")
Settings = namedtuple("Settings", "temperature temperature_growth fit_bias fit_gain fit_coverage")
Profile = namedtuple(
    "Profile",
    "first_bucket bucket_count donor discount other_donor other_discount"
    " rarity usual_gain usual_coverage standing",
)
Script = namedtuple("Script", "classes majors longest_word presence first_column")
# `pairs` are (class, gain), best first. A gain of 0 stands for the log probability `floor`.
Row = namedtuple("Row", "pairs floor")


def key(script, letters):
    state = script + 1 << 40
    for char in letters:
        state = (state << 7 | state >> 57) & BITS ^ ord(char) * 0x9E3779B97F4A7C15 & BITS
    return (state ^ state >> 32) * 0xD6E8FEB86659FD93 & BITS


def ngram_keys(word):
    edged = f" {word.form} "
    return [
        key(word.script, reversed(edged[start:end]))
        for end in range(2, len(edged) + 1)
        for start in range(max(end - layout.ORDER, 0), end)
    ]


def bucket(table, size, wanted):
    start = size * ((wanted >> 32) * (len(table) // size) >> 32)
    return table[start : start + size]


class Tables:
    def __init__(self, sections):
        self.sections = sections
        self.encoding = Encoding(*struct.unpack("<4i", sections["full.encoding"]))
        self.settings = Settings(*struct.unpack("<5f", sections["full.settings"]))
        self.priors = list(sections["full.priors"].cast("i"))
        profiles = struct.iter_unpack("<2IHhHh4h", sections["full.profiles"])
        self.profiles = [Profile(*fields) for fields in profiles]
        scripts = struct.iter_unpack("<6i", sections["full.scripts"])
        self.scripts = [
            Script(range(first, first + count), range(first, first + majors), *rest, column)
            for first, count, *rest, majors, column in scripts
        ]
        self.script_of = [n for n, script in enumerate(self.scripts) for _ in script.classes]
        self.minors = {n for script in self.scripts for n in script.classes[len(script.majors) :]}

    def word_row(self, word):
        """None for a word that is not listed."""
        bits, step, latin_buckets, _ = self.encoding
        row = self._row("word", latin_buckets, word.script, key(word.script, word.form))
        if not row:
            return None
        packed = row[2 : 2 + 2 * row[0]].cast("H")
        pairs = [(pair % 2**bits, (pair >> bits) * step) for pair in packed]
        return Row(pairs, -(row[1] * layout.PER_NAT // layout.COSTS_PER_NAT) - pairs[0][1])

    def spell(self, word, classes):
        """The word's log probability by each of these classes of its script."""
        keys, majors = ngram_keys(word), Counter()
        if not self.minors.issuperset(classes):
            for each in keys:
                majors.update(self._major_weights(word.script, each))
        sums = {
            n: sum(self._minor_weight(n, each) for each in keys) if n in self.minors else majors[n]
            for n in classes
        }
        unseen = (len(word.form) + 1) * layout.UNSEEN_LETTER
        return {class_: max(score - unseen, LEAST_SPELLING) for class_, score in sums.items()}

    def _major_weights(self, number, wanted):
        row = self._row("ngram", self.encoding.latin_ngram_buckets, number, wanted)
        script = self.scripts[number]
        if not row or (row[0] == layout.DENSE and row[1] != number):
            return {}
        if row[0] == layout.DENSE:
            return {n: row[2 + place] - layout.DENSE_BIAS for place, n in enumerate(script.majors)}
        pairs = struct.iter_unpack("Bb", row[2 : 2 + 2 * row[0]])
        return {script.majors[0] + column - script.first_column: w for column, w in pairs}

    def _minor_weight(self, class_, wanted):
        first, count, *_ = self.profiles[class_]
        table = self.sections["full.minor-ngrams"][4 * first : 4 * (first + max(count, 1))]
        slots = struct.iter_unpack("Bb", bucket(table, 4, wanted))
        return sum(weight for fingerprint, weight in slots if fingerprint == wanted >> 24 & 0xFF)

    def _row(self, name, latin_buckets, script, wanted):
        table, border = self.sections[f"full.{name}s"], latin_buckets * layout.BUCKET_BYTES
        table = table[:border] if border and script == layout.LATIN else table[border:]
        found = bucket(table, layout.BUCKET_BYTES, wanted)
        fingerprints, fingerprint = list(found[:24].cast("H")), wanted >> 16 & 0xFFFF or 1
        if fingerprint not in fingerprints:
            return None
        number = found[24 + 3 * fingerprints.index(fingerprint) :][:3]
        return self.sections[f"full.{name}-rows"][2 * int.from_bytes(number, "little") :]
