"""The texts that accuracy is measured on: the test sets, and what is made from them."""

import csv
import json
import lzma
import random
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from common import read_test_set
from measures import FLORES, LINGUA_SETS, Answer, Shares, languages_of, only, texts_of
from noise_samples import noise_samples

from langid_ngram.corpus.labelled import Labelled
from langid_ngram.tags import members_of

WORDS, PAIRS, SENTENCES = LINGUA_SETS
UDHR, SMALL, ROMANISED, POSTS, QUERIES = "udhr", "small-languages", "romanised", "posts", "queries"
# The sets in which every text has a language, with their titles.
TITLES = {
    WORDS: "words",
    PAIRS: "pairs",
    SENTENCES: "sentences",
    FLORES: "FLORES",
    UDHR: "UDHR",
    SMALL: "small languages",
    ROMANISED: "romanised",
    POSTS: "posts",
    QUERIES: "queries",
}


def _codes(text: str) -> list[str]:
    return [code for line in text.splitlines() for code in line.partition("#")[0].split()]


ESTABLISHED = frozenset(_codes(Path(__file__).with_name("established_languages.txt").read_text()))
ELDC_LANGUAGES = _codes("""
    am ar az be bg bn ca cs da de el en es et eu fa fi fr gu he hi hr hu hy is it ja ka kn ko ku lo
    lt lv ml mr ms nb nl or pa pl pt ro ru sk sl sq sr sv ta te th tl tr uk ur vi yo zh
""")
OFTEN_ROMANISED = _codes("ar bg bn el fa gu hi ja kn ml mr ne pa ru sd si ta te uk ur zh")
_LARGE = _codes(
    "ar cs da de el en es fa fi fr he hi hu id it ja ko nl pl pt ro ru sv th tr uk vi zh"
)
# Lingua's lines in these cannot be told from their neighbours', so a mix of them has no truth.
_UNSURELY_LABELLED = ("bs", "ms")

_RELABELLED = {"dik": "din"}
_ANY_ARABIC = {("ar", member) for member in members_of("ar")}
# For a set, each label with another answer that is right for it.
_ALSO_RIGHT = {ROMANISED: {("hi", "ur"), ("ur", "hi"), *_ANY_ARABIC}, QUERIES: _ANY_ARABIC}

UNEVEN, EVEN = (0.6, 0.92), (0.46, 0.54)  # The least and most of a page in its first language.
_PAGES = 1000
_SENTENCES_OF_A_PAGE = (2, 4, 8, 20)
_JOINED_SENTENCES = 2000


class Page(NamedTuple):
    text: str
    language: str
    shares: Shares


class Material:
    """From the folder that has `eval` and `corpora`. All that is random is seeded."""

    def __init__(self, shared: Path) -> None:
        self._shared = shared
        self.examples = cache(self._examples)
        self.pages = cache(self._pages)

    def _examples(self, name: str) -> list[Labelled]:
        """Labelled with a language alone, since scripts are not scored."""
        rows = ((tag.partition("-")[0], text) for tag, text in read_test_set(self._shared, name))
        return [Labelled(_RELABELLED.get(code, code), text) for code, text in rows]

    def _pages(self, portion: tuple[float, float]) -> list[list[Page]]:
        """Of two large languages from FLORES, and of two of Lingua's."""
        lingua = [code for code in self.seventy_five if code not in _UNSURELY_LABELLED]
        sources = only(self.examples(FLORES), _LARGE), only(self.examples(SENTENCES), lingua)
        return [mixed_pages(examples, portion) for examples in sources]

    @cached_property
    def seventy_five(self) -> list[str]:
        return languages_of(self.examples(WORDS))

    @cached_property
    def web_shares(self) -> dict[str, float]:
        with (self._shared / "corpora/web-shares.tsv").open(encoding="utf-8") as rows:
            return {row["tag"]: float(row["share"]) for row in csv.DictReader(rows, delimiter="\t")}

    @cached_property
    def own_noise(self) -> dict[str, list[str]]:
        return noise_samples()

    @cached_property
    def turkish_german(self) -> list[dict]:
        with lzma.open(self._shared / "eval/mixed-tr-de.jsonl.xz", "rt", encoding="utf-8") as lines:
            return list(map(json.loads, lines))

    def cases(self, name: str) -> list[dict]:
        with (self._shared / f"eval/{name}.jsonl").open(encoding="utf-8") as lines:
            return list(map(json.loads, lines))


def credited(name: str, examples: Sequence[Labelled], answers: list[Answer]) -> list[Answer]:
    """The answers on a set, with those that its rules accept turned into the label."""
    if name not in _ALSO_RIGHT:
        return answers
    return [
        (label, *answer[1:]) if (label, answer[0]) in _ALSO_RIGHT[name] else answer
        for (label, _), answer in zip(examples, answers, strict=True)
    ]


def mixed_pages(examples: Sequence[Labelled], portion: tuple[float, float]) -> list[Page]:
    """Sentences of two languages: in half of the pages one after the other, in half shuffled."""
    dice = random.Random(0)
    languages = languages_of(examples)
    sentences = {language: texts_of(only(examples, [language])) for language in languages}
    pages: list[Page] = []
    while len(pages) < _PAGES:
        first, second = dice.sample(languages, 2)
        size = _SENTENCES_OF_A_PAGE[len(pages) % len(_SENTENCES_OF_A_PAGE)]
        count = dice.randrange(1, size)
        parts = [dice.sample(sentences[first], count), dice.sample(sentences[second], size - count)]
        lengths = [sum(len(sentence) + 1 for sentence in part) for part in parts]
        share = lengths[0] / sum(lengths)
        if portion[0] <= share <= portion[1]:
            dice.shuffle(parts)
            page = parts[0] + parts[1]
            if dice.random() < 0.5:
                dice.shuffle(page)
            pages.append(Page(" ".join(page), first, {first: share, second: 1 - share}))
    return pages


def sentence_pairs(examples: Sequence[Labelled]) -> list[tuple[Labelled, Labelled]]:
    """Each of two different languages."""
    dice = random.Random(0)
    pairs: list[tuple[Labelled, Labelled]] = []
    while len(pairs) < _JOINED_SENTENCES:
        first, second = dice.sample(examples, 2)
        if first.language != second.language:
            pairs.append((first, second))
    return pairs
