"""A tiny model of made-up languages. Run this file to freeze one of a new format."""

import lzma
import random
from pathlib import Path
from tempfile import TemporaryDirectory

from langid_ngram.full.model import FullModel
from langid_ngram.training.train import train

FORMAT_1 = Path(__file__).with_name("format-1.model.xz")
FROZEN = sorted(FORMAT_1.parent.glob("format-*.model.xz"))
# Enough share a script for dense rows, one has two scripts, and one has a script to itself.
SYLLABLES = {
    "qaa": "ka ki ku ta ti tu pa pi",
    "qab": "zor vez wyx zem vyr wox gze ta",
    "qac": "lé mè nou ré ssa lou mi ta",
    "qad": "brø då fjo gne hva skø bry ta",
    "qae-Latn": "če šo žu dža ću lja nje ta",
    "qae-Cyrl": "че шо жу џа ћу ља ње та",
    "qaf": "бы вэ гю дя щи ры мэ та",
    "qag": "λα μο νη ξε πυ ρω θι τα",
}


def made_up_text(tag, sentences, seed=0):
    chance, syllables = random.Random(seed), SYLLABLES[tag].split()
    words = ["".join(chance.choices(syllables, k=1 + n % 4)) for n in range(8 * sentences)]
    return "".join(" ".join(words[n : n + 8]) + ".\n" for n in range(0, len(words), 8))


def write_texts(folder, tags=SYLLABLES):
    for tag in tags:
        (folder / tag).mkdir(parents=True)
        (folder / tag / "story.txt").write_text(made_up_text(tag, 20), encoding="utf-8")
    return folder


def train_tiny(folder):
    train(write_texts(folder / "texts"), folder / "tiny.model")
    return folder / "tiny.model"


def thaw(frozen, folder):
    (path := folder / frozen.stem).write_bytes(lzma.decompress(frozen.read_bytes()))
    return path


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        model = train_tiny(Path(scratch))
        name = f"format-{FullModel(model).file.version}.model.xz"
        with open(FORMAT_1.with_name(name), "xb") as frozen:  # A frozen model is never replaced.
            frozen.write(lzma.compress(model.read_bytes()))
