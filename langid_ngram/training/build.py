"""Build a full model from its sources, step by step."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

import numpy as np

from langid_ngram.corpus.source import Source
from langid_ngram.errors import InputError
from langid_ngram.full.kernels import layout
from langid_ngram.full.kernels.engine import Engine
from langid_ngram.full.results import NO_VARIETY, Variety
from langid_ngram.training.arrays import Array, run_starts
from langid_ngram.training.calibration import calibrated_settings, split_for_trial
from langid_ngram.training.cleaning import Intruder
from langid_ngram.training.counting import Counts, count_source
from langid_ngram.training.discriminative import discriminative_section
from langid_ngram.training.hashtables import Rows, build_table
from langid_ngram.training.kernel import Vocabulary
from langid_ngram.training.lexicon import Lexicon, mix, with_unaccented_forms
from langid_ngram.training.ngrams import Ngrams, train_ngrams
from langid_ngram.training.noise import count_mashing
from langid_ngram.training.sections import (
    UNKNOWN_SCRIPT_CLASS,
    Class,
    Sections,
    class_sections,
    empty_sections,
    engine_for,
    script_table,
)
from langid_ngram.training.wordrows import score_words

Report = Callable[[str, int, int], None]
T = TypeVar("T")

_MOST_WORD_BUCKETS = 352_000  # 4.2 million words, in 23 MB.
_NOISE_PRIOR = -5 * layout.PER_NAT
# A language with fewer words than this spells its unseen ones no better than mashing does.
_FEWEST_WORDS_FOR_NOISE = 1000


@dataclass(frozen=True)
class Recipe:
    """What is known of a corpus besides its text. By default, nothing."""

    trust: Mapping[str, float] = field(default_factory=dict)  # By source name; the default is 1.
    priors: Mapping[str, float] = field(default_factory=dict)  # In nats, by language.
    intruders: Collection[str] = ()  # Languages that leak into others' sources.
    mixed_in: Mapping[str, str] = field(default_factory=dict)  # An intruder, by source name.


def full_sections(
    sources: Sequence[Source], *, recipe: Recipe | None = None, report: Report | None = None
) -> Sections:
    recipe = recipe or Recipe()
    vocabulary, scanner = Vocabulary(), engine_for(empty_sections())
    counts = count_sources(sources, vocabulary, scanner, report)
    counts = [replace(each, trust=recipe.trust.get(each.name, 1.0)) for each in counts]
    counts = _cleaned(counts, recipe, vocabulary)
    sections = _model(counts, recipe, vocabulary, report)
    kept, held_out = split_for_trial(_by_variety(counts))
    if held_out:
        if report:
            report("Calibrating on a second model", 0, 0)
        trial = _model(kept, recipe, vocabulary, None)
        sections["full.settings"] = calibrated_settings(trial, held_out)
    return sections


def _model(
    counts: Sequence[Counts], recipe: Recipe, vocabulary: Vocabulary, report: Report | None
) -> Sections:
    sections = empty_sections()
    scanner = engine_for(sections)
    lexicons = mix_lexicons(
        [*counts, *_noise(counts, vocabulary, scanner)], vocabulary, scanner, report
    )
    classes = [UNKNOWN_SCRIPT_CLASS, *(_class(lexicon, recipe) for lexicon in lexicons)]
    sections |= class_sections(classes)
    scripts = script_table(sections)
    ngrams = learn_spelling(lexicons, scripts, vocabulary, report)
    sections["full.telling"] = discriminative_section(lexicons, vocabulary)
    keys, rows = ngram_rows(ngrams, range(1, len(classes)))
    # At ten entries a bucket one in twenty is dropped, and always the least of its bucket.
    buckets = max(len(keys) // 10, min(len(keys) // 4, 50_000))
    sections["full.ngrams"], sections["full.ngram-rows"] = build_table(keys, rows, buckets, scripts)
    sections["full.words"], sections["full.word-rows"] = _word_table(
        lexicons, sections, vocabulary, report
    )
    return sections


def count_sources(
    sources: Sequence[Source], vocabulary: Vocabulary, scanner: Engine, report: Report | None
) -> list[Counts]:
    counts = []
    for source in _reporting("Counting words", sources, report):
        counted = count_source(source, vocabulary, scanner)
        if counted is None:
            raise InputError(f"{source.path} has no words: put text in it, or remove it")
        counts.append(counted)
    return counts


def mix_lexicons(
    counts: Sequence[Counts], vocabulary: Vocabulary, scanner: Engine, report: Report | None
) -> list[Lexicon]:
    """One for each variety, in order of script."""
    return [
        with_unaccented_forms(mix(group), vocabulary, scanner)
        for group in _reporting("Mixing sources", _by_variety(counts), report)
    ]


def learn_spelling(
    lexicons: Sequence[Lexicon], scripts: Array, vocabulary: Vocabulary, report: Report | None
) -> list[Ngrams]:
    models = []
    for lexicon in _reporting("Learning spelling", lexicons, report):
        budget = 110 * len(lexicon.words) ** 0.5 + 4000
        if scripts[lexicon.script, 1] == 1:
            budget /= 4  # It is needed only if `extend` brings a second language in its script.
        codes = vocabulary.code_points(lexicon.words)
        models.append(
            train_ngrams(
                codes, lexicon.example_weights, lexicon.script, lexicon.unlisted_share, int(budget)
            )
        )
    return models


def ngram_rows(models: Sequence[Ngrams], classes: Sequence[int]) -> tuple[Array, Rows]:
    """Each distinct n-gram's key and row, in order of worth."""
    keys = np.concatenate([model.keys for model in models])
    order = np.argsort(keys, kind="stable")
    starts = run_starts(keys[order])
    rows = Rows(
        np.diff(starts, append=len(keys)),
        np.zeros(len(starts), np.uint8),
        np.repeat(np.array(classes, np.uint8), [len(model.keys) for model in models])[order],
        np.concatenate([model.weights for model in models])[order].view(np.uint8),
    )
    worth = np.add.reduceat(np.concatenate([model.worth for model in models])[order], starts)
    ranking = np.argsort(-worth, kind="stable")
    return keys[order[starts[ranking]]], rows.take(ranking)


def _word_table(
    lexicons: Sequence[Lexicon], sections: Sections, vocabulary: Vocabulary, report: Report | None
) -> tuple[bytes, bytes]:
    speller, priors = engine_for(sections), np.frombuffer(sections["full.priors"], "<i4")
    done, total = 0, sum(len(lexicon.words) for lexicon in lexicons)

    def advance(words: int) -> None:
        nonlocal done
        done += int(words)
        if report:
            report("Scoring words", done, total)

    parts = [
        score_words(
            lexicons[first - 1 : first - 1 + count],
            first,
            priors[first : first + count],
            vocabulary,
            speller,
            advance,
        )
        for first, count in script_table(sections)[1:, :2].tolist()
        if count
    ]
    keys = np.concatenate([part.keys for part in parts])
    buckets = min(len(keys) // 4, _MOST_WORD_BUCKETS)
    worth = np.concatenate([part.worth for part in parts])
    ranking = np.argsort(-worth, kind="stable")[: max(2 * layout.SLOTS * buckets, layout.SLOTS)]
    return build_table(
        keys[ranking], Rows.join([part.rows for part in parts]).take(ranking), buckets
    )


def _cleaned(counts: list[Counts], recipe: Recipe, vocabulary: Vocabulary) -> list[Counts]:
    for group in _by_variety(
        [each for each in counts if each.variety.language in recipe.intruders]
    ):
        intruder = Intruder(mix(group), vocabulary)
        language = group[0].variety.language
        counts = [
            intruder.removed_from(each, is_mixed_in=recipe.mixed_in.get(each.name) == language)
            for each in counts
        ]
    return counts


def _noise(counts: Sequence[Counts], vocabulary: Vocabulary, scanner: Engine) -> list[Counts]:
    thinnest: dict[int, int] = {}
    for group in _by_variety(counts):
        size = max(len(each.words) for each in group)
        thinnest[group[0].script] = min(size, thinnest.get(group[0].script, size))
    scripts = [script for script, size in thinnest.items() if size >= _FEWEST_WORDS_FOR_NOISE]
    return count_mashing(scripts, vocabulary, scanner)


def _class(lexicon: Lexicon, recipe: Recipe) -> Class:
    prior = round(recipe.priors.get(lexicon.variety.language, 0) * layout.PER_NAT)
    return Class(
        lexicon.script, lexicon.variety, _NOISE_PRIOR if lexicon.variety == NO_VARIETY else prior
    )


def _by_variety(counts: Sequence[Counts]) -> list[list[Counts]]:
    groups: defaultdict[tuple[int, Variety], list[Counts]] = defaultdict(list)
    for each in counts:
        groups[each.script, each.variety].append(each)
    return [groups[key] for key in sorted(groups)]


def _reporting(stage: str, items: Sequence[T], report: Report | None) -> Iterator[T]:
    for done, item in enumerate(items):
        if report:
            report(stage, done, len(items))
        yield item
    if report:
        report(stage, len(items), len(items))
