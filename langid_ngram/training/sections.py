"""Put a full model's parts into the sections that full/kernels/layout.py describes."""

import struct
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from langid_ngram.errors import InputError
from langid_ngram.full.kernels import layout
from langid_ngram.full.kernels.engine import Engine, read_varieties
from langid_ngram.full.results import NO_VARIETY, Variety
from langid_ngram.full.tuning import DEFAULT_FIT, TUNING
from langid_ngram.training.arrays import Array
from langid_ngram.training.characters import alphabet_sections
from langid_ngram.training.scripts import SCRIPTS, longest_word

Sections = dict[str, bytes | memoryview]

# In nats: what a word earns every language of its script. Latin words turn up in all languages'
# texts, so they earn least; a Han character is only part of a word.
_PRESENCE = {layout.UNKNOWN_SCRIPT: 12, layout.LATIN: 6, layout.HAN: 0}
_OTHER_PRESENCE = 13
_MINOR_BUCKET_BYTES = 4
_MOST_VARIETIES = 1900  # Unknown scripts and the kinds of noise have classes too.

# As the structure of the same name in layout.pxd.
PROFILE = np.dtype(
    [
        ("first_bucket", "<u4"),
        ("bucket_count", "<u4"),
        ("loans", [("donor", "<u2"), ("discount", "<i2")], (layout.DONORS,)),
        ("rarity", "<i2"),
        ("usual_gain", "<i2"),
        ("usual_coverage", "<i2"),
        ("standing", "<i2"),
    ]
)


class Class(NamedTuple):
    script: int
    variety: Variety
    prior: int  # In tenths of a nat.
    is_major: bool = True
    running_words: int = 0
    distinct_words: int = 0


class Encoding(NamedTuple):
    """As the structure of the same name in layout.pxd."""

    class_bits: int = 11
    gain_step: int = 5
    latin_word_buckets: int = 0
    latin_ngram_buckets: int = 0

    @classmethod
    def of(cls, sections: Mapping[str, bytes | memoryview]) -> "Encoding":
        return cls(*struct.unpack("<4i", sections["full.encoding"]))

    def section(self) -> bytes:
        return struct.pack("<4i", *self)


class Settings(NamedTuple):
    """As the structure of the same name in layout.pxd. These serve where there is too little text
    to fit others."""

    temperature: float = 1.2
    temperature_growth: float = 0.45
    fit_bias: float = DEFAULT_FIT[0]
    fit_gain: float = DEFAULT_FIT[1]
    fit_coverage: float = DEFAULT_FIT[2]

    def section(self) -> bytes:
        return struct.pack("<5f", *self)


UNKNOWN_SCRIPT_CLASS = Class(layout.UNKNOWN_SCRIPT, NO_VARIETY, 0)


def empty_sections() -> Sections:
    """A model that can scan text, but knows no language."""
    buckets, rows = bytes(layout.BUCKET_BYTES), bytes(layout.ROW_PADDING)
    return {
        **class_sections([UNKNOWN_SCRIPT_CLASS]),
        **profile_sections(np.zeros(1, PROFILE), [b""]),
        "full.settings": Settings().section(),
        "full.encoding": Encoding().section(),
        **alphabet_sections(),
        "full.telling": b"",
        "full.words": buckets,
        "full.word-rows": rows,
        "full.ngrams": buckets,
        "full.ngram-rows": rows,
    }


def engine_for(sections: Sections, candidates: Mapping[Variety, str] | None = None) -> Engine:
    return Engine({name: memoryview(section) for name, section in sections.items()}, candidates)


def class_sections(classes: Sequence[Class]) -> Sections:
    """The classes must be in order of script, and each script's major ones first."""
    named = sum(class_.variety != NO_VARIETY for class_ in classes)
    if named > _MOST_VARIETIES or len(classes) > layout.NO_CLASS:
        raise InputError(f"a model holds at most {_MOST_VARIETIES:,} languages: leave some out")
    scripts = [class_.script for class_ in classes]
    table = np.zeros((layout.SCRIPTS, 6), "<i4")
    table[:, 1] = np.bincount(scripts, minlength=layout.SCRIPTS)
    table[:, 0] = np.cumsum(table[:, 1]) - table[:, 1]
    table[:, 4] = np.bincount(scripts, [class_.is_major for class_ in classes], layout.SCRIPTS)
    for script, row in enumerate(table):
        row[2] = longest_word(script) if script < len(SCRIPTS) else layout.LONGEST_WORD
        row[3] = _PRESENCE.get(script, _OTHER_PRESENCE) * layout.PER_NAT
        # A script with one language is never looked up, so its words earn their gain here.
        row[3] += TUNING["spelled_cap"] * (row[1] == 1)
    amounts = [(class_.running_words, class_.distinct_words) for class_ in classes]
    return {
        "full.varieties": "".join(" ".join(class_.variety) + "\n" for class_ in classes).encode(),
        "full.priors": np.array([class_.prior for class_ in classes], "<i4").tobytes(),
        "full.amounts": np.array(amounts, "<i8").tobytes(),
        "full.scripts": table.tobytes(),
    }


def read_classes(sections: Sections) -> list[Class]:
    """The inverse of `class_sections`. A model of format 1 does not know its amounts."""
    varieties = read_varieties({"full.varieties": memoryview(sections["full.varieties"])})
    priors = np.frombuffer(sections["full.priors"], "<i4").tolist()
    amounts = np.frombuffer(sections.get("full.amounts", bytes(16 * len(priors))), "<i8")
    return [
        Class(script, varieties[n], priors[n], n < first + majors, *amounts[2 * n :][:2].tolist())
        for script, (first, count, _, _, majors, _) in enumerate(script_table(sections).tolist())
        for n in range(first, first + count)
    ]


def profile_sections(profiles: Array, minor_tables: Sequence[bytes]) -> Sections:
    """With each class's own table of n-grams, which for a major class is empty."""
    profiles = profiles.copy()
    sizes = np.array([len(table) // _MINOR_BUCKET_BYTES for table in minor_tables])
    profiles["bucket_count"], profiles["first_bucket"] = sizes, np.cumsum(sizes) - sizes
    return {
        "full.profiles": profiles.tobytes(),
        "full.minor-ngrams": b"".join([*minor_tables, bytes(_MINOR_BUCKET_BYTES)]),
    }


def read_profiles(sections: Sections) -> Array:
    return np.frombuffer(sections["full.profiles"], PROFILE).copy()


def script_table(sections: Mapping[str, bytes | memoryview]) -> Array:
    """For each script: its first class, its number of classes, and the rest of its `Script`."""
    return np.frombuffer(sections["full.scripts"], "<i4").reshape(layout.SCRIPTS, -1)
