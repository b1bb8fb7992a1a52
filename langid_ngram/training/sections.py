"""Put a full model's parts into the sections that full/kernels/layout.py describes."""

import struct
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from langid_ngram.errors import InputError
from langid_ngram.full.kernels import layout
from langid_ngram.full.kernels.engine import Engine
from langid_ngram.full.results import NO_VARIETY, Variety
from langid_ngram.training.arrays import Array
from langid_ngram.training.characters import alphabet_sections
from langid_ngram.training.scripts import SCRIPTS, longest_word

Sections = dict[str, bytes | memoryview]

# In nats: what a word earns every language of its script. Latin words turn up in all languages'
# texts, so they earn least; a Han character is only part of a word.
_PRESENCE = {layout.UNKNOWN_SCRIPT: 12, layout.LATIN: 6, layout.HAN: 0}
_OTHER_PRESENCE = 13
_SPELLED_CAP = 8
_MOST_VARIETIES = layout.NO_CLASS - 3  # Unknown scripts and two kinds of mashing have classes too.


class Class(NamedTuple):
    script: int
    variety: Variety
    prior: int  # In tenths of a nat.


UNKNOWN_SCRIPT_CLASS = Class(layout.UNKNOWN_SCRIPT, NO_VARIETY, 0)


def empty_sections() -> Sections:
    """A model that can scan text, but knows no language."""
    buckets, rows = bytes(layout.BUCKET_BYTES), bytes(layout.ROW_PADDING)
    return {
        **class_sections([UNKNOWN_SCRIPT_CLASS]),
        "full.settings": settings_section(),
        **alphabet_sections(),
        "full.telling": b"",
        "full.words": buckets,
        "full.word-rows": rows,
        "full.ngrams": buckets,
        "full.ngram-rows": rows,
    }


def engine_for(sections: Sections, candidates: Collection[Variety] | None = None) -> Engine:
    return Engine({name: memoryview(section) for name, section in sections.items()}, candidates)


def class_sections(classes: Sequence[Class]) -> Sections:
    """The classes must be in order of script."""
    if sum(class_.variety != NO_VARIETY for class_ in classes) > _MOST_VARIETIES:
        raise InputError(f"a model holds at most {_MOST_VARIETIES} languages: leave some out")
    table = np.zeros((layout.SCRIPTS, 4), "<i4")
    table[:, 1] = np.bincount([class_.script for class_ in classes], minlength=layout.SCRIPTS)
    table[:, 0] = np.cumsum(table[:, 1]) - table[:, 1]
    for script, row in enumerate(table):
        row[2] = longest_word(script) if script < len(SCRIPTS) else layout.LONGEST_WORD
        # A script with one language is never looked up, so its words earn their gain here.
        nats = _PRESENCE.get(script, _OTHER_PRESENCE) + _SPELLED_CAP * (row[1] == 1)
        row[3] = nats * layout.PER_NAT
    return {
        "full.varieties": "".join(" ".join(class_.variety) + "\n" for class_ in classes).encode(),
        "full.priors": np.array([class_.prior for class_ in classes], "<i4").tobytes(),
        "full.scripts": table.tobytes(),
    }


def script_table(sections: Mapping[str, bytes | memoryview]) -> Array:
    """For each script: its first class, its number of classes, and the rest of its `Script`."""
    return np.frombuffer(sections["full.scripts"], "<i4").reshape(layout.SCRIPTS, -1)


def settings_section(temperature: float = 1.2, growth: float = 0.45) -> bytes:
    tenths = layout.PER_NAT
    weighted = layout.PER_NAT * layout.FULL_WEIGHT
    settings = {
        "spelled_cap": _SPELLED_CAP * tenths,
        "spelled_trust": 11,  # Spelling exaggerates: its differences count for 11/16.
        "non_candidate_reach": 8 * tenths,
        "non_candidate_handicap": 8 * tenths,
        "non_candidate_word_handicap": 1 * tenths,
        "switch_cost": 16 * weighted,
        "sentence_switch_cost": 10 * weighted,
    }
    return struct.pack("<7i2f", *settings.values(), temperature, growth)
