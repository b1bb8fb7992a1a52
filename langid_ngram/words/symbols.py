"""What every word model has in common: the reserved words, the limits, the smoothings."""

from enum import StrEnum

RESERVED = ("<unk>", "<s>", "</s>")
UNKNOWN, START, END = range(len(RESERVED))
FIRST_WORD = len(RESERVED)

HIGHEST_ORDER = 5
LONGEST_WORD = 100  # Characters. Anything longer is the unknown word.
LOG_ZERO = -99.0  # How ARPA files spell log10(0).
PEAK_BLOCK = 64  # A power of two. `peaks` has the best probability among each so many words.


class Smoothing(StrEnum):
    KNESER_NEY = "kneser-ney"
    MAXIMUM_LIKELIHOOD = "mle"
    ADD_K = "add-k"
    KATZ = "katz"
    INTERPOLATION = "interpolation"
    GOOD_TURING_INTERPOLATION = "good-turing-interpolation"
