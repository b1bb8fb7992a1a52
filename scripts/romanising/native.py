"""How often a language's words are used, in its own script, leaning to conversation."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

import regex

from langid_ngram.corpus.folder import name_and_kind
from langid_ngram.corpus.source import Source
from romanising.rules import Spellings, likeliest, mixture

_CONVERSATION = "afrisenti arabic-tweets callhome-asr chitchat opensubtitles shami wordfreq"
_EVERYDAY = "qcri-dialects storybooks tatoeba"
_GENERAL = "aosp-keyboard chatterbot commonvoice gatitos saudi-irony talpco tesseract unilex"
_WEIGHTS = {
    name: weight
    for names, weight in [(_CONVERSATION, 3.0), (_EVERYDAY, 2.0), (_GENERAL, 1.0)]
    for name in names.split()
}
_FORMAL_WEIGHT = 0.2
# A source with fewer distinct words than this counts for less.
_AMPLE_WORDS = 5000
_MOST_ENTRIES = 50_000

_NATIVE_WORD = regex.compile(r"[\p{L}--\p{Latin}][[\p{L}\p{M}]--\p{Latin}]*", regex.V1)
# Joiners, apostrophes, the stretching stroke and vowel points, which some sources write.
_OPTIONAL = regex.compile("[\u200c\u200d'’ʼ\u0640\u064b-\u065f\u0670]")
_CHILLUS = {"ണ": "ൺ", "ന": "ൻ", "ര": "ർ", "ല": "ൽ", "ള": "ൾ"}
_OLD_CHILLU = regex.compile(f"([{''.join(_CHILLUS)}])\u0d4d\u200d")
_LETTER_VARIANTS = str.maketrans("یىکأإٱ", "ييكااا")


def normalised(text: str) -> str:
    """One form for the ways in which sources encode the same word."""
    text = _OLD_CHILLU.sub(lambda match: _CHILLUS[match[1]], unicodedata.normalize("NFKC", text))
    return _OPTIONAL.sub("", text).lower().translate(_LETTER_VARIANTS)


def native_words(text: str) -> list[str]:
    return _NATIVE_WORD.findall(normalised(text))


def sources_of(folder: Path, tag: str) -> list[Source]:
    """Books are left out, for their old spellings."""
    return [
        Source(tag, found[0], path, found[1])
        for path in sorted(folder.glob(f"{tag}/*"))
        if (found := name_and_kind(path.name)) and not path.name.startswith("gutenberg")
    ]


def count_words(source: Source, split: Callable[[str], list[str]]) -> dict[str, float]:
    if source.kind == "text":
        return dict(Counter(word for block in source.blocks() for word in split(block)))
    totals: dict[str, float] = {}
    for entry, count in islice(zip(*source.word_counts(), strict=True), _MOST_ENTRIES):
        for word in split(entry):
            totals[word] = totals.get(word, 0) + count
    return totals


def frequencies(
    sources: Iterable[Source], most: int, split: Callable[[str], list[str]] = native_words
) -> Spellings:
    """The commonest words of the sources together, in order, with their shares."""
    parts = []
    for source in sources:
        counts = count_words(source, split)
        weight = _WEIGHTS.get(source.name, _FORMAL_WEIGHT) * min(1, len(counts) / _AMPLE_WORDS)
        parts.append((likeliest(counts, len(counts)), weight))
    return likeliest(mixture(parts), most)
