"""Arbitrary text, bytes and damage. `.ci/sanitize` runs these under AddressSanitizer and UBSan.

LANGID_FUZZ_ROUNDS makes a longer run.
"""

import os
import random
import struct
from array import array
from contextlib import suppress
from itertools import cycle

import numpy as np
import pytest

from langid_ngram import Detector, InputError, ModelError
from langid_ngram.full.batch_threads import empty_verdicts
from langid_ngram.full.kernels.batch_loop import judge_utf8
from langid_ngram.full.kernels.engine import Engine
from langid_ngram.full.kernels.tracer import explain
from langid_ngram.full.model import FullModel
from langid_ngram.letters.counts import LetterCounts
from langid_ngram.letters.folding import fold
from langid_ngram.letters.model import letter_models
from langid_ngram.modelfile import IDENTIFIER, VERSIONS, ModelFile, write_model
from langid_ngram.training.sections import PROFILE
from langid_ngram.training.train import train

from ..training.languages import CROWD, invented, write_folder
from .texts import FRAGMENTS, PAGES, SMALL_LANGUAGES, TEXTS, WORDS
from .tiny import SYLLABLES, made_up_text
from .utf8 import judge_bytes

ROUNDS = int(os.environ.get("LANGID_FUZZ_ROUNDS", 300))
MOST_PARTS = 256  # As in layout.pxd.
PROBES = [
    "",
    " ".join(FRAGMENTS),
    "".join(made_up_text(tag, 5) for tag in SYLLABLES),
    made_up_text("qaa", 3).replace(" ", ""),
    *(made_up_text(tag, 1, seed=1)[:20] for tag in SYLLABLES),
]
HINTS = [None, None, "qaa", ["qae", "qac"], "en", "sr,tpi;q=0.5,zh,ar,ms,qu"]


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


def mangled_sections(intact, chance):
    sections = dict(intact)
    for name in chance.sample(sorted(sections), chance.randint(1, 2)):
        sections[name] = mangled(sections[name], chance)
        if chance.random() < 0.05:
            del sections[name]
    return sections


def ask(engine, text, hint=None):
    verdict = engine.detect(text, hint)
    assert 0 <= verdict.confidence < 1
    assert engine.rank(text, 300, hint)[0] == verdict
    assert judge_bytes(engine, text.encode(errors="surrogatepass"), hint).confidence < 1
    assert sum(span.end - span.start for span in engine.spans(text, hint)) == len(text)
    assert all(0 < share <= 1 for share in engine.shares(text, hint).values())
    assert explain(engine, text, 3, hint).result == verdict
    return verdict


def read_everything(path):
    for detector in (Detector(model=path), Detector(model=path, languages="qaa,qae")):
        for text, hint in zip(PROBES, cycle(HINTS)):
            ask(detector, text, hint)
    FullModel(path).discriminative_ngrams()
    for model in letter_models(LetterCounts(path)):
        model.verdict(fold(PROBES[-1] + PROBES[-8]))


def test_arbitrary_text(any_detector):
    chance = random.Random(1)
    for _ in range(4 * ROUNDS):
        text, hint = arbitrary_text(chance), chance.choice(HINTS)
        verdict = ask(any_detector, text, hint)
        assert judge_bytes(any_detector, text.encode(errors="surrogatepass"), hint) == verdict


def test_long_prose_with_arbitrary_bytes_in_it(any_detector):
    """Only the samples of such a text are loaded, where its bytes put them."""
    chance = random.Random(7)
    for _ in range(ROUNDS):
        data = bytearray((chance.choice([*PAGES.values()]) * 8).encode()[: chance.randrange(5000)])
        for _ in range(chance.choice([1, 5, 200])):
            place, byte = (
                chance.randrange(len(data) + 1),
                chance.choice(b"\x80\xbf\xc3\xe2\xf0\xff"),
            )
            data[place:place] = [byte] * chance.choice([1, 1, 3, 90])
        assert judge_bytes(any_detector, bytes(data)).confidence < 1


def test_arbitrary_mixtures(any_detector):
    chance = random.Random(6)
    for _ in range(ROUNDS // 2):
        pieces = chance.choices(chance.choice([TEXTS, WORDS]), k=chance.choice([2, 5, 30, 300]))
        text = chance.choice(["", " ", ". ", "\n", '" "']).join(pieces)
        ask(any_detector, text.replace(" ", chance.choice(["", " ", " "])), chance.choice(HINTS))


def test_arbitrary_hints(detector):
    chance = random.Random(7)
    pieces = [*FRAGMENTS, *",,,;;-_*", "en", "zh", "Latn", "x", "q=", "0.5", "1e999", "nan", "-1"]
    for _ in range(2 * ROUNDS):
        hint = "".join(chance.choices(pieces, k=chance.choice([1, 3, 10, 2000])))
        assert ask(detector, "Where is the nearest station?", hint).language == "en"


@pytest.mark.parametrize("length", [2000, 2001, 8191, 8192, 8193, 8448, 9000, 17_000])
def test_as_many_words_as_a_text_can_have(any_detector, length):
    """Each character is a word, or a piece of a run."""
    chance = random.Random(length)
    han = "".join(chr(0x4E00 + number) for number in range(length))
    letters = "".join(chance.choices("qxzjQXZJ", k=length))
    scripts = "".join(chance.choices("aא中กकა", k=length))
    for text in (han, letters, scripts, han[:-30] + letters[:30], PAGES["en"] + han):
        ask(any_detector, text[:length])


def test_more_languages_than_a_text_has_parts(tmp_path):
    texts = {tag: invented(tag, 20, words=60) for tag in CROWD[: MOST_PARTS + 30]}
    train(write_folder(tmp_path / "texts", texts), tmp_path / "crowd.model")
    detector = Detector(model=tmp_path / "crowd.model")
    text = ". ".join(" ".join(lines[:3]) for lines in texts.values())
    ask(detector, text)
    assert MOST_PARTS - 10 < len(detector.shares(text)) <= MOST_PARTS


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


@pytest.mark.parametrize("model", ["tiny_model", "format_1_model"])
def test_damage_behind_valid_checksums_is_refused_or_harmless(
    request, model, tmp_path, monkeypatch
):
    intact = ModelFile(request.getfixturevalue(model), IDENTIFIER)
    monkeypatch.setitem(VERSIONS, IDENTIFIER, intact.version)
    chance, path, survived = random.Random(4), tmp_path / "damaged.model", 0
    for _ in range(ROUNDS // 2):
        write_model(path, IDENTIFIER, mangled_sections(intact.sections(), chance))
        with suppress(ModelError, InputError):  # The damage may rename a candidate.
            read_everything(path)
            survived += 1
    assert 0 < survived < ROUNDS // 2  # Both the checks and the kernels were reached.


def with_minor_classes(sections, chance):
    """All but two classes of each script are minor, with arbitrary spellings and loans."""
    scripts = struct.iter_unpack("<6i", sections["full.scripts"])
    arbitrary = np.frombuffer(chance.randbytes(len(sections["full.profiles"])), PROFILE).copy()
    arbitrary["first_bucket"], arbitrary["bucket_count"] = 32, 32
    return {
        **sections,
        "full.scripts": b"".join(struct.pack("<6i", *s[:4], min(s[4], 2), s[5]) for s in scripts),
        "full.profiles": arbitrary.tobytes(),
        "full.minor-ngrams": chance.randbytes(4 * 64),
    }


def ask_damaged(sections, texts, chance):
    """False if the sections are refused.

    AddressSanitizer cannot see where a mapped section ends, so the engine is given copies.
    """
    copies = {name: memoryview(bytes(section)) for name, section in sections.items()}
    try:
        engine = Engine(copies)
    except (KeyError, ValueError):
        return False
    named = {variety: variety.language for variety in engine.varieties[-6:-4]}
    for each in (engine, Engine(copies, named, [([len(engine.varieties) - 1], 1.0)])):
        for text in (*texts, arbitrary_text(chance)):
            ask(each, text, chance.choice(HINTS))
    return True


@pytest.mark.parametrize("has_minors", [False, True])
def test_the_kernel_stays_inside_damaged_sections(tiny_model, has_minors):
    chance, survived = random.Random(5), 0
    intact = ModelFile(tiny_model, IDENTIFIER).sections()
    intact = {name: section for name, section in intact.items() if name.startswith("full.")}
    for _ in range(ROUNDS // 2):
        sections = with_minor_classes(intact, chance) if has_minors else intact
        survived += ask_damaged(mangled_sections(sections, chance), PROBES, chance)
    assert 0 < survived < ROUNDS // 2


@pytest.mark.parametrize("name", ["word-rows", "ngram-rows", "minor-ngrams"])
def test_the_bundled_model_with_arbitrary_rows(name):
    """Only this model has so many classes, and rows with tails."""
    chance, sections = random.Random(8), FullModel().sections()
    sections[f"full.{name}"] = chance.randbytes(len(sections[f"full.{name}"]))
    assert ask_damaged(sections, [*PAGES.values(), *SMALL_LANGUAGES.values(), *TEXTS[::9]], chance)
