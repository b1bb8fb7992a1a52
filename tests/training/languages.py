"""Made-up languages to train on, and how well a model knows them."""

import lzma
import random
from itertools import product
from string import ascii_lowercase

from measures import Ours, mean_accuracy, texts_of

from langid_ngram.corpus.labelled import Labelled

ALPHABETS = {
    "qaa": ("ptkmnl", "aiu"),
    "qab": ("bdgrsv", "eoy"),
    "qac": ("fhjwzk", "aeo"),
    "qad": ("бдгрсв", "аеу"),
    "qae": ("ᚁᚂᚃᚄᚅᚆ", "ᚐᚑᚒ"),  # Ogham, which the bundled model lacks.
}
# More private tags, whose languages draw their own Latin letters.
CROWD = [f"q{second}{third}" for second, third in product("bcdefghijklm", ascii_lowercase)]


def invented(tag, lines, seed=0, words=3000):
    """Sentences of a made-up language, whose words follow Zipf's law."""
    chance = random.Random(tag)
    consonants, vowels = ALPHABETS.get(tag) or (
        chance.sample("bcdfghjklmnpqrstvwxzčšžłñ", 5),
        chance.sample("aeiouyäöüéø", 3),
    )
    syllables = [consonant + vowel for consonant in consonants for vowel in vowels]
    known = ["".join(chance.choices(syllables, k=chance.randint(2, 4))) for _ in range(words)]
    weights = [1 / rank for rank in range(1, words + 1)]
    chance.seed(seed)
    return [" ".join(chance.choices(known, weights, k=8)) for _ in range(lines)]


def unseen(*tags, lines=100, words=3000):
    return [Labelled(tag, line) for tag in tags for line in invented(tag, lines, 1, words)]


def accuracy(model, examples):
    return mean_accuracy(examples, Ours(model).detect(texts_of(examples)))


def corpus(shared, source, tag):
    path = shared / f"corpora/text/{source}/{tag}.txt.xz"
    return lzma.decompress(path.read_bytes()).decode().split("\n")


def write_folder(folder, texts):
    for name, lines in texts.items():
        path = folder / (f"{name}.txt" if "/" in name else f"{name}/text.txt")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines), encoding="utf-8")
    return folder
