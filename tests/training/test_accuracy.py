"""The limits on the figures of docs/accuracy.md, and the measures behind them."""

import os

import pytest
from accuracy import DOCS, figure_table, with_tables
from figures import TABLES, Table, measured
from material import (
    ELDC_LANGUAGES,
    ESTABLISHED,
    EVEN,
    POSTS,
    QUERIES,
    ROMANISED,
    SMALL,
    UDHR,
    UNEVEN,
    Material,
    credited,
)
from measures import (
    FLORES,
    LINGUA_SETS,
    Ours,
    are_kin,
    calibration_error,
    languages_of,
    mean_accuracy,
    only,
    passes_case,
    share_error,
)
from trial import Trial

from langid_ngram.corpus.labelled import Labelled
from langid_ngram.errors import InputError
from langid_ngram.full.model import BUNDLED, FullModel

# Each is just short of what the model reaches, which this prints in the same order:
#     python benchmarks/accuracy.py ../shared --alone
LIMITS = {
    "FLORES, 195 languages": ">= 90.0",
    "UDHR, 417 languages": ">= 70.1",
    "172 small languages": ">= 86.5",
    "posts": ">= 96.9",
    "queries": ">= 86.4",
    "romanised, 12 of South Asia": ">= 92.1",
    "romanised Greek / Arabic": ">= 70.0 / >= 97.3",
    "sentences / posts lost to a newer language": "<= 0.1 / <= 0.1",
    "English sentences / posts / queries called romanised": "<= 0.7 / <= 0.7 / <= 2.7",
    "formal Arabic kept as `ar`: sentences / FLORES / UDHR": ">= 99.1 / >= 98.0 / >= 99.3",
    "among Lingua's 75": ">= 82.0 / >= 92.3 / >= 97.3",
    "the same texts, every language on": ">= 79.0 / >= 90.9 / >= 97.2",
    "the same, weighed by share of the web": ">= 90.9 / >= 97.4 / >= 99.3",
    "among eldc's 60, on the 54 tested": ">= 87.0 / >= 95.9 / >= 99.3",
    "English and one other": ">= 94.7 / >= 98.6 / >= 99.6",
    "two close languages": ">= 79.0 / >= 87.0 / >= 92.7",
    "English and two others": ">= 90.8 / >= 97.3 / >= 99.5",
    "three close languages": ">= 78.0 / >= 88.6 / >= 96.2",
    "with the right hint": ">= 97.9 / >= 98.3 / >= 98.5",
    "with a random hint": ">= 72.3 / >= 90.0 / >= 96.9",
    "letter-spaced": ">= 97.0 / >= 95.7",
    "letter-spaced, with no wider gap between words": ">= 88.1 / >= 86.9",
    "without spaces": ">= 94.3 / >= 92.0",
    "prose that looks like noise, such as a sentence about code": ">= 98.3",
    "the first 46 kinds": ">= 46",
    "19 more kinds": ">= 19",
    "unknown languages that pass": "<= 8.5",
    "noise that passes": "<= 2.1",
    # These samples vary with the installed packages, so the margin is wider.
    "our own noise that passes: mean / worst kind": "<= 2.8 / <= 5.5",
    "other languages that pass when English alone is named": "<= 2.3 / <= 0.9 / <= 0.5",
    "known languages that pass": ">= 74.5",
    "… passing in posts / queries / UDHR": ">= 83.5 / >= 58.3 / >= 74.4",
    "wrong among those": "<= 2.8",
    "… wrong in posts / queries / UDHR": "<= 0.7 / <= 1.4 / <= 4.5",
    "wrong if a macrolanguage and its members are one": "<= 2.2",
    "… wrong by that rule in posts / queries / UDHR": "<= 0.7 / <= 1.4 / <= 3.4",
    "FLORES answers given 0.75 to 0.85 that are right": ">= 71.5",
    "Lingua's sets, among its 75": "<= 0.018 / <= 0.019 / <= 0.013",
    "Lingua's sets, every language on": "<= 0.023 / <= 0.015 / <= 0.011",
    "FLORES / UDHR / small languages": "<= 0.037 / <= 0.072 / <= 0.040",
    "posts / queries / romanised": "<= 0.040 / <= 0.073 / <= 0.038",
    "a language with 60% or more wins": ">= 99.6 / >= 99.5",
    "even mixes that get over 0.7": "<= 0.6 / <= 0.5",
    "error of `shares`, in points": "<= 1.0 / <= 1.8",
    "Turkish-German words right": ">= 95.2",
    "plain Turkish or German sentences split: Lingua's / FLORES": "<= 0.4 / <= 0.4",
    "the same for the worst of four other pairs": "<= 0.8 / <= 0.9",
    "joined sentences right / lone ones split": ">= 98.4 / <= 1.4",
    "the same in all of FLORES that it knows": ">= 93.6 / <= 1.2",
}
FIGURES = {title: each for table in TABLES.values() for title, each in table.figures.items()}


@pytest.fixture(scope="module")
def material(shared):
    return Material(shared)


@pytest.fixture(scope="module")
def ours(material):
    return Trial(Ours(), material)


@pytest.mark.parametrize("title", LIMITS)
def test_figure(ours, title):
    found = measured(FIGURES[title], ours)
    for figure, limit in zip(found, LIMITS[title].split(" / "), strict=True):
        sign, bound = limit.split()
        holds = {">=": figure >= float(bound), "<=": figure <= float(bound)}[sign]
        assert holds, f"{' / '.join(f'{x:.3f}' for x in found)} is not {LIMITS[title]}"


def test_every_figure_has_a_limit():
    assert list(LIMITS) == [title for table in TABLES.values() for title in table.figures]


def test_the_model_is_broad_and_small():
    model = FullModel()
    assert len(model.languages) >= 1400
    assert len(ESTABLISHED) == 198
    assert set(model.languages) >= ESTABLISHED
    tags = {"-".join(variety) for variety in model.varieties}
    assert tags >= {"zh-Hans", "zh-Hant", "sr-Cyrl", "sr-Latn", "uz-Cyrl", "uz-Latn"}
    assert os.path.getsize(BUNDLED) <= 90_000_000


def test_the_sets_are_as_their_titles_say(material):
    sizes = {FLORES: 195, UDHR: 417, SMALL: 172, ROMANISED: 14, LINGUA_SETS[0]: 75}
    assert {name: len(languages_of(material.examples(name))) for name in sizes} == sizes
    assert len(set(ELDC_LANGUAGES) & set(material.seventy_five)) == 54
    for name, kinds in {"cases": 46, "cases-2": 19}.items():
        assert len({case["kind"] for case in material.cases(name) if "call" not in case}) == kinds


@pytest.mark.parametrize("portion", [UNEVEN, EVEN])
def test_pages_are_mixed_as_asked(material, portion):
    for pages in material.pages(portion):
        assert all(portion[0] <= page.shares[page.language] <= portion[1] for page in pages)
        assert len({page.text for page in pages}) == 1000


class AlwaysEnglish:
    name, languages = "always English", ("en", "fr")

    def __init__(self, confidence=0.9):
        self.confidence = confidence

    def detect(self, texts, languages=None):
        return [("en", self.confidence, None)] * len(texts)

    def spans(self, texts, languages=None):
        return [[(0, 5, "en"), (5, 999, "de")]] * len(texts)


def test_the_measures_count_what_they_say(material):
    flores = material.examples(FLORES)
    examples = [*only(flores, ["en"])[:10], *only(flores, ["fr"])]
    all_english = AlwaysEnglish().detect(examples)
    assert mean_accuracy(examples, all_english) == 50
    assert calibration_error(examples, all_english) == pytest.approx(0.9 - 10 / len(examples))
    assert share_error({"en": 0.7, "fr": 0.3}, {"en": 0.6, "de": 0.4}) == pytest.approx(40)

    trial = Trial(AlwaysEnglish(), material)
    assert trial.accuracy(POSTS) == 100 / 20
    assert trial.weighed_by_the_web(LINGUA_SETS[0]) == pytest.approx(43, abs=1)
    assert trial.sure_of_unknown() == trial.sure_of_noise() == trial.sure_of_known(UDHR) == 100
    assert trial.wrong_when_sure(QUERIES) == 50  # Only English and French are known.
    assert Trial(AlwaysEnglish(0.899), material).sure_of_unknown() == 0
    right, split = trial.joined_sentences(["en", "fr"])
    assert 0 < right < 2
    assert split == 100


def test_only_some_sets_accept_a_second_answer():
    examples = [Labelled("hi", ""), Labelled("ar", ""), Labelled("arz", "")]
    answers = [("ur", 1, None), ("arz", 1, None), ("ar", 1, None)]
    for name, expected in {ROMANISED: "hi ar ar", QUERIES: "ur ar ar", UDHR: "ur arz ar"}.items():
        assert [answer[0] for answer in credited(name, examples, answers)] == expected.split()


def test_a_macrolanguage_is_kin_to_its_members_but_they_are_not_to_each_other():
    assert are_kin("ar", "arz")
    assert are_kin("arz", "ar")
    assert not are_kin("arz", "ary")


@pytest.mark.parametrize(
    ("case", "answer", "passes"),
    [
        ({"expect": ["zh-Hans"]}, ("zh", 0.9, "Hant"), False),
        ({"expect": ["zh-Hans"]}, ("zh", None, None), True),
        ({"expect": ["und"], "max_confidence": 0.5}, ("la", 0.5, "Latn"), True),
        ({"expect": ["und"], "max_confidence": 0.5}, ("la", None, None), False),
        ({"expect": ["en"], "never_above": 0.7}, ("en", 0.71, "Latn"), False),
    ],
)
def test_cases_are_judged_by_their_own_rules(case, answer, passes):
    assert passes_case(case, answer) == passes


def test_an_identifier_without_confidences_has_no_column_for_them(material):
    trials = [Trial(AlwaysEnglish(None), material)]
    assert "always English" not in next(figure_table(Table({"": Trial.sure_of_noise}), trials))


def test_tables_are_rewritten_in_place():
    page = "Before.\n\n<!-- table: a b -->\nold\n<!-- end -->\n\nAfter.\n"
    written = with_tables(page, {"a b": r"| \1 |"})
    assert written == page.replace("old", "\n| \\1 |\n")
    assert with_tables(written, {"a b": r"| \1 |"}) == written
    with pytest.raises(InputError, match="a b, c"):
        with_tables(page, {"c": ""})


def test_the_page_has_a_place_for_every_table():
    page = (DOCS / "accuracy.md").read_text("utf-8")
    assert all(f"<!-- table: {name} -->" in page for name in TABLES)
