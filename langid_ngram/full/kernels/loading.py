# cython: infer_types=True
"""Point a `Model` at its sections, and check everything that the kernels take on trust."""

import cython
from cython.cimports.langid_ngram.buffers import Buffers
from cython.cimports.langid_ngram.full.kernels.layout import (
    BUCKET_BYTES,
    CHARACTERS,
    FULL_WEIGHT,
    HAN,
    HIGHEST,
    LATIN,
    LETTER,
    LONGEST_WORD,
    LOWEST,
    MOST_MAJORS,
    NARROW_BITS,
    PLANES,
    ROW_PADDING,
    SCRIPTS,
    TEMPERATURES,
    WIDE_BITS,
    WIDEST,
    WORDS,
    Bytes,
    Encoding,
    Fields,
    OpenModel,
    Profile,
    ProfileRef,
    Records,
    Script,
    Settings,
    Table,
)
from cython.cimports.langid_ngram.full.kernels.verdict import odds_scale
from cython.cimports.libc.stdint import int32_t, int64_t
from cython.cimports.libc.string import memcpy

from langid_ngram.full.tuning import TUNING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

_FURTHEST_PRIOR = cython.declare(cython.int, 1000)


@cython.cfunc
def load_tables(
    model: OpenModel,
    buffers: Buffers,
    sections: "Mapping[str, memoryview]",
    class_count: cython.int,
) -> object:
    """Raises ValueError if the sections do not fit. `buffers` keeps them alive."""
    model.class_count = class_count
    model.tuning = TUNING
    settings = _exactly(buffers, sections["full.settings"], cython.sizeof(Settings))
    memcpy(cython.address(model.settings), settings, cython.sizeof(Settings))
    encoding = _exactly(buffers, sections["full.encoding"], cython.sizeof(Encoding))
    memcpy(cython.address(model.encoding), encoding, cython.sizeof(Encoding))
    _check_settings(model)
    for weight in range(TEMPERATURES):
        model.odds_scales[weight] = odds_scale(model, weight)
    for place in range(WIDEST):
        model.limits[place], model.limits[WIDEST + place] = HIGHEST, LOWEST
    _load_scripts(model, buffers, sections["full.scripts"])
    _load_priors(model, buffers, sections["full.priors"])
    _load_profiles(model, buffers, sections["full.profiles"], sections["full.minor-ngrams"])
    words: Table = _table(buffers, sections["full.words"], sections["full.word-rows"])
    ngrams: Table = _table(buffers, sections["full.ngrams"], sections["full.ngram-rows"])
    for script in range(SCRIPTS):
        model.words[script] = _part(words, model.encoding.latin_word_buckets, script)
        model.ngrams[script] = _part(ngrams, model.encoding.latin_ngram_buckets, script)
    model.no_row = words.rows
    return None


@cython.cfunc
def load_alphabet(
    model: OpenModel, buffers: Buffers, sections: "Mapping[str, memoryview]"
) -> object:
    model.alphabet.expansions = _records(buffers, sections["full.expansions"], 4)
    model.alphabet.compositions = _records(buffers, sections["full.compositions"], 4)
    model.alphabet.entities = _records(buffers, sections["full.entities"], 2)
    characters = _exactly(buffers, sections["full.characters"], 4 * (CHARACTERS + PLANES))
    model.alphabet.characters = cython.cast(Fields, characters)
    return None


@cython.cfunc
def _check_settings(model: OpenModel) -> object:
    bits: cython.int = model.encoding.class_bits
    if not (
        0.1 < model.settings.temperature < 10
        and 0 <= model.settings.temperature_growth < 0.9
        and bits in (NARROW_BITS, WIDE_BITS)
        and 0 < model.encoding.gain_step <= 1 << bits - 8  # So no gain passes 255.
    ):
        raise ValueError("its settings are out of range")
    return None


@cython.cfunc
def _load_scripts(model: OpenModel, buffers: Buffers, section: memoryview) -> object:
    size: int64_t = SCRIPTS * cython.sizeof(Script)
    memcpy(model.alphabet.scripts, _exactly(buffers, section, size), size)
    classes: cython.int = 0
    for number in range(SCRIPTS):
        script: Script = model.alphabet.scripts[number]
        if not (
            script.first_class == classes
            and 0 <= script.major_count <= script.class_count <= model.class_count - classes
            and 0 <= script.first_column <= MOST_MAJORS + 1 - script.major_count
            and 1 <= script.longest_word <= LONGEST_WORD
            and 0 <= script.presence < 256
        ):
            raise ValueError("its table of scripts is out of range")
        classes += script.class_count
        for class_ in range(script.first_class, classes):
            model.script_of[class_] = number
        model.has_minors |= script.major_count < script.class_count
        model.longest_plain[LETTER + number] = script.longest_word * (number != HAN)
    if classes != model.class_count:
        raise ValueError("its table of scripts is out of range")
    return None


@cython.cfunc
def _load_priors(model: OpenModel, buffers: Buffers, section: memoryview) -> object:
    priors = cython.cast(cython.p_int, _exactly(buffers, section, 4 * model.class_count))
    for class_ in range(model.class_count):
        if not -_FURTHEST_PRIOR < priors[class_] < _FURTHEST_PRIOR:
            raise ValueError("its priors are out of range")
        model.priors[WORDS][class_] = priors[class_] * FULL_WEIGHT
    return None


@cython.cfunc
def _load_profiles(
    model: OpenModel, buffers: Buffers, profiles: memoryview, ngrams: memoryview
) -> object:
    size: int64_t = model.class_count * cython.sizeof(Profile)
    model.profiles = cython.cast(ProfileRef, _exactly(buffers, profiles, size))
    model.minor_ngrams = cython.cast(Fields, _exactly(buffers, ngrams, len(ngrams)))
    bucket_count: int64_t = len(ngrams) // 4
    for class_ in range(model.class_count):
        first: int64_t = model.profiles[class_].first_bucket
        if first + max(model.profiles[class_].bucket_count, 1) > bucket_count:
            raise ValueError("its tables of spelling are out of range")
    return None


@cython.cfunc
def _exactly(buffers: Buffers, section: memoryview, size: int64_t) -> Bytes:
    """The address of a section."""
    items = buffers.u8(section)
    if items.count != size or size == 0:
        raise ValueError("a section has the wrong size")
    return items.at


@cython.cfunc
def _records(buffers: Buffers, section: memoryview, width: cython.int) -> Records:
    records = cython.declare(Records)
    records.count = min(len(section) // (4 * width), 1 << 20)
    records.fields = cython.cast(Fields, _exactly(buffers, section, 4 * width * records.count))
    return records


@cython.cfunc
def _table(buffers: Buffers, buckets: memoryview, rows: memoryview) -> Table:
    table = cython.declare(Table)
    table.bucket_count = count = min(len(buckets) // BUCKET_BYTES, 1 << 31)
    table.buckets = _exactly(buffers, buckets, count * BUCKET_BYTES)
    table.rows = _exactly(buffers, rows, max(len(rows), ROW_PADDING))
    table.last_row = min((len(rows) - ROW_PADDING) // 2, 0xFFFFFF)
    return table


@cython.cfunc
def _part(table: Table, latin_buckets: int32_t, script: cython.int) -> Table:
    """The buckets that hold one script's keys."""
    if not 0 <= latin_buckets < cython.cast(int64_t, table.bucket_count):
        raise ValueError("a table has the wrong size")
    if script == LATIN and latin_buckets:
        table.bucket_count = latin_buckets
    else:
        table.buckets += cython.cast(int64_t, latin_buckets) * BUCKET_BYTES
        table.bucket_count -= latin_buckets
    return table
