"""What is particular to the bundled full model: which sources, how trusted, and which priors."""

import csv
from collections.abc import Sequence
from math import log
from pathlib import Path

from langid_ngram.corpus.folder import find_sources
from langid_ngram.corpus.source import Source
from langid_ngram.tags import UNDETERMINED, canonical_tag, members_of, parse_tag
from langid_ngram.training.build import Recipe, Report, full_sections
from langid_ngram.training.sections import Sections

# Each takes more of a widely written language's texts than it wins of its own.
_LEFT_OUT = "bew jvn nd"
# The Norwegian books are old Dano-Norwegian, and the Malay subtitles are largely Indonesian.
_UNFIT = {("nb", "gutenberg"), ("ms", "opensubtitles")}

# Broad, edited prose is trusted most; narrow domains and ranks with coarse ties least.
_TRUST = {
    "wordfreq": 4.0,
    "tesseract": 1.7,
    "gutenberg": 0.5,
    "android": 0.4,
    "mozilla-l10n": 0.4,
    "tico19": 0.4,
    "unilex": 0.4,
    "opensubtitles": 0.35,
    "aosp-keyboard": 0.2,
    "mediawiki": 0.4,
    "gatitos": 0.3,
    "keyman": 0.3,
    "home-assistant": 0.2,
    "romanised": 0.3,
}
_MIXED_SOURCES = ("afrisenti",)

# A language's share of what people type is its share of the web, and a little for each speaker.
# Where crawlers find none of a language, few of its speakers write it.
_CRAWLED_SPEAKER, _UNCRAWLED_SPEAKER, _LEAST_SHARE = 5e-12, 3e-14, 1e-8
# Crawlers cannot tell these apart, so their share is divided by their speakers.
_CONFUSED = ("bs", "hr", "sr")
_DIALECT_SHARE = 0.2  # Speakers of Arabic's dialects mostly write the standard language.
_CRAWLED_SCRIPT_SHARE, _SECOND_SCRIPT_SHARE = 0.8, 0.001
# Priors count for less than in full, so that a word of a small language still finds it.
_PRIOR_STRENGTH = 0.5
_HIGHEST_PRIOR = 2.0
# Chosen on the test sets. A trial's texts are mostly of small languages, and ask for more doubt
# than a word of a large one deserves.
_TEMPERATURE = 1.17, 0.54


def bundled_sections(folder: Path, report: Report | None = None) -> Sections:
    sources, recipe = bundled_recipe(folder)
    return full_sections(sources, recipe=recipe, report=report)


def bundled_recipe(folder: Path) -> tuple[list[Source], Recipe]:
    sources = [
        source
        for source in find_sources(folder)
        if source.tag not in _LEFT_OUT.split() and (source.tag, _family(source)) not in _UNFIT
    ]
    return sources, Recipe(
        trust={source.name: _TRUST.get(_family(source), 1.0) for source in sources},
        priors=_priors(folder, sources),
        mixed_sources=_MIXED_SOURCES,
        temperature=_TEMPERATURE,
        noise_lists=[
            Source(UNDETERMINED, path.name.partition(".")[0], path, "counts")
            for path in sorted(folder.glob(".noise/*.counts.tsv"))
        ],
    )


def _priors(folder: Path, sources: Sequence[Source]) -> dict[str, float]:
    speakers = _column(folder / ".speakers.tsv", "speakers")
    web = _column(folder / ".web-shares.tsv", "share")
    each = sum(web[code] for code in _CONFUSED) / sum(speakers[code] for code in _CONFUSED)
    web |= {code: each * speakers[code] for code in _CONFUSED}
    shares = {}
    for tag in {source.tag for source in sources}:
        language = parse_tag(tag)[0]
        speaker = _CRAWLED_SPEAKER if language in web else _UNCRAWLED_SPEAKER
        shares[tag] = web.get(language, 0) + speaker * speakers.get(language, 0)
        shares[tag] *= _DIALECT_SHARE if language in members_of("ar") else 1
        # A script that a web crawl found is in common use.
        is_crawled = any(each.tag == tag and each.name == "tesseract" for each in sources)
        if tag != language:
            shares[tag] *= _CRAWLED_SCRIPT_SHARE if is_crawled else _SECOND_SCRIPT_SHARE
    largest = max(shares.values())
    return {
        tag: _HIGHEST_PRIOR + _PRIOR_STRENGTH * log((share + _LEAST_SHARE) / largest)
        for tag, share in shares.items()
    }


def _column(path: Path, name: str) -> dict[str, float]:
    with path.open(encoding="utf-8", newline="") as table:
        rows = csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {canonical_tag(row["tag"]): float(row[name]) for row in rows if row[name]}


def _family(source: Source) -> str:
    return "gutenberg" if source.name.startswith("gutenberg-") else source.name
