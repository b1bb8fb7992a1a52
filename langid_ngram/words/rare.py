"""Words too rare for a bundled vocabulary, which are kept only so that they are not mended.

The `rare words` section is a Bloom filter, lowest bit first. It holds one in 100 other words too.
"""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from zlib import crc32

_BITS_PER_WORD = 12
_HASHES = 8


class Standing(StrEnum):
    SOUND = "+"  # It lacks only a place in the vocabulary.
    PLAUSIBLE = "~"  # Edited text has it, or another form of it.
    LISTED = "?"  # A frequency list has it, and those hold misspellings too.


def rare_section(words: Mapping[str, Standing]) -> bytes:
    bits = bytearray(len(words) * _BITS_PER_WORD // 8)
    for word, standing in words.items():
        for place in _places(word, standing, 8 * len(bits)):
            bits[place >> 3] |= 1 << (place & 7)
    return bytes(bits)


def standing_of(word: str, section: bytes | memoryview) -> Standing | None:
    for standing in Standing if section else ():
        places = _places(word, standing, 8 * len(section))
        if all(section[place >> 3] >> (place & 7) & 1 for place in places):
            return standing
    return None


def _places(word: str, standing: Standing, size: int) -> Iterator[int]:
    """Kirsch and Mitzenmacher's double hashing."""
    key = (standing + word).encode("utf-8", "replace")
    first, step = crc32(key), crc32(key[::-1])
    return ((first + number * step) % size for number in range(_HASHES))
