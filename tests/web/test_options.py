"""The library's options, on every route of the identifier."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from langid_ngram import Detector
from langid_ngram.web import schemas
from langid_ngram.web.identification import Identification
from langid_ngram.web.limits import MOST_KEPT_DETECTORS

CLOSE_CALL = "la casa"
FRENCH = "Les enfants jouent dans le jardin jusqu'à la nuit."
LANGUAGE_IN = {
    "/detect": lambda answer: answer["language"],
    "/rank": lambda answer: answer["results"][0]["language"],
    "/shares": lambda answer: next(iter(answer["shares"])),
    "/spans": lambda answer: answer["spans"][0]["language"],
    "/explain": lambda answer: answer["traces"]["full"]["result"]["language"],
    "/sketch": lambda answer: answer["models"][-1]["language"],
    "/classify": lambda answer: answer["results"][0]["full"],
}


def language(client, path, **request):
    return LANGUAGE_IN[path](client.post(path, json=request).json())


@pytest.mark.parametrize("path", LANGUAGE_IN)
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"hint": "ca"}, "ca"),
        ({"hint": ["ca", "de"]}, "ca"),
        ({"hint": "ca-ES,ca;q=0.9,de;q=0.1,qqq,*;q=0.1"}, "ca"),
        ({"priors": {"ca": 900, "de": 0.5}}, "ca"),
        ({"min_confidence": 0.99}, "und"),
        ({"languages": "ca,de,it", "priors": {"ca": 1}, "hint": "de", "min_confidence": 0.1}, "ca"),
    ],
    ids=str,
)
def test_an_option_settles_a_close_call_for_one_request(client, path, options, expected):
    assert language(client, path, text=CLOSE_CALL, **options) == expected
    assert language(client, path, text=FRENCH, **options | {"languages": None}) == "fr"
    assert language(client, path, text=CLOSE_CALL) == Detector().detect(CLOSE_CALL).language
    assert Detector().detect(CLOSE_CALL).language != expected


def test_the_requests_own_header_is_no_hint(client):
    answer = client.post("/detect", json={"text": CLOSE_CALL}, headers={"Accept-Language": "ca"})
    assert answer.json() == Detector().detect(CLOSE_CALL)._asdict()


@pytest.mark.parametrize("path", ["/detect", "/shares"])
@pytest.mark.parametrize("copies", [1, 500], ids=["inline", "in a worker"])
def test_each_text_of_a_batch_has_its_own_hint_or_the_common_one(client, path, copies):
    hints = ["it", ["es", "de"], None, ""] * copies
    request = {"texts": [CLOSE_CALL] * len(hints), "hints": hints, "hint": "ca"}
    results = client.post(path, json=request).json()["results"]
    assert list(map(LANGUAGE_IN[path], results)) == ["it", "es", "ca", "ca"] * copies


def test_a_withheld_verdict_is_sketched_with_its_reason(client):
    drawn = client.post("/sketch", json={"text": CLOSE_CALL, "min_confidence": 0.99}).json()
    assert drawn["models"][-1]["reason"] == "no candidate is sure enough"
    assert "below the least" in drawn["notes"][-1]


def test_the_servers_candidates_hold_under_other_options():
    request = schemas.RankRequest(text="de kinderen", priors={"de": 1, "nl": 1})
    ranked = Identification(None, "de,nl").rank(request)["results"]
    assert [result["language"] for result in ranked] == ["nl", "de"]


def test_detectors_are_kept_within_a_bound_and_a_hint_builds_none(monkeypatch):
    identification, built, build = Identification(None, None), [], Detector.__init__

    def count(detector, **options):
        built.append(options)
        build(detector, **options)

    def ask(**options):
        identification.sketch(schemas.TraceRequest(text=CLOSE_CALL, **options))

    monkeypatch.setattr(Detector, "__init__", count)
    ask(hint="ca")
    assert not built
    ask(priors={"ca": 1, "it": 2})
    ask(priors={"it": 2, "ca": 1}, hint="es")
    assert len(built) == 1
    for weight in range(MOST_KEPT_DETECTORS):
        ask(priors={"en": weight + 1})
    ask(priors={"ca": 1, "it": 2})
    assert len(built) == MOST_KEPT_DETECTORS + 2


@pytest.mark.parametrize("path", ["/detect", "/shares"])
@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"hint": 5}, "hint: Input should be a valid string"),
        ({"hint": ["en", 5]}, "hint[1]: Input should be a valid string"),
        ({"hint": "en," * 400}, "hint: String should have at most 1000 characters"),
        ({"hint": ["en"] * 17}, "hint: List should have at most 16 items"),
        ({"hints": ["en"]}, '"hints" goes with "texts"'),
        ({"text": None, "texts": ["a", "b"], "hints": ["en"]}, "1 hints for 2 texts"),
        ({"text": None, "texts": ["a"], "hints": []}, "0 hints for 1 texts"),
        ({"text": None, "texts": ["a"], "hints": "en"}, "hints: Input should be a valid list"),
        ({"text": None, "texts": ["a"], "hints": [[5]]}, "hints[0][0]: Input should be a valid"),
        ({"priors": ["en"]}, "priors: Input should be a valid dictionary"),
        ({"priors": {"en": -1}}, "priors['en']: Input should be greater than or equal to 0"),
        ({"priors": {"en": "80"}}, "priors['en']: Input should be a valid number"),
        ({"priors": {"en": float("nan")}}, "priors['en']: Input should be a finite number"),
        ({"priors": {"french": 1}}, "did you mean fr (French)?"),
        ({"languages": {"en": 0.8}}, 'give their weights as "priors"'),
        ({"min_confidence": 90}, "min_confidence: Input should be less than or equal to 1"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_option_is_told_the_cause(client, path, request_, cause):
    response = client.post(path, content=json.dumps({"text": "a"} | request_))
    assert response.status_code == 422
    assert cause in response.json()["detail"]


TAGS = st.sampled_from(["en", "ar", "sr-Latn", "und", "*", "en;q=", "\ud800"]) | st.text(max_size=6)
NUMBERS = st.floats() | st.integers() | st.sampled_from([0, 1, 1e308, 10**400, 5e-324])


@settings(max_examples=150)
@given(
    st.sampled_from(list(LANGUAGE_IN)),
    st.fixed_dictionaries(
        {},
        optional={
            "hint": TAGS | st.lists(TAGS, max_size=3),
            "priors": st.dictionaries(TAGS, NUMBERS, max_size=2),
            "min_confidence": st.floats(0, 1) | NUMBERS,
            "languages": st.sampled_from(["en", "ar,ja"]),
        },
    ),
)
def test_no_options_break_the_server(client, path, options):
    response = client.post(path, content=json.dumps({"text": f"{CLOSE_CALL} Завтра"} | options))
    assert response.status_code in (200, 422)
