"""Add languages, or text for known ones, to a model whose corpora are not at hand.

A new language gets a class, a spelling model, and a place in the rows of its words. More text for
a known language is mixed into the rows of that text's words. Either counts by its amount.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import median_low
from typing import NamedTuple

import numpy as np

from langid_ngram.corpus.source import Source
from langid_ngram.full.kernels import layout
from langid_ngram.full.model import FullModel
from langid_ngram.full.results import NO_VARIETY
from langid_ngram.training.arrays import Array
from langid_ngram.training.build import Report, count_sources, mix_lexicons, reporting
from langid_ngram.training.discriminative import discriminative_section
from langid_ngram.training.fit import profiles_with_fit
from langid_ngram.training.hashtables import OpenTable
from langid_ngram.training.kernel import Vocabulary
from langid_ngram.training.lexicon import Lexicon
from langid_ngram.training.listing import WordLister
from langid_ngram.training.loans import note_loans, stored_rarity
from langid_ngram.training.rows import NgramRowFormat, WordRowFormat
from langid_ngram.training.sections import (
    PROFILE,
    Class,
    Encoding,
    Sections,
    class_sections,
    engine_for,
    profile_sections,
    read_classes,
    read_profiles,
    script_table,
)
from langid_ngram.training.spelling import major_ngrams, minor_table, ngram_entries
from langid_ngram.training.vetting import check_languages

_NEW_PRIOR = -1 * layout.PER_NAT  # That of a national language.
# In running words: how much new text weighs as much as what the model had. A new language starts
# with the least, so that a word of a few lines is not taken for one of its commonest. The most is
# far below what large languages have, since a user's text is more like what the user will ask.
_LEAST_WEIGHT, _MOST_WEIGHT = 1000, 100_000
_HEAPS_EXPONENT = 1.25  # A list of n words stands for a text of n to this power (Heaps 1978).
_RESPELLING_GROWTH = 2  # A text with this many times a language's words gives it its spelling.


class _Addition(NamedTuple):
    """One variety's new text."""

    lexicon: Lexicon  # Its probabilities sum to `share`.
    share: float  # Of the class's probability.
    is_new: bool
    gives_spelling: bool


def extended_sections(
    base: FullModel, sources: Sequence[Source], *, report: Report | None = None
) -> Sections:
    old: Sections = {
        name: section for name, section in base.sections().items() if name.startswith("full.")
    }
    classes, encoding = read_classes(old), Encoding.of(old)
    buckets, rows = old["full.words"], old["full.word-rows"]
    words = OpenTable(buckets, rows, encoding.latin_word_buckets, WordRowFormat(encoding))
    if "full.amounts" not in old:
        classes = _with_listed_amounts(classes, words)
    vocabulary, scanner = Vocabulary(), engine_for(old)
    counts = count_sources(sources, vocabulary, scanner, report)
    check_languages(sources, counts, classes, words, vocabulary)
    known = {class_.variety: class_ for class_ in classes}
    additions = [
        _weighed(lexicon, known.get(lexicon.variety))
        for lexicon in mix_lexicons(counts, vocabulary, scanner, report)
    ]

    classes, moved = _classes_with(additions, classes)
    words.move_classes(moved)
    numbers = {class_.variety: number for number, class_ in enumerate(classes)}
    added = {numbers[each.lexicon.variety]: each for each in additions}
    spelled = {number: each.lexicon for number, each in added.items() if each.gives_spelling}
    newcomers = [each.lexicon for each in additions if each.is_new]
    sections = old | class_sections(classes)
    sections |= _profile_sections(old, moved, spelled, classes, vocabulary)
    sections |= _ngram_sections(old, script_table(sections), spelled, classes, vocabulary, report)
    telling = discriminative_section(newcomers, vocabulary)
    sections["full.telling"] = bytes(old["full.telling"]) + telling
    sections |= _word_sections(added, words, sections, vocabulary, report)
    sections["full.profiles"] = profiles_with_fit(sections, spelled, vocabulary)
    return sections


def _with_listed_amounts(classes: Sequence[Class], words: OpenTable) -> list[Class]:
    """For a model that kept no amounts: each class has at least the words that it leads in."""
    counts = words.keys_led(len(classes)).tolist()
    return [each._replace(distinct_words=n) for each, n in zip(classes, counts, strict=True)]


def _amount(text: Lexicon | Class) -> float:
    """In running words."""
    return float(max(text.running_words, text.distinct_words**_HEAPS_EXPONENT))


def _weighed(lexicon: Lexicon, known: Class | None) -> _Addition:
    known_words = known.distinct_words if known else 0
    new, old = _amount(lexicon), max(_amount(known) if known else 0, _LEAST_WEIGHT)
    # Only a text that really is the larger may outweigh the old, which was probably broader.
    share = max(min(new / (new + _MOST_WEIGHT), 0.5), new / (new + old))
    outgrows = share > 0.5 and lexicon.distinct_words > _RESPELLING_GROWTH * known_words
    scaled = replace(lexicon, probabilities=lexicon.probabilities * share)
    return _Addition(scaled, share, not known, not known or outgrows)


def _classes_with(
    additions: Sequence[_Addition], old: Sequence[Class]
) -> tuple[list[Class], Array]:
    """All classes in order, and the new number of each old one."""
    usual = median_low(class_.prior for class_ in old if class_.variety != NO_VARIETY)
    prior = max(_NEW_PRIOR, usual)  # In a model without priors, all stay equal.
    # Whoever adds text for a small language expects to meet it, as if it were new.
    shares = {each.lexicon.variety: each.share for each in additions}
    classes = [
        each._replace(
            prior=each.prior + round(shares.get(each.variety, 0) * max(prior - each.prior, 0))
        )
        for each in old
    ]
    for lexicon in (each.lexicon for each in additions if each.is_new):
        # Where a script has minor classes, one more major class would slow every unlisted word.
        peers = [class_.is_major for class_ in classes if class_.script == lexicon.script]
        is_major = all(peers) and len(peers) < layout.MOST_MAJORS
        classes.append(Class(lexicon.script, lexicon.variety, prior, is_major))
    order = np.lexsort(([not each.is_major for each in classes], [each.script for each in classes]))
    return [classes[place] for place in order], np.argsort(order)[: len(old)].astype(np.uint16)


def _with_amounts(class_: Class, lexicon: Lexicon, unlisted_words: int) -> Class:
    """The old text is gone, so its words are taken to be those that the table had for it."""
    distinct = class_.distinct_words + min(unlisted_words, lexicon.distinct_words)
    return class_._replace(
        running_words=class_.running_words + lexicon.running_words,
        distinct_words=max(distinct, lexicon.distinct_words),
    )


def _profile_sections(
    old: Sections,
    moved: Array,
    spelled: Mapping[int, Lexicon],
    classes: Sequence[Class],
    vocabulary: Vocabulary,
) -> Sections:
    """The old profiles at their new numbers, and the spelling of the minor classes."""
    profiles = np.zeros(len(classes), PROFILE)
    profiles[moved] = read_profiles(old)
    profiles["loans"]["donor"] = moved[profiles["loans"]["donor"]]
    buckets = np.frombuffer(old["full.minor-ngrams"], "<u4")
    places = profiles[["first_bucket", "bucket_count"]].tolist()
    tables = [buckets[first : first + count].tobytes() for first, count in places]
    for number, lexicon in spelled.items():
        profiles["rarity"][number] = stored_rarity(lexicon)
        if not classes[number].is_major:
            tables[number] = minor_table(lexicon, vocabulary)
    return profile_sections(profiles, tables)


def _ngram_sections(
    old: Sections,
    scripts: Array,
    spelled: Mapping[int, Lexicon],
    classes: Sequence[Class],
    vocabulary: Vocabulary,
    report: Report | None,
) -> Sections:
    """The spelling of the major classes. Each keeps its column, since new ones come last."""
    majors = [number for number in spelled if classes[number].is_major]
    old_scripts, encoding = script_table(old), Encoding.of(old)
    if not majors and np.array_equal(scripts[:, 4:], old_scripts[:, 4:]):
        return {}
    table = OpenTable(
        old["full.ngrams"],
        old["full.ngram-rows"],
        encoding.latin_ngram_buckets,
        NgramRowFormat(old_scripts),
    )
    models = [
        major_ngrams(spelled[number], classes[number].prior, vocabulary)
        for number in reporting("Learning spelling", majors, report)
    ]
    table.make_room(sum(len(model.keys) for model in models))
    for number, model in zip(majors, models, strict=True):
        lexicon = spelled[number]
        column = number - scripts[lexicon.script, 0]
        if column < old_scripts[lexicon.script, 4]:
            rows = table.rows
            is_own = (rows.classes == column) & (rows.notes == lexicon.script)[rows.owners]
            table.rows = rows.only(~is_own)
        script, keys, own, worth = ngram_entries(lexicon.script, [model], column)
        ranking = np.argsort(-worth, kind="stable")
        others = table.get(script, keys[ranking])
        # A fingerprint can match by chance, and another script's row has other classes.
        others = others.only((others.notes == script)[others.owners])
        table.put(script, keys[ranking], own.take(ranking).beside(others))
    packed = table.pack(NgramRowFormat(scripts))
    return {
        "full.ngrams": packed.buckets,
        "full.ngram-rows": packed.rows,
        "full.encoding": encoding._replace(latin_ngram_buckets=packed.latin_buckets).section(),
    }


def _word_sections(
    added: Mapping[int, _Addition],
    words: OpenTable,
    sections: Sections,
    vocabulary: Vocabulary,
    report: Report | None,
) -> Sections:
    """With the loans and the amounts, which depend on the words that the table had."""
    classes, profiles = read_classes(sections), read_profiles(sections)
    words.make_room(sum(len(each.lexicon.words) for each in added.values()))
    lister = WordLister(words, sections, vocabulary)
    for number in reporting("Scoring words", list(added), report):
        lexicon, share, is_new, _ = added[number]
        loans = lister.find_loans(lexicon, number, share) if is_new else []
        unlisted = lister.list_words(lexicon, number, share)
        classes[number] = _with_amounts(classes[number], lexicon, unlisted)
        if classes[number].is_major:
            lister.lend(loans)
        else:
            note_loans(profiles, loans, 0)
    encoding = Encoding.of(sections)
    if len(classes) > 1 << encoding.class_bits:  # Until then, format 1's finer gains are kept.
        encoding = Encoding(latin_ngram_buckets=encoding.latin_ngram_buckets)
    packed = words.pack(WordRowFormat(encoding))
    return {
        **class_sections(classes),
        "full.profiles": profiles.tobytes(),
        "full.words": packed.buckets,
        "full.word-rows": packed.rows,
        "full.encoding": encoding._replace(latin_word_buckets=packed.latin_buckets).section(),
    }
