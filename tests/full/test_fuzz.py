"""Arbitrary text, bytes and damage. `.ci/sanitize` runs these under AddressSanitizer and UBSan.

LANGID_FUZZ_ROUNDS makes a longer run.
"""

import os
import random
import struct
from array import array
from contextlib import suppress

import pytest

from langid_ngram import Detector, InputError, ModelError
from langid_ngram.full.batch_threads import empty_verdicts
from langid_ngram.full.kernels.batch_loop import judge_utf8, results
from langid_ngram.full.kernels.engine import Engine
from langid_ngram.full.kernels.tracer import explain
from langid_ngram.full.model import FullModel
from langid_ngram.letters.counts import LetterCounts
from langid_ngram.letters.folding import fold
from langid_ngram.letters.model import letter_models
from langid_ngram.modelfile import IDENTIFIER, ModelFile, write_model

from .texts import FRAGMENTS
from .tiny import SYLLABLES, made_up_text

ROUNDS = int(os.environ.get("LANGID_FUZZ_ROUNDS", 300))
PROBES = [
    "",
    " ".join(FRAGMENTS),
    "".join(made_up_text(tag, 5) for tag in SYLLABLES),
    *(made_up_text(tag, 1, seed=1)[:20] for tag in SYLLABLES),
]


def arbitrary_text(chance):
    pieces = [*chance.sample(FRAGMENTS, chance.randint(1, 12)), chr(chance.randrange(0x110000))]
    pieces.append(chr(chance.randrange(0x3200)))
    return "".join(chance.choices(pieces, k=chance.choice([1, 3, 10, 40, 40, 1000])))


def mangled(data, chance):
    data = bytearray(data)
    place = chance.randrange(min(len(data), chance.choice([64, 1024, len(data)])))
    match chance.randrange(6):
        case 0:
            del data[place:]
        case 1:
            data[place] ^= 1 << chance.randrange(8)
        case 2:
            data[place:] = chance.randbytes(len(data) - place)
        case 3:
            data[place:] = b"\xff" * (len(data) - place)
        case 4:
            extreme = chance.choice([0, 1, -1, 32, 33, 255, 999, -999, 2**31 - 1, -(2**31)])
            struct.pack_into("<i", data, min(place & ~3, len(data) - 4), extreme)
        case 5:
            for _ in range(min(len(data) // 8, 500)):
                data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data)


def mangled_sections(path, chance):
    sections = ModelFile(path, IDENTIFIER).sections()
    for name in chance.sample(sorted(sections), chance.randint(1, 2)):
        sections[name] = mangled(sections[name], chance)
        if chance.random() < 0.05:
            del sections[name]
    return sections


def ask(engine, text):
    assert 0 <= engine.detect(text).confidence < 1
    assert engine.rank(text, 300)
    assert sum(span.end - span.start for span in engine.spans(text)) == len(text)
    explain(engine, text, 3)


def read_everything(path):
    for detector in (Detector(model=path), Detector(model=path, languages="qaa,qae")):
        for text in PROBES:
            ask(detector, text)
    FullModel(path).discriminative_ngrams()
    for model in letter_models(LetterCounts(path)):
        model.verdict(fold(PROBES[-1] + PROBES[-8]))


def judge_bytes(detector, data):
    classes, confidences = empty_verdicts(1)
    judge_utf8(detector, data, array("q", [0, len(data)]), classes, confidences)
    return results(detector, classes, confidences)[0]


def test_arbitrary_text(any_detector):
    chance = random.Random(1)
    for _ in range(4 * ROUNDS):
        text = arbitrary_text(chance)
        ask(any_detector, text)
        verdict = any_detector.detect(text)
        assert any_detector.rank(text)[0] == verdict
        assert judge_bytes(any_detector, text.encode(errors="surrogatepass")) == verdict


def test_every_character(detector):
    everything = "".join(map(chr, range(0x110000)))
    assert detector.detect(everything) == detector.rank(everything)[0]
    assert detector.spans(everything)[-1].end == len(everything)


def test_text_that_ends_where_the_workspace_does(detector):
    for ending in FRAGMENTS:
        detector.detect(" " * 70_000)  # A workspace this large is dropped,
        detector.detect("")  # and the next has room for 1023 characters.
        ask(detector, ending.rjust(1023))


def test_arbitrary_bytes(detector):
    chance = random.Random(2)
    for _ in range(10 * ROUNDS):
        data = mangled(f"text {arbitrary_text(chance)}".encode(errors="surrogatepass"), chance)
        assert judge_bytes(detector, data).language in (*detector.languages, "und")


@pytest.mark.parametrize("offsets", [[-1, 2], [2, 1], [0, 4], [0, 2**62]])
def test_offsets_outside_the_bytes(detector, offsets):
    with pytest.raises(ValueError, match="offsets"):
        judge_utf8(detector, b"abc", array("q", offsets), *empty_verdicts(1))


def test_a_damaged_file_is_refused_or_harmless(tiny_model, tmp_path):
    chance, original = random.Random(3), tiny_model.read_bytes()
    path, intact = tmp_path / "damaged.model", ModelFile(tiny_model, IDENTIFIER).sections()
    for _ in range(ROUNDS):
        path.unlink(missing_ok=True)
        path.write_bytes(mangled(original, chance))
        with suppress(ModelError):
            read_everything(path)
            assert ModelFile(path, IDENTIFIER).sections() == intact


def test_damage_behind_valid_checksums_is_refused_or_harmless(tiny_model, tmp_path):
    chance, path, survived = random.Random(4), tmp_path / "damaged.model", 0
    for _ in range(ROUNDS):
        write_model(path, IDENTIFIER, mangled_sections(tiny_model, chance))
        with suppress(ModelError, InputError):  # The damage may rename a candidate.
            read_everything(path)
            survived += 1
    assert 0 < survived < ROUNDS  # Both the checks and the kernels were reached.


def test_the_kernel_stays_inside_damaged_sections(tiny_model):
    """AddressSanitizer cannot see where a mapped section ends, so these are copies."""
    chance, survived = random.Random(5), 0
    for _ in range(ROUNDS):
        damaged = mangled_sections(tiny_model, chance)
        sections = {name: memoryview(bytes(section)) for name, section in damaged.items()}
        try:
            engine = Engine(sections)
        except (KeyError, ValueError):
            continue
        for each in (engine, Engine(sections, engine.varieties[1:3])):
            for text in (*PROBES, arbitrary_text(chance)):
                ask(each, text)
        survived += 1
    assert 0 < survived < ROUNDS
