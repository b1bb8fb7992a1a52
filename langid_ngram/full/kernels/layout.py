# cython: language_level=3
"""The full model's format. Its constants and structures are declared in layout.pxd.

A *variety* is a language in one script. Each is a *class*, as is each kind of noise, and a class's
number is its index in every array of scores. The classes of a script are adjacent, with the *major*
ones first. Those share one table of n-grams and lie in the *head* of a word's row, its first HEAD
pairs. The others are *minor*: each has a small table of its own. The sections, all named `full.*`:

    varieties     text, a line for each class: language, space, ISO 15924 script
    priors        i32 for each class: the log prior, in tenths of a nat
    amounts       two i64 for each class: the running and the distinct words that it was trained on
    profiles      a `Profile` for each class
    scripts       a `Script` for each script
    settings      one `Settings`
    encoding      one `Encoding`. In a large table the first buckets hold only the Latin keys.
    characters    u32 for each code point: its unit, XOR the code point
    expansions    records of a code point and the 3 units that stand for it
    compositions  records of a letter, a mark, and the 2 code points that they make; or of a
                  letter, another script, and its look-alike there
    entities      records of an HTML entity's hash and its code point
    words, ngrams hash tables of 64-byte buckets: 12 fingerprints (u16), then 12 row numbers (u24)
    word-rows     count (u8), -4 ln P for the first class (u8), then pairs (u16): a class in the
                  low `class_bits`, and above it a gain in `gain_step`s
    ngram-rows    count (u8), script (u8), (column, weight) pairs (u8, i8); or, where the count is
                  DENSE, a weight + 128 for every major class of the script
    minor-ngrams  the minor classes' tables, in buckets of two (fingerprint, weight) pairs (u8, i8)
    telling       text, a line for each discriminative n-gram: language, script, n-gram and nats,
                  between tabs

Records are sorted u32. A row starts at twice its number, and row 0 means none. A key has one
bucket, filled in order of worth, so a look-up reads one cache line and a full bucket drops the
entry that matters least. full/migration.py says how format 1 differs.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    _HAS_AVX2: int  # layout.pxd declares it.

    def __getattr__(name: str) -> int: ...


def has_avx2() -> bool:
    """Whether the kernels were built for AVX2 too, and this processor can run that build."""
    return bool(_HAS_AVX2)  # noqa: F821
