import pytest
from starlette.testclient import TestClient

from langid_ngram.web.app import create_app
from langid_ngram.words import WordModel


@pytest.mark.parametrize("host", ["localhost:9008", "LOCALHOST", "127.0.0.1:1", "[::1]:9008"])
def test_it_answers_to_this_machine(client, host):
    assert client.get("/health", headers={"host": host}).status_code == 200


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "", "[::1"])
def test_it_refuses_other_names(client, host):
    response = client.post("/detect", json={"text": "a"}, headers={"host": host})
    assert response.status_code == 403
    assert "--allow-host" in response.json()["detail"]


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://localhost", 201),
        ("http://localhost:81", 403),
        ("https://a.example", 403),
        ("null", 403),
    ],
)
def test_only_its_own_page_may_ask(client, origin, status):
    assert client.post("/sessions", headers={"origin": origin}).status_code == status


def test_a_name_may_be_allowed():
    client = TestClient(create_app(hosts=["Class.Example"]), base_url="http://class.example:9008")
    assert client.get("/health").status_code == 200
    proxied = {"host": "127.0.0.1:9008", "origin": "https://class.example"}
    assert client.post("/sessions", headers=proxied).status_code == 201


@pytest.mark.parametrize("path", ["/", "/docs", "/static/page/main.js", "/health", "/missing"])
def test_every_response_forbids_other_hosts_and_inline_scripts(client, path):
    policy = client.get(path).headers["content-security-policy"]
    assert "default-src 'none'; script-src 'self';" in policy


def test_a_failure_is_logged_without_the_text(client, monkeypatch, caplog):
    monkeypatch.setattr(WordModel, "suggest", lambda self, text, k: {}[text])
    secret = "my " + "secret"
    assert client.post("/suggest", json={"text": secret}).status_code == 500
    assert "KeyError" in caplog.text
    assert secret not in caplog.text
