"""Letter counts, as a model file keeps them. Smoothing comes later, so δ stays an option.

letters         the default candidates' codes, ASCII, separated by commas
letters/<code>  702 little-endian doubles: n_a … n_z, then n_aa, n_ab … n_zz
"""

import os
import struct
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from langid_ngram.letters.folding import ALPHABET
from langid_ngram.modelfile import DATA_FOLDER, IDENTIFIER, BundledPath, ModelFile

BUNDLED_PATH = BundledPath(os.path.join(DATA_FOLDER, "letters.model"))
PAIRS = tuple(first + second for first in ALPHABET for second in ALPHABET)

_DEFAULTS = "letters"
_PREFIX = "letters/"
_COUNTS = struct.Struct(f"<{len(ALPHABET) + len(PAIRS)}d")


class Counts(NamedTuple):
    letters: Sequence[float]  # In the order of ALPHABET.
    pairs: Sequence[float]  # In the order of PAIRS.


class LetterCounts:
    """The letter sections of a model file, by default the bundled one."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.file = ModelFile(BUNDLED_PATH if path is None else path, IDENTIFIER)
        names = [name for name in self.file.sections() if name.startswith(_PREFIX)]
        self.languages = tuple(sorted(name.removeprefix(_PREFIX) for name in names))
        defaults = str(self.file[_DEFAULTS], "latin-1").split(",") if names else []
        self.default_candidates = tuple(code for code in self.languages if code in defaults)

    def __getitem__(self, language: str) -> Counts:
        section = self.file[_PREFIX + language]
        values = _COUNTS.unpack(section) if len(section) == _COUNTS.size else ()
        if not values or min(values) < 0 or not sum(values) < 2**64:
            raise self.file.damaged(f"its letter counts for {language} are not counts")
        return Counts(values[: len(ALPHABET)], values[len(ALPHABET) :])


def pack_counts(counts: Mapping[str, Counts], defaults: Sequence[str]) -> dict[str, bytes]:
    sections = {_DEFAULTS: ",".join(sorted(defaults)).encode()}
    for language, (letters, pairs) in sorted(counts.items()):
        sections[_PREFIX + language] = _COUNTS.pack(*letters, *pairs)
    return sections
