import json

import pytest
from pydantic import TypeAdapter

from langid_ngram.web.examples import EXAMPLES, SESSION

TEXTS = ["", "12", "la casa", "Good morning to you. Завтра мы пойдём в библиотеку. Zxqv " * 50]


@pytest.fixture(scope="module")
def api(client):
    return client.get("/openapi.json").json()


def assert_fits_its_schema(client, path, response):
    assert response.status_code == 200, response.text
    shape = next(route.response_model for route in client.app.routes if route.path == path)
    adapter, answer = TypeAdapter(shape), response.json()
    # A field that the schema lacks would be lost on the way.
    assert json.loads(adapter.dump_json(adapter.validate_python(answer))) == answer


def test_every_answer_has_a_schema_with_no_vague_part(api):
    for path, operations in api["paths"].items():
        for operation in operations.values():
            status, answer = next(iter(operation["responses"].items()))
            assert status == "204" or "$ref" in json.dumps(answer["content"]), path
            assert "503" in operation["responses"]
    schemas = json.dumps(api["components"])
    assert '"additionalProperties": true' not in schemas
    assert "{}" not in schemas


@pytest.mark.parametrize("path", EXAMPLES)
def test_every_example_is_answered_as_its_schema_says(client, api, path):
    session = client.post("/sessions").json()["session"]
    content = api["paths"][path]["post"]["requestBody"]["content"]["application/json"]
    for example in content["examples"].values():
        assert example["value"].keys() <= content["schema"]["properties"].keys()
        body = json.dumps(example["value"]).replace(SESSION, session)
        assert_fits_its_schema(client, path, client.post(path, content=body))


@pytest.mark.parametrize("path", ["/explain", "/sketch", "/spans"])
@pytest.mark.parametrize("text", TEXTS, ids=len)
def test_traces_fit_their_schemas(client, path, text):
    assert_fits_its_schema(client, path, client.post(path, json={"text": text}))


def test_a_files_answer_fits_its_schema(client):
    path = "/classify/file"
    assert_fits_its_schema(client, path, client.post(path, content="\n".join(TEXTS)))


def test_the_router_answers_every_request(client):
    """What is added to the router, such as a dependency or a middleware, then applies to all."""
    scopes = []

    async def watched(scope, receive, send):
        await client.app(scope, receive, send)
        scopes.append(scope)

    for path in EXAMPLES:
        type(client)(watched, base_url="http://localhost").post(path, json={})
    assert [scope["route"].path for scope in scopes] == list(EXAMPLES)
