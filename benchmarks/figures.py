"""Every figure of docs/accuracy.md, by table. The tests hold the bundled model to each of them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from material import (
    ELDC_LANGUAGES,
    POSTS,
    QUERIES,
    ROMANISED,
    SENTENCES,
    SMALL,
    UDHR,
)
from measures import FLORES, LINGUA_SETS, are_kin
from trial import Trial

_REAL = (POSTS, QUERIES, UDHR)
_GREEK_AND_ARABIC = ("el", "ar")
CANDIDATES = {
    "English and one other": "en,ar en,de en,es en,fr en,it en,nl en,pl en,pt en,sw en,tl en,tr",
    "two close languages": "af,nl ar,fa bg,mk bs,hr cs,sk da,nb es,pt hi,mr id,ms ru,uk xh,zu",
    "English and two others": "en,de,nl en,es,pt en,fi,sv en,fr,it en,id,tl en,pl,cs",
    "three close languages": "ar,fa,ur be,ru,uk bg,mk,sr bs,hr,sl ca,es,pt da,nb,nn st,tn,ts",
}

Measure = Callable[[Trial], float | list[float]]


class Table(NamedTuple):
    figures: dict[str, Measure]
    digits: int = 1
    has_peers: bool = True


def measured(measure: Measure, trial: Trial) -> list[float]:
    found = measure(trial)
    return found if isinstance(found, list) else [found]


def _each(method: Callable[..., float], names: Iterable[str], **options: object) -> Measure:
    return lambda t: [method(t, name, **options) for name in names]


_LANGUAGES: dict[str, Measure] = {
    "FLORES, 195 languages": lambda t: t.accuracy(FLORES),
    "UDHR, 417 languages": lambda t: t.accuracy(UDHR),
    "172 small languages": lambda t: t.accuracy(SMALL),
    "posts": lambda t: t.accuracy(POSTS),
    "queries": lambda t: t.accuracy(QUERIES),
    "romanised, 12 of South Asia": lambda t: t.mean_but_for(ROMANISED, _GREEK_AND_ARABIC),
    "romanised Greek / Arabic": lambda t: [t.by_language(ROMANISED)[c] for c in _GREEK_AND_ARABIC],
}
_SHORT_TEXT: dict[str, Measure] = {
    "among Lingua's 75": lambda t: t.on_lingua_s_sets(t.material.seventy_five),
    "the same texts, every language on": Trial.on_lingua_s_sets,
    "the same, weighed by share of the web": _each(Trial.weighed_by_the_web, LINGUA_SETS),
    "among eldc's 60, on the 54 tested": lambda t: t.on_lingua_s_sets(ELDC_LANGUAGES),
}
_CANDIDATES: dict[str, Measure] = {
    title: lambda t, groups=groups: t.in_groups(groups) for title, groups in CANDIDATES.items()
}
_HINTS: dict[str, Measure] = {
    "with the right hint": _each(Trial.hinted, LINGUA_SETS, rightly=True),
    "with a random hint": _each(Trial.hinted, LINGUA_SETS, rightly=False),
}
_NEWCOMERS: dict[str, Measure] = {
    "sentences / posts lost to a newer language": _each(
        Trial.lost_to_newcomers, (SENTENCES, POSTS)
    ),
    "English sentences / posts / queries called romanised": _each(
        Trial.english_called_romanised, (SENTENCES, POSTS, QUERIES)
    ),
    "formal Arabic kept as `ar`: sentences / FLORES / UDHR": lambda t: [
        t.by_language(name)["ar"] for name in (SENTENCES, FLORES, UDHR)
    ],
}
_DAMAGED: dict[str, Measure] = {
    "letter-spaced": lambda t: t.altered(" ".join),
    "letter-spaced, with no wider gap between words": lambda t: t.altered(
        lambda text: " ".join(text.replace(" ", ""))
    ),
    "without spaces": lambda t: t.altered(lambda text: text.replace(" ", "")),
    "prose that looks like noise, such as a sentence about code": Trial.kept_from_noise,
}
_CASES: dict[str, Measure] = {
    "the first 46 kinds": lambda t: t.kinds_passed("cases"),
    "19 more kinds": lambda t: t.kinds_passed("cases-2"),
}
_THRESHOLD: dict[str, Measure] = {
    "unknown languages that pass": Trial.sure_of_unknown,
    "noise that passes": Trial.sure_of_noise,
    "our own noise that passes: mean / worst kind": Trial.sure_of_own_noise,
    "other languages that pass when English alone is named": _each(
        Trial.sure_of_a_lone_candidate, LINGUA_SETS
    ),
    "known languages that pass": lambda t: t.sure_of_known(*_REAL),
    "… passing in posts / queries / UDHR": _each(Trial.sure_of_known, _REAL),
    "wrong among those": lambda t: t.wrong_when_sure(*_REAL),
    "… wrong in posts / queries / UDHR": _each(Trial.wrong_when_sure, _REAL),
    "wrong if a macrolanguage and its members are one": lambda t: t.wrong_when_sure(
        *_REAL, same=are_kin
    ),
    "… wrong by that rule in posts / queries / UDHR": _each(
        Trial.wrong_when_sure, _REAL, same=are_kin
    ),
    "FLORES answers given 0.75 to 0.85 that are right": lambda t: t.right_near(FLORES, 0.8),
}
_CALIBRATION: dict[str, Measure] = {
    "Lingua's sets, among its 75": lambda t: [
        t.calibration(name, t.material.seventy_five) for name in LINGUA_SETS
    ],
    "Lingua's sets, every language on": _each(Trial.calibration, LINGUA_SETS),
    "FLORES / UDHR / small languages": _each(Trial.calibration, (FLORES, UDHR, SMALL)),
    "posts / queries / romanised": _each(Trial.calibration, (POSTS, QUERIES, ROMANISED)),
}
_PAGES: dict[str, Measure] = {
    "a language with 60% or more wins": Trial.majority_wins,
    "even mixes that get over 0.7": Trial.sure_of_even_mixes,
    "error of `shares`, in points": Trial.error_of_shares,
}
_SPANS: dict[str, Measure] = {
    "Turkish-German words right": Trial.switched_words,
    "plain Turkish or German sentences split: Lingua's / FLORES": lambda t: t.split_by_a_pair(
        "de,tr"
    ),
    "the same for the worst of four other pairs": lambda t: t.split_by_a_pair(
        "de,en en,es en,fr es,pt"
    ),
    "joined sentences right / lone ones split": lambda t: t.joined_sentences(
        t.material.seventy_five
    ),
    "the same in all of FLORES that it knows": lambda t: t.joined_sentences(t.identifier.languages),
}

TABLES = {
    "languages": Table(_LANGUAGES),
    "newcomers": Table(_NEWCOMERS, digits=2, has_peers=False),
    "short text": Table(_SHORT_TEXT),
    "candidates": Table(_CANDIDATES),
    "hints": Table(_HINTS),
    "damaged text": Table(_DAMAGED),
    "cases": Table(_CASES, digits=0),
    "threshold": Table(_THRESHOLD),
    "calibration": Table(_CALIBRATION, digits=3),
    "pages": Table(_PAGES),
    "spans": Table(_SPANS),
}
