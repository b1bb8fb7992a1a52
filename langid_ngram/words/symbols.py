"""What every word model has in common: the reserved words, the limits, the smoothings."""

from enum import StrEnum

RESERVED = ("<unk>", "<s>", "</s>")
UNKNOWN, START, END = range(len(RESERVED))
FIRST_WORD = len(RESERVED)

HIGHEST_ORDER = 5
LONGEST_WORD = 100  # Characters. Anything longer is the unknown word.
LOG_ZERO = -99.0  # How ARPA files spell log10(0).
IMPOSSIBLE = LOG_ZERO + 9  # A score so low has a LOG_ZERO in it.
SPELLING_STEP = 1 / 16  # Of log10, in `spelling costs`.
PEAK_BLOCK = 64  # A power of two. `peaks` has the best probability among each so many words.


def shares_section(order: int) -> str:
    return "shares" if order == 2 else f"shares {order}"


class Smoothing(StrEnum):
    KNESER_NEY = "kneser-ney"
    MAXIMUM_LIKELIHOOD = "mle"
    ADD_K = "add-k"
    KATZ = "katz"
    INTERPOLATION = "interpolation"
    GOOD_TURING_INTERPOLATION = "good-turing-interpolation"
