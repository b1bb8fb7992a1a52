"""Read a model of format 1 as one of format 2. Its large tables serve as they are."""

from __future__ import annotations

import struct

from langid_ngram.full.kernels.layout import PER_NAT
from langid_ngram.full.tuning import DEFAULT_FIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

_OLD_SCRIPT = struct.Struct("<4i")
_OLD_CONSTANTS = 28  # The bytes of `settings` that full/tuning.py has replaced.
_PROFILE_BYTES = 24
_HALF = round(0.693 * PER_NAT)


def from_format_1(sections: Mapping[str, memoryview]) -> dict[str, memoryview]:
    """Raises KeyError or ValueError if the sections are damaged."""
    languages = [line.split(b" ")[0] for line in bytes(sections["full.varieties"]).splitlines()]
    try:
        scripts = list(_OLD_SCRIPT.iter_unpack(sections["full.scripts"]))
        priors = list(struct.unpack(f"<{len(languages)}i", sections["full.priors"]))
        # A language in two scripts is no more likely than another, so each has half its chances.
        for first, count, *_ in scripts:
            elsewhere = {*languages[:first], *languages[first + count :]} - {b"und"}
            for class_ in range(len(languages))[first : first + count]:
                priors[class_] -= _HALF * (languages[class_] in elsewhere)
        changed = {
            # Every class is a major one, and rows of n-gram weights call it by its own number.
            "full.scripts": b"".join(struct.pack("<6i", *row, row[1], row[0]) for row in scripts),
            "full.priors": struct.pack(f"<{len(priors)}i", *priors),
            "full.settings": bytes(sections["full.settings"][_OLD_CONSTANTS:])
            + struct.pack("<3f", *DEFAULT_FIT),
            "full.encoding": struct.pack("<4i", 8, 1, 0, 0),
            "full.profiles": bytes(_PROFILE_BYTES * len(languages)),
            "full.minor-ngrams": bytes(4),
        }
    except struct.error as error:
        raise ValueError("a section has the wrong size") from error
    return {**sections, **{name: memoryview(section) for name, section in changed.items()}}
