import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple

import pytest
from playwright import sync_api
from starlette.testclient import TestClient

from langid_ngram.web.app import create_app
from langid_ngram.words import Tokenizer
from langid_ngram.words.training import train

# The names of each one's program, and how to launch it.
BROWSERS = {
    "chromium": (["chromium"], {}),
    "firefox": (
        ["firefox-esr", "firefox"],
        {
            # Firefox as it is shipped, over WebDriver BiDi, and not Playwright's patched build.
            "channel": "moz-firefox",
            # A mouse, and scroll bars that take no room, as headless Chromium has.
            "firefox_user_prefs": {
                "ui.primaryPointerCapabilities": 6,
                "ui.useOverlayScrollbars": 1,
            },
        },
    ),
}
HOLD_REPLY = """([path, text]) => {
    const send = fetch;
    const released = new Promise((release) => (window.release = release));
    window.fetch = async (url, options) => {
        const reply = await send(url, options);
        if (`/${url}` === path && JSON.parse(options.body).text === text) {
            window.isHolding = true;
            await released;
        }
        return reply;
    };
}"""
MARKUP = "</script><img/src=x/onerror=document.title='ran'><script>document.title='ran'</script>"


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")


class Server(NamedTuple):
    process: subprocess.Popen
    port: int

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=60)

    def post(self, path, **request):
        connection = self.connect()
        connection.request("POST", path, json.dumps(request))
        with connection.getresponse() as response:
            answer = json.load(response)
        connection.close()
        return answer


@contextmanager
def _serving(*options, port=0, **popen):
    command = [
        sys.executable,
        "-Pm",
        "langid_ngram",
        "serve",
        *map(str, ["--port", port, *options]),
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes, **popen) as process:
        try:
            greeting = process.stderr.readline()
            found = re.search(r"http://127\.0\.0\.1:(\d+)", greeting)
            assert found, greeting
            yield Server(process, int(found[1]))
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def server():
    with _serving() as running:
        yield running


@pytest.fixture
def serve():
    """`serve("--model", path)` starts a server of the test's own."""
    with ExitStack() as stack:
        yield lambda *options, **popen: stack.enter_context(_serving(*options, **popen))


@pytest.fixture(scope="package")
def client():
    with TestClient(create_app(), base_url="http://localhost") as started:
        yield started


@pytest.fixture(scope="session")
def markup():
    """It changes the page's title if it is ever taken for HTML."""
    return MARKUP


@pytest.fixture(scope="session")
def own_word_model(tmp_path_factory):
    """A model of no known language, in which markup follows "alpha"."""
    path = tmp_path_factory.mktemp("words") / "<i>mine.model"
    lines = ["alpha <script>x</script> beta", "alpha <script>x</script> gamma", "alpha beta"] * 3
    train(lines, path, order=2, tokenizer=Tokenizer(pretokenized=True))
    return path


@pytest.fixture(scope="package")
def browser(missing):
    """Chromium, or the one that LANGID_BROWSER names. `.ci/firefox` runs the tests in Firefox."""
    name = os.environ.get("LANGID_BROWSER", "chromium")
    if name not in BROWSERS:
        pytest.fail(f"LANGID_BROWSER is {name!r}: choose {' or '.join(BROWSERS)}", pytrace=False)
    programs, options = BROWSERS[name]
    program = next(filter(None, map(shutil.which, programs)), None)
    if not program:
        missing(f"needs {name} on the PATH (Debian: apt-get install {programs[0]})")
    with sync_api.sync_playwright() as playwright:
        yield playwright[name].launch(executable_path=program, **options)


@pytest.fixture
def expect():
    sync_api.expect.set_options(timeout=15_000)
    return sync_api.expect


@pytest.fixture
def visit(browser):
    """`visit(url)` opens a page, which may raise nothing and ask for nothing from elsewhere."""
    faults, pages = [], []

    def open_page(url, **options):
        home = re.match(r"http://[^/]+/|file://.*", url)[0]
        page = browser.new_page(**options)
        pages.append(page)
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "console", lambda said: "Content Security" in said.text and faults.append(said.text)
        )
        page.on("request", lambda sent: sent.url.startswith(home) or faults.append(sent.url))
        page.goto(url)
        return page

    yield open_page
    for page in pages:
        assert page.title() != "ran"
        page.close()
    assert not faults


@pytest.fixture
def hold_back():
    """`hold_back(page, path, text)` delays the reply to that text, and returns its releaser."""

    def hold(page, path, text):
        def release():
            page.wait_for_function("() => window.isHolding")
            page.evaluate("release()")
            page.wait_for_timeout(200)  # For the page to do the wrong thing in.

        page.evaluate(HOLD_REPLY, [path, text])
        return release

    return hold
