"""What the user expects: hints, priors and a least confidence."""

import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from langid_ngram import Detector, InputError, detect

from .texts import PAGES, TEXTS, any_text

WORD = "hotel"  # It is at home in many languages.
HINTS = ["es", None, "pt-BR", "nl,en;q=0.1", "", "pl"]


@pytest.mark.parametrize("language", ["de", "es", "it", "nl", "pl", "pt"])
def test_a_hint_settles_a_word_in_every_call(detector, language):
    assert detector.detect(WORD, hint=language).language == language
    assert detector.rank(WORD, hint=language)[0].language == language
    assert detector.explain(WORD, hint=language).languages[0] == language
    assert detector.spans(WORD, hint=language)[0].language == language
    assert detector.shares(WORD, hint=language) == {language: 1}


def test_a_clear_text_overrules_a_hint(detector):
    for language, page in PAGES.items():
        for hint in (*PAGES, "ja", "tpi"):
            assert detector.detect(page.partition(". ")[0], hint).language == language


def test_a_hint_is_forgotten(detector):
    before = detector.rank(WORD)
    detector.detect(WORD, hint="pl")
    assert detector.rank(WORD) == before
    assert detector.detect_many([WORD]) == before[:1]


@pytest.mark.parametrize(
    "hint",
    [
        *("PT", "pt-BR", "pt_BR.UTF-8", "por", "por_Latn", " pt ", ["pt"], ("pt", "pt-PT"), {"pt"}),
        *("pt-BR,pt;q=0.9", "pt, *;q=0.5", "pt,es;q=0", "zz,pt", "Accept-Language: pt-BR"),
    ],
    ids=repr,
)
def test_ways_to_write_a_hint(detector, hint):
    assert detector.rank(WORD, hint=hint) == detector.rank(WORD, hint="pt")


def test_a_header_s_weights_count(detector):
    assert detector.detect(WORD, "es;q=0.1,pt").language == "pt"
    assert detector.detect(WORD, "es,pt;q=0.1").language == "es"
    assert detector.rank(WORD, hint=iter(["es", "pt"])) == detector.rank(WORD, hint="pt, es")
    assert {result.language for result in detector.rank(WORD, 2, ["es", "pt"])} == {"es", "pt"}


@pytest.mark.parametrize(
    "hint",
    ["", [], "*", "und", "zz", ";;,=", "pt;q=nan", "pt;q=-1", "\0\ud800", "," * 1000 + "pt"],
    ids=lambda hint: ascii(hint)[:12],
)
def test_a_hint_that_names_no_language_is_passed_over(detector, hint):
    assert detector.rank(WORD, hint=hint) == detector.rank(WORD)


def test_a_hint_cannot_add_a_candidate():
    named = Detector(languages="es,it")
    assert named.rank(WORD, hint="pt") == named.rank(WORD)


@pytest.mark.parametrize("hint", [5, b"pt", [None], [b"pt"]], ids=repr)
def test_a_hint_of_the_wrong_type(detector, hint):
    with pytest.raises(TypeError, match="a hint must be"):
        detector.detect(WORD, hint)


@pytest.mark.parametrize(
    ("count", "make"),
    [
        pytest.param(13_000, "qaa,x{}".format, id="many"),
        pytest.param(100, lambda number: f"{number}" + "x" * 100_000, id="long"),
        pytest.param(100, lambda number: [f"{number}" + "x" * 100_000], id="long-in-a-list"),
    ],
)
def test_strangers_hints_take_bounded_memory(tiny_model, count, make):
    detector = Detector(model=tiny_model)
    detector.detect("ta", "qaa,x")
    tracemalloc.start()
    try:
        for number in range(count):
            detector.detect("ta", make(number))
        kept = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert kept < 4 << 20


def test_threads_with_more_hints_than_are_kept(tiny_model):
    detector, languages = Detector(model=tiny_model), ["qaa", "qab", "qac", "qad"]
    count = 3000

    def ask(language):
        hints = [f"{language},x{number}" for number in range(count)]
        return detector.detect_many(["ta"] * count, hints=hints)

    expected = [[detector.detect("ta", language)] * count for language in languages]
    assert len({answers[0] for answers in expected}) == len(languages)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, languages)) == expected


@pytest.mark.parametrize(
    ("library", "make"),
    [
        ("builtins", lambda _, values: values),
        ("builtins", lambda _, values: iter(values)),
        ("numpy", lambda np, values: np.array(values, dtype=object)),
        ("pyarrow", lambda pa, values: pa.array(values)),
        ("pyarrow", lambda pa, values: pa.chunked_array([values[:2], values[2:]])),
        ("pyarrow", lambda pa, values: pa.array(values).dictionary_encode()),
        ("pandas", lambda pd, values: pd.Series(values)),
        ("pandas", lambda pd, values: pd.Series(values, dtype="string[pyarrow]")),
        ("pandas", lambda pd, values: pd.Series(values, dtype="category")),
        ("polars", lambda pl, values: pl.Series(values)),
    ],
)
@pytest.mark.parametrize("usual", [None, "it"])
def test_a_column_of_hints(detector, needs, library, make, usual):
    module, texts = needs(library), [WORD] * len(HINTS)
    expected = [detector.detect(WORD, hint or usual) for hint in HINTS]
    assert (
        detector.detect_many(make(module, texts), hint=usual, hints=make(module, HINTS)) == expected
    )
    columns = detector.detect_columns(texts, hint=usual, hints=make(module, HINTS))
    assert list(columns.language) == [result.language for result in expected]


def test_hints_stay_with_their_texts_across_threads(detector):
    expected = [detector.detect(WORD, hint) for hint in HINTS] * 5000
    assert detector.detect_many([WORD] * len(expected), 2, hints=HINTS * 5000) == expected


def test_a_column_of_hints_must_fit(detector):
    with pytest.raises(InputError, match="2 hints for 3 texts"):
        detector.detect_many([WORD] * 3, hints=["es", "pt"])
    with pytest.raises(TypeError, match="`hint`"):
        detector.detect_many([WORD] * 2, hints="es")


def test_priors_settle_a_word_and_exclude_nothing():
    dutch = Detector(priors={"nl": 900, "en": 100})
    assert dutch.detect(WORD).language == "nl"
    assert dutch.detect(WORD, hint="en").language == "en"
    assert [dutch.detect(page).language for page in PAGES.values()] == list(PAGES)


def test_only_the_proportions_of_priors_matter():
    counts = Detector(priors={"nl": 900, "en": 100, "und": 5000, "fr": 0})
    shares = Detector(priors={"nld": 0.9, "en-GB": 0.1})
    assert counts.detect_many(TEXTS) == shares.detect_many(TEXTS)


def test_priors_among_named_languages():
    for likely, other in (("es", "pt"), ("pt", "es")):
        named = Detector(languages="es,pt", priors={likely: 20, other: 1, "en": 1000})
        assert named.detect("casa").language == likely


@pytest.mark.parametrize(
    "weight",
    [-1, float("nan"), float("inf"), 10**400, "8", None],
    ids=lambda weight: repr(weight)[:6],
)
def test_a_prior_is_a_number_from_0_up(weight):
    with pytest.raises(InputError, match="a number from 0 up"):
        Detector(priors={"en": weight})


def test_mistaken_priors_are_named():
    with pytest.raises(InputError, match="frenc"):
        Detector(priors={"frenc": 1})
    with pytest.raises(TypeError, match="must map"):
        Detector(priors=["en"])
    with pytest.raises(InputError, match="`priors`"):
        Detector(languages={"en": 0.8, "fr": 0.2})


@pytest.fixture(scope="module", params=[0.07, 0.5, 0.9, 0.999])
def strict(request):
    return request.param, Detector(min_confidence=request.param)


@given(st.one_of(st.sampled_from(TEXTS), any_text))
def test_a_least_confidence_only_withholds(detector, strict, text):
    least, withholding = strict
    kept = [result for result in detector.rank(text) if result.confidence >= least]
    expected = kept or [("und", 0, "Zyyy")]
    assert withholding.rank(text) == expected
    assert [withholding.detect(text)] == withholding.detect_many([text]) == expected[:1]
    assert all(s.confidence >= least or s.language == "und" for s in withholding.spans(text))


def test_a_confidence_that_equals_the_least_passes(detector):
    for text in (WORD, "casa", "die", "la mer", "no"):
        result = detector.detect(text)
        assert Detector(min_confidence=result.confidence).detect(text) == result
        assert Detector(min_confidence=result.confidence + 0.001).detect(text).language == "und"


@pytest.mark.parametrize("least", [-0.1, 1.1, 90, float("nan")])
def test_a_least_confidence_is_from_0_to_1(least):
    with pytest.raises(InputError, match="from 0 to 1"):
        Detector(min_confidence=least)


def test_the_plain_function_takes_a_hint():
    assert detect(WORD, hint="pt").language == "pt"


def test_a_hint_of_one_script_favours_the_language_in_the_other(detector):
    assert detector.detect("谢谢", hint="zh-TW").tag == "zh"


def test_nan_is_a_missing_text_or_hint(detector):
    nan = float("nan")
    results = detector.detect_many([WORD, nan], hints=[nan, "pt"], hint="pl")
    assert [result.language for result in results] == ["pl", "und"]


def test_a_tag_of_the_wrong_type():
    with pytest.raises(TypeError, match="must be a str, not NoneType"):
        Detector(languages=["en", None])
