"""The vocabulary of a bundled model: common, correctly spelled words, from lists and text."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice, pairwise
from statistics import median
from typing import NamedTuple

from langid_ngram.corpus.source import Source
from langid_ngram.words.build.misspellings import Evidence, Misspellings, bare
from langid_ngram.words.capitals import capitals_of
from langid_ngram.words.rare import Standing
from langid_ngram.words.tokenizer import Tokenizer, is_word

SPELL_CHECKED = "aosp-keyboard"
UNEDITED = ("afrisenti", "germeval", "goemotions")  # Social posts.
BOOKS = "gutenberg"  # They are one source, since they share their old spellings.
MOST_WORDS = 80_000
MOST_RARE_WORDS = 100_000
_VOUCHED_WEIGHT = 3  # In the contest for a place.
_FEWEST_PAIRS = 3
_LETTERS = frozenset("abcdefghijklmnopqrstuvwxyzßàáâãäæçèéêëìíîïñòóôõöœùúûüÿ'-")


class Lexicon(NamedTuple):
    frequencies: dict[str, float]
    capitals: dict[str, int]  # Only where the lists leave no doubt.
    rare: dict[str, Standing]


class Survey(NamedTuple):
    """All that one language's sources hold, misspellings included."""

    evidence: Evidence
    marks: dict[str, float]  # The frequencies of numbers and punctuation, which no list has.
    capitals: dict[str, int]
    unattested: list[str]  # The words that only the longest list has, or only edited text.


def survey(
    lists: Sequence[Source], texts: Mapping[str, Sequence[str]], tokenizer: Tokenizer
) -> Survey:
    """`texts` has the sentences of each source of text."""
    counts: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    edited_counts: Counter[str] = Counter()
    edited_sources: Counter[str] = Counter()
    for name, sentences in texts.items():
        words = [word for sentence in sentences for word in tokenizer.line(sentence).split()]
        counts.update(words)
        pairs.update(pairwise(words))
        if name not in UNEDITED:
            edited_counts.update(words if name != BOOKS else ())
            edited_sources.update(filter(is_word, set(words)))
    entries = {source.name: _entries(source, tokenizer) for source in lists}
    checked = _forms(entries.get(SPELL_CHECKED, ()), tokenizer)
    tables = [_shares(counts.items())] + [
        _shares((tokenizer.fold(written), weight) for written, weight in listed)
        for listed in entries.values()
    ]
    total = counts.total()
    run_together = {
        bare(first + second): count / total
        for (first, second), count in reversed(pairs.most_common())
        if count >= _FEWEST_PAIRS and is_word(first) and is_word(second)
    }
    witnesses = Counter(chain(edited_sources, *tables[1:]))
    fewest = min(2, len(tables))
    attested = [word for word, count in witnesses.items() if word in checked or count >= fewest]
    frequencies = _frequencies(filter(_LETTERS.issuperset, attested), tables)
    evidence = Evidence(
        frequencies, checked, edited_counts, edited_sources, run_together, tokenizer.language
    )
    longest = max(tables, key=len)
    lone = dict.fromkeys(chain(longest, edited_sources))
    unattested = [word for word in lone if word not in frequencies and _LETTERS.issuperset(word)]
    marks = {word: count / total for word, count in counts.items() if _is_common_mark(word, count)}
    return Survey(evidence, marks, _capitals(entries.values(), checked, tokenizer), unattested)


def build_lexicon(own: Survey, others: Iterable[Survey]) -> Lexicon:
    """The surveys of `others` languages tell which words are foreign."""
    abroad: dict[str, float] = {}
    for other in others:
        for word, frequency in other.evidence.frequencies.items():
            for form in (word, bare(word)):
                abroad[form] = max(frequency, abroad.get(form, 0))
    frequencies, misspellings = own.evidence.frequencies, Misspellings(own.evidence, abroad)

    def rank(word: str) -> tuple[float, str]:
        weight = _VOUCHED_WEIGHT if misspellings.is_vouched_for(word) else 1
        return -weight * frequencies[word], word

    sound = (word for word in sorted(frequencies, key=rank) if word not in misspellings)
    kept = {word: frequencies[word] for word in islice(sound, MOST_WORDS)}
    left_out = [word for word in chain(frequencies, own.unattested) if word not in kept]
    return Lexicon(kept | own.marks, own.capitals, _rare(left_out, misspellings))


def _rare(words: list[str], misspellings: Misspellings) -> dict[str, Standing]:
    """Those of the words that may be real, and that are likeliest to be taken for slips."""
    words = sorted(words, key=lambda word: (-misspellings.chance_as_slip(word), word))
    judged = ((word, standing) for word in words if (standing := misspellings.standing(word)))
    return dict(islice(judged, MOST_RARE_WORDS))


def _entries(source: Source, tokenizer: Tokenizer) -> list[tuple[str, float]]:
    return [
        (written, weight)
        for entry, weight in zip(*source.word_counts(), strict=True)
        for written in tokenizer.separated(entry).split()
    ]


def _forms(entries: Iterable[tuple[str, float]], tokenizer: Tokenizer) -> dict[str, set[str]]:
    forms: dict[str, set[str]] = {}
    for written, _ in entries:
        forms.setdefault(tokenizer.fold(written), set()).add(written)
    return forms


def _capitals(
    lists: Iterable[Sequence[tuple[str, float]]],
    checked: Mapping[str, set[str]],
    tokenizer: Tokenizer,
) -> dict[str, int]:
    """As the spell-checker has a word, or else as the lists with capitals all have it."""
    cased = [one for one in lists if sum(word.istitle() for word, _ in one) > len(one) / 20]
    forms = _forms(chain.from_iterable(cased), tokenizer)
    # Headings have every word in capitals.
    unchecked = {word: own - {word.upper()} or own for word, own in forms.items()}
    return {
        word: capitals_of(min(own))
        for word, own in {**unchecked, **checked}.items()
        if len(own) == 1 and (word in checked or word not in own)
    }


def _frequencies(words: Iterable[str], tables: Sequence[Mapping[str, float]]) -> dict[str, float]:
    """A word's frequency is its median over the sources, since each has its own kind of noise."""
    # A source that lacks a word says only that it is rarer than those that it has.
    floors = [min(table.values(), default=1) / 4 for table in tables]
    return {
        word: median(table.get(word, floor) for table, floor in zip(tables, floors, strict=True))
        for word in words
    }


def _shares(weights: Iterable[tuple[str, float]]) -> dict[str, float]:
    totals: dict[str, float] = {}
    for word, weight in weights:
        if is_word(word):
            totals[word] = totals.get(word, 0) + weight
    total = sum(totals.values())
    return {word: weight / total for word, weight in totals.items()}


def _is_common_mark(word: str, count: int) -> bool:
    return count >= 5 and not any(map(str.isalpha, word))
