"""What is particular to the bundled full model: which sources, how trusted, and which priors."""

from collections.abc import Sequence

from langid_ngram.corpus.source import Source
from langid_ngram.tags import parse_tag
from langid_ngram.training.build import Recipe, Report, full_sections
from langid_ngram.training.sections import Sections

# Too thin to be recognised, or so near a widely written language that they take more of its texts
# than they win of their own.
_LEFT_OUT = """
    ach alt anp arq av bas bbc bik cbk dtp gag gcf grc gsw guz hil io jam kha krc kum kv kzj lgg
    lwg mas mfe mh mnw myv myx new nij nst nuj nyn os pam pcm pms quc sco son swg tet udm vo vot
    wuu xal
"""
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
}

# Log priors in nats, by a rough estimate of how widely each language is written.
_PRIORS = {
    0.7: "en",
    0.0: "ar de es fr id it ja ko nl pl pt ru tr vi zh",
    -1.1: """
        af am az be bg bn bs ca cs da el et eu fa fi gu he hi hr hu hy is ka kk km kn lo lt lv mk ml
        mn mr ms my nb ne pa ro si sk sl sq sr sv sw ta te th tl uk ur uz
    """,
    -2.0: """
        as bo ceb ckb cy dv eo ga gl ha ht ig jv ku ky la lb lg mg mi mt nn om or ps rw sd sn so st
        tg ti tk tn ts tt ug xh yo zu
    """,
}
_LEAST_PRIOR = -4.0


def bundled_sections(sources: Sequence[Source], report: Report | None = None) -> Sections:
    languages = {source: parse_tag(source.tag)[0] for source in sources}
    chosen = [
        source
        for source, language in languages.items()
        if language not in _LEFT_OUT.split() and (language, _family(source)) not in _UNFIT
    ]
    recipe = Recipe(
        trust={source.name: _TRUST.get(_family(source), 1.0) for source in chosen},
        priors=dict.fromkeys(languages.values(), _LEAST_PRIOR)
        | {code: prior for prior, codes in _PRIORS.items() for code in codes.split()},
        intruders=("en", "es", "fr", "ru"),
        mixed_in={"afrisenti": "en"},
    )
    return full_sections(chosen, recipe=recipe, report=report)


def _family(source: Source) -> str:
    return "gutenberg" if source.name.startswith("gutenberg-") else source.name
