"""Build a full model from its sources, step by step."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import attrgetter
from typing import TypeVar

import numpy as np

from langid_ngram.corpus.source import Source
from langid_ngram.full.kernels import layout
from langid_ngram.full.kernels.engine import Engine
from langid_ngram.full.results import NO_VARIETY, Variety
from langid_ngram.training.arrays import Array
from langid_ngram.training.calibration import calibrated_settings, split_for_trial
from langid_ngram.training.cleaning import cleaned
from langid_ngram.training.counting import Counts, by_variety, count_source, without_words
from langid_ngram.training.discriminative import discriminative_section
from langid_ngram.training.fit import profiles_with_fit
from langid_ngram.training.hashtables import build_table
from langid_ngram.training.kernel import Vocabulary
from langid_ngram.training.lexicon import Lexicon, mix, with_unaccented_forms, without_shared_lead
from langid_ngram.training.loans import find_loans, note_loans, stored_rarity
from langid_ngram.training.noise import count_noise
from langid_ngram.training.rows import NgramRowFormat, WordRowFormat
from langid_ngram.training.sections import (
    PROFILE,
    UNKNOWN_SCRIPT_CLASS,
    Class,
    Encoding,
    Sections,
    class_sections,
    empty_sections,
    engine_for,
    profile_sections,
    read_profiles,
    script_table,
)
from langid_ngram.training.spelling import major_ngrams, minor_table, ngram_entries
from langid_ngram.training.wordrows import commonness, score_words

Report = Callable[[str, int, int], None]
T = TypeVar("T")

_MOST_WORD_BUCKETS = 520_000  # 6.2 million words, in 33 MB.
_MOST_NGRAM_BUCKETS = 215_000
_SCORED_FOR_A_SLOT = 2.2  # Words that are too rare to have any chance of a slot are not scored.
_CROWDED_MAJORS = 128  # In a script with more classes than can all be major.
_NOISE_PRIOR = -5.0
# Code is made of English words, so it is no rival until its signs raise it: see kernels/judge.py.
_CODE, _CODE_PRIOR = "code", -30.0


@dataclass(frozen=True)
class Recipe:
    """What is known of a corpus besides its text. By default, nothing."""

    trust: Mapping[str, float] = field(default_factory=dict)  # By source name; the default is 1.
    priors: Mapping[str, float] = field(default_factory=dict)  # In nats, by tag or language.
    mixed_sources: Collection[str] = ()  # Their writers switch between languages.
    noise_lists: Sequence[Source] = ()
    temperature: tuple[float, float] | None = None  # And its growth. The default is to fit them.

    def prior(self, variety: Variety) -> float:
        if variety == NO_VARIETY:
            return _NOISE_PRIOR
        return self.priors.get("-".join(variety), self.priors.get(variety.language, 0.0))


def full_sections(
    sources: Sequence[Source], *, recipe: Recipe | None = None, report: Report | None = None
) -> Sections:
    recipe = recipe or Recipe()
    vocabulary, scanner = Vocabulary(), engine_for(empty_sections())
    counts = count_sources(sources, vocabulary, scanner, report)
    counts = [replace(each, trust=recipe.trust.get(each.name, 1.0)) for each in counts]
    counts = cleaned(counts, recipe.prior, recipe.mixed_sources, vocabulary)
    sections = _model(counts, recipe, vocabulary, report)
    if trial := split_for_trial(by_variety(counts)):
        if report:
            report("Calibrating on a second model", 0, 0)
        settings = calibrated_settings(
            _model(trial.kept, recipe, vocabulary, None), trial, recipe.temperature
        )
        sections["full.settings"] = settings.section()
    return sections


def _model(
    counts: Sequence[Counts], recipe: Recipe, vocabulary: Vocabulary, report: Report | None
) -> Sections:
    sections = empty_sections()
    scanner = engine_for(sections)
    lexicons = mix_lexicons(counts, vocabulary, scanner, report)
    simplified = {each.variety.language: each for each in lexicons if each.variety.script == "Hans"}
    for place, lexicon in enumerate(lexicons):
        if lexicon.variety.script == "Hant" and lexicon.variety.language in simplified:
            lexicons[place] = without_shared_lead(lexicon, simplified[lexicon.variety.language])
    noise = count_noise(lexicons, recipe.noise_lists, vocabulary, scanner)
    lexicons += [replace(mix(group), noise_kind=group[0].name) for group in by_variety(noise)]
    lexicons, classes = _in_class_order(lexicons, recipe)
    sections |= class_sections([UNKNOWN_SCRIPT_CLASS, *classes])
    sections["full.telling"] = discriminative_section(lexicons, vocabulary)
    sections |= _spelling_sections(lexicons, classes, sections, vocabulary, report)
    sections |= _word_sections(lexicons, sections, vocabulary, report)
    for place, lexicon in enumerate(lexicons):
        if lexicon.noise_kind == _CODE:  # Only now, since its prior earns it its places in rows.
            classes[place] = classes[place]._replace(prior=round(_CODE_PRIOR * layout.PER_NAT))
    sections |= class_sections([UNKNOWN_SCRIPT_CLASS, *classes])
    sections["full.profiles"] = profiles_with_fit(
        sections, dict(enumerate(lexicons, 1)), vocabulary
    )
    return sections


def count_sources(
    sources: Sequence[Source], vocabulary: Vocabulary, scanner: Engine, report: Report | None
) -> list[Counts]:
    counts = []
    for source in reporting("Counting words", sources, report):
        counted = count_source(source, vocabulary, scanner)
        if counted is None:
            raise without_words(source)
        counts.append(counted)
    return counts


def mix_lexicons(
    counts: Sequence[Counts], vocabulary: Vocabulary, scanner: Engine, report: Report | None
) -> list[Lexicon]:
    """One for each variety, in order of script."""
    return [
        with_unaccented_forms(mix(group), vocabulary, scanner)
        for group in reporting("Mixing sources", by_variety(counts), report)
    ]


def _class_of(lexicon: Lexicon, prior: float, *, is_major: bool) -> Class:
    return Class(
        lexicon.script,
        lexicon.variety,
        round(prior * layout.PER_NAT),
        is_major,
        lexicon.running_words,
        lexicon.distinct_words,
    )


def _in_class_order(
    lexicons: Sequence[Lexicon], recipe: Recipe
) -> tuple[list[Lexicon], list[Class]]:
    """By script, then noise, then how widely a language is written and how well it is known."""

    def place(lexicon: Lexicon) -> tuple[int, bool, float]:
        standing = recipe.prior(lexicon.variety) + np.log(lexicon.distinct_words) / 2
        return lexicon.script, lexicon.variety != NO_VARIETY, -standing

    ordered, classes = sorted(lexicons, key=place), []
    for _, same_script in groupby(ordered, attrgetter("script")):
        group = list(same_script)
        majors = len(group) if len(group) <= layout.MOST_MAJORS else _CROWDED_MAJORS
        classes += [
            _class_of(lexicon, recipe.prior(lexicon.variety), is_major=rank < majors)
            for rank, lexicon in enumerate(group)
        ]
    return ordered, classes


def _spelling_sections(
    lexicons: Sequence[Lexicon],
    classes: Sequence[Class],
    sections: Sections,
    vocabulary: Vocabulary,
    report: Report | None,
) -> Sections:
    majors, tables = [], [b""]
    for lexicon, class_ in zip(
        reporting("Learning spelling", lexicons, report), classes, strict=True
    ):
        if class_.is_major:
            majors.append((class_.script, major_ngrams(lexicon, class_.prior, vocabulary)))
        tables.append(b"" if class_.is_major else minor_table(lexicon, vocabulary))
    parts = [
        ngram_entries(script, [model for _, model in group], 0)
        for script, group in groupby(majors, lambda major: major[0])
    ]
    count = sum(len(part.keys) for part in parts)
    # At ten entries a bucket one in twenty is dropped, and always the least of its bucket.
    buckets = min(max(count // 10, min(count // 4, 50_000)), _MOST_NGRAM_BUCKETS)
    table = build_table(parts, buckets, NgramRowFormat(script_table(sections)))
    return {
        **profile_sections(np.zeros(len(tables), PROFILE), tables),
        "full.ngrams": table.buckets,
        "full.ngram-rows": table.rows,
        "full.encoding": Encoding(latin_ngram_buckets=table.latin_buckets).section(),
    }


def _word_sections(
    lexicons: Sequence[Lexicon], sections: Sections, vocabulary: Vocabulary, report: Report | None
) -> Sections:
    speller, priors = engine_for(sections), np.frombuffer(sections["full.priors"], "<i4")
    is_wanted = _commonest_words(lexicons, priors[1:], vocabulary)
    done, total = 0, int(is_wanted.sum())

    def advance(words: int) -> None:
        nonlocal done
        done += words
        if report:
            report("Scoring words", done, total)

    parts, profiles = [], read_profiles(sections)
    profiles["rarity"][1:] = [stored_rarity(each) for each in lexicons]
    for first, count, _, _, majors, _ in script_table(sections)[1:].tolist():
        if count:
            own, own_priors = lexicons[first - 1 :][:count], priors[first:][:count]
            loans = find_loans(own, majors, vocabulary.size)
            note_loans(profiles[first:], [loan for loan in loans if loan.borrower >= majors], first)
            parts.append(
                score_words(
                    own, first, majors, own_priors, loans, is_wanted, vocabulary, speller, advance
                )
            )
    encoding = Encoding.of(sections)
    table = build_table(parts, min(total // 4, _MOST_WORD_BUCKETS), WordRowFormat(encoding))
    return {
        "full.profiles": profiles.tobytes(),
        "full.words": table.buckets,
        "full.word-rows": table.rows,
        "full.encoding": encoding._replace(latin_word_buckets=table.latin_buckets).section(),
    }


def _commonest_words(lexicons: Sequence[Lexicon], priors: Array, vocabulary: Vocabulary) -> Array:
    """Whether each word of the vocabulary has a chance of a place in the table."""
    best = np.full(vocabulary.size, -np.inf, np.float32)
    for lexicon, prior in zip(lexicons, priors.tolist(), strict=True):
        best[lexicon.words] = np.maximum(best[lexicon.words], commonness(lexicon, prior))
    most = int(_SCORED_FOR_A_SLOT * layout.SLOTS * _MOST_WORD_BUCKETS)
    is_wanted: Array = best > (np.partition(best, -most)[-most] if most < len(best) else -np.inf)
    return is_wanted


def reporting(stage: str, items: Sequence[T], report: Report | None) -> Iterator[T]:
    for done, item in enumerate(items):
        if report:
            report(stage, done, len(items))
        yield item
    if report:
        report(stage, len(items), len(items))
