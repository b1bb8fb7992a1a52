import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from starlette.testclient import TestClient

from langid_ngram import Detector
from langid_ngram.classification.classifier import Classifier
from langid_ngram.classification.trace import trace_data
from langid_ngram.web import bodies
from langid_ngram.web.app import create_app
from langid_ngram.web.limits import MOST_BODY_BYTES, MOST_CLASSIFIED_SENTENCES

FRENCH = "Les enfants jouent dans le jardin jusqu'à la nuit."
MIXED = f"🙂 The lighthouse keeper wrote home every Thursday. {FRENCH}"
TWO_SCRIPTS = f"{FRENCH} Завтра мы пойдём в библиотеку."
REQUEST_PATHS = [
    *["/detect", "/rank", "/shares", "/spans"],
    *["/explain", "/sketch", "/classify", "/suggest"],
]


def as_json(results):
    return [result._asdict() for result in results]


def test_detect_answers_a_result(client):
    answer = client.post("/detect", json={"text": FRENCH}).json()
    assert answer == Detector().detect(FRENCH)._asdict()
    assert answer["language"] == "fr"


@pytest.mark.parametrize("copies", [0, 1, 500], ids=["empty", "inline", "in a worker"])
def test_a_batch_keeps_its_order(client, copies):
    texts = [FRENCH, "", None, "Guten Morgen, liebe Kinder!", "half an emoji \ud83d"] * copies
    answer = client.post("/detect", content=json.dumps({"texts": texts})).json()
    assert answer["results"] == as_json(Detector().detect_many(texts))


def test_hints_stay_with_their_texts_in_a_long_batch(client):
    hints = ["it", "es", "ca"] * 4000
    answer = client.post("/detect", json={"texts": ["la casa"] * len(hints), "hints": hints})
    assert [result["language"] for result in answer.json()["results"]] == hints


def test_a_batch_is_not_worked_on_in_the_servers_process(client, monkeypatch):
    monkeypatch.delattr(Detector, "detect_many")
    assert len(client.post("/detect", json={"texts": ["a"] * 40}).json()["results"]) == 40


def test_a_long_body_for_the_assistant_is_not_parsed_in_the_servers_process(client, monkeypatch):
    text = "Well. " * 50_000 + "thank you very "
    with monkeypatch.context() as patch:
        patch.delattr(bodies, "json")
        answer = client.post("/suggest", json={"text": text})
        refusal = client.post("/suggest", json=dict.fromkeys(map(str, range(100_000))))
    assert answer.json()["suggestions"][0]["word"] == "much"
    assert "unknown field '0'" in refusal.json()["detail"]


def test_rank_and_spans_are_the_librarys(client):
    ranked = client.post("/rank", json={"text": FRENCH, "k": 4}).json()
    assert ranked["results"] == as_json(Detector().rank(FRENCH, 4))
    spans = client.post("/spans", json={"text": MIXED}).json()["spans"]
    assert spans == as_json(Detector().spans(MIXED))
    assert [span["language"] for span in spans] == ["en", "fr"]


def test_explain_gives_the_whole_trace(client):
    expected = json.loads(json.dumps(trace_data(Classifier().trace(FRENCH))))
    assert client.post("/explain", json={"text": FRENCH}).json() == expected


def test_explain_says_why_a_confidence_is_low_and_what_was_read(client):
    full = client.post("/explain", json={"text": TWO_SCRIPTS}).json()["traces"]["full"]
    assert full["shares"] == Detector().shares(TWO_SCRIPTS)
    assert full["doubts"][0]["kind"] == "mix"
    assert "Russian" in full["doubts"][0]["message"]
    assert not full["is_sampled"]
    assert client.post("/explain", json={"text": FRENCH * 190}).json()["traces"]["full"][
        "is_sampled"
    ]


def test_shares_are_the_librarys_largest_first(client):
    shares = client.post("/shares", json={"text": TWO_SCRIPTS}).json()["shares"]
    assert shares == Detector().shares(TWO_SCRIPTS)
    assert list(shares) == ["fr", "ru"]


@pytest.mark.parametrize("copies", [0, 1, 500], ids=["empty", "inline", "in a worker"])
def test_shares_of_a_batch(client, copies):
    answer = client.post("/shares", json={"texts": [FRENCH, None, "12", TWO_SCRIPTS] * copies})
    expected = [{"fr": 1.0}, {}, {}, Detector().shares(TWO_SCRIPTS)] * copies
    assert answer.json() == {"results": [{"shares": shares} for shares in expected]}


def test_classify_gives_the_commands_rows(client, cli, tmp_path):
    text = f"\ufeff{FRENCH}\r\n\r\n  Good morning\u2028to you.\rBuongiorno a tutti.\n"
    (tmp_path / "in.txt").write_bytes(text.encode())
    expected = cli("classify", "in.txt", "--no-traces", "-f", "jsonl").records
    assert len(expected) == 3
    assert client.post("/classify", json={"text": text}).json()["results"] == expected


@pytest.mark.parametrize("languages", ["it,PT", ["it", "pt"]])
def test_candidates_may_be_named(client, languages):
    answer = client.post("/rank", json={"text": "la casa", "languages": languages}).json()
    assert {result["language"] for result in answer["results"]} == {"it", "pt"}


def test_the_servers_candidates_hold_until_a_request_names_others():
    with TestClient(create_app(languages="de,nl"), base_url="http://localhost") as client:
        assert client.get("/languages").json()["candidates"] == ["de", "nl"]
        ranked = client.post("/rank", json={"text": "de kinderen"}).json()["results"]
        assert [result["language"] for result in ranked] == ["nl", "de"]
        answer = client.post("/detect", json={"text": FRENCH, "languages": "fr,it"}).json()
        assert answer["language"] == "fr"


def test_languages_letters_and_health(client):
    known = client.get("/languages").json()
    assert known["full"] == list(Detector().languages)
    assert known["words"] == ["en", "de", "es", "fr", "it", "pt"]
    assert known["names"]["fr"] == "French"
    tables = client.get("/letters/EN").json()
    assert tables["unigram"]["e"] == pytest.approx(0.123006, rel=0.01)
    assert tables["bigram"]["v"]["e"] == pytest.approx(0.669452, rel=0.01)
    assert "unknown language 'ja'" in client.get("/letters/ja").json()["detail"]
    assert client.get("/health").json()["status"] == "ok"


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/detect", b"", "not JSON"),
        ("/detect", b'{"text": "a"', "line 1 column 13"),
        ("/detect", b'{"text": "caf\xe9"}', "not JSON in UTF-8"),
        ("/detect", b"[" * 5000, "not JSON"),
        ("/detect", b'["a"]', "must be a JSON object"),
        ("/detect", b"{}", 'give either "text"'),
        ("/detect", b'{"text": "a", "texts": []}', 'give either "text"'),
        ("/detect", b'{"text": 5}', "text: Input should be a valid string"),
        ("/detect", b'{"texts": ["a", 5]}', "texts[1]: Input should be a valid string"),
        ("/detect", b'{"text": "a", "language": "fr"}', "unknown field 'language'"),
        ("/detect", b'{"text": "a", "languages": ["french"]}', "did you mean fr (French)?"),
        ("/detect", b'{"text": "a", "languages": []}', "list of languages is empty"),
        ("/rank", b'{"text": "a", "k": 0}', "k: Input should be greater"),
        ("/spans", b"{}", "text: Field required"),
        ("/classify", b'{"text": " \\n"}', "is empty"),
        ("/suggest", b'{"text": "a", "language": "ja"}', "unknown language 'ja'"),
        ("/followers", b'{"word": "a", "language": "/etc/passwd"}', "unknown language"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_requests_are_told_the_cause(client, path, body, cause):
    response = client.post(path, content=body)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


def test_a_worker_refuses_in_the_same_way(client):
    response = client.post("/detect", json={"text": "a " * 20_000, "languages": "qqq"})
    assert response.status_code == 422
    assert "unknown language 'qqq'" in response.json()["detail"]


@pytest.mark.parametrize("text", ["Où \x9b\u202e 🙂", "half an emoji \ud83d"], ids=ascii)
def test_a_text_comes_back_as_it_was_sent_and_in_ascii(client, text):
    for path in ("/explain", "/sketch", "/classify"):
        response = client.post(path, content=json.dumps({"text": text}))
        assert response.content.isascii()
        answer = response.json()
        assert (answer.get("text") or answer["results"][0]["sentence"]) == text
    assert client.post("/detect", content=json.dumps({"text": "a", text: 1})).status_code == 422


def test_a_body_may_have_a_byte_order_mark(client):
    body = json.dumps({"text": FRENCH}, ensure_ascii=False).encode("utf-8-sig")
    assert client.post("/detect", content=body).json()["language"] == "fr"


@pytest.mark.parametrize("path", ["/explain", "/sketch"])
def test_the_limit_of_a_trace(client, path):
    text = (FRENCH * 300)[:10_000]
    assert client.post(path, json={"text": text}).status_code == 200
    refused = client.post(path, json={"text": text + "a"})
    assert refused.status_code == 413
    assert "10,000 characters" in refused.json()["detail"]


def test_the_limit_of_a_file(client):
    response = client.post("/classify", json={"text": "a\n" * (MOST_CLASSIFIED_SENTENCES + 1)})
    assert response.status_code == 413


def test_the_limit_of_a_body(client):
    body = json.dumps({"text": FRENCH}).encode().ljust(MOST_BODY_BYTES)
    assert client.post("/detect", content=body).json()["language"] == "fr"
    assert client.post("/detect", content=body + b" ").status_code == 413
    assert client.post("/detect", content=iter([body, b" "])).status_code == 413


@settings(max_examples=150)
@given(st.sampled_from(REQUEST_PATHS), st.text(st.characters(), max_size=30))
def test_any_text_gets_an_answer(client, path, text):
    response = client.post(path, content=json.dumps({"text": f"a{text}"}))
    assert response.status_code == 200


@settings(max_examples=150)
@given(
    st.sampled_from([*REQUEST_PATHS, "/followers", "/learn"]),
    st.dictionaries(
        st.sampled_from(
            [
                *["text", "texts", "word", "k", "languages", "language", "session", "\ud800"],
                *["hint", "hints", "priors", "min_confidence"],
            ]
        ),
        st.recursive(
            st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
            st.lists,
            max_leaves=3,
        ),
        max_size=3,
    ),
)
def test_no_request_breaks_the_server(client, path, request):
    response = client.post(path, content=json.dumps(request))
    assert response.status_code in (200, 404, 422)
    assert response.is_success or response.json()["detail"]


def test_openapi_describes_every_route(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {*REQUEST_PATHS, "/languages", "/health"} <= paths.keys()
    assert all(operation["description"] for path in paths.values() for operation in path.values())
    assert client.get("/detect").status_code == 405
