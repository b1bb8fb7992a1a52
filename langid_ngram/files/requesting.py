"""Asks a web server for a URL: redirects, proxies, retries, and what each refusal means.

It uses urllib because that sends a URL as it is given. urllib3 and aiohttp rewrite its escapes,
which breaks a signature.
"""

import re
import ssl
import string
import time
from base64 import b64encode
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from functools import cache
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse, IncompleteRead, responses
from typing import Any, TypeVar
from urllib import request
from urllib.error import URLError
from urllib.parse import quote, unquote_to_bytes, urljoin, urlsplit

from langid_ngram.extras import require
from langid_ngram.files.urls import is_web, public_text
from langid_ngram.version import VERSION

SILENT_SECONDS = 60.0
FIRST_WAIT_SECONDS = 1.0

Answer = TypeVar("Answer")

_ATTEMPTS = 5
_LONGEST_WAIT_SECONDS = 120
_MOST_REDIRECTS = 20
_REDIRECTS = (301, 302, 303, 307, 308)
_TRANSIENT = (408, 429, 500, 502, 503, 504)
_REMEDIES = {
    401: "give a login that it accepts, as user:password@ before the host",
    403: "check that you have access, and that a signed URL has not expired",
    404: "check the URL",
    407: "give a user and password in the proxy's URL",
    410: "check the URL",
    429: "try again later, or with --threads 1",
}


class Refusal(Exception):
    """An answer that is not the file."""

    def __init__(self, response: HTTPResponse) -> None:
        self.status = response.status
        asked = response.headers.get("Retry-After", "").strip()
        later = seconds_of(asked)
        self.wait = int(asked) if asked.isdecimal() else later - time.time() if later else 0

    def __str__(self) -> str:
        usual = "try again later" if self.status in _TRANSIENT else "check the URL"
        remedy = _REMEDIES.get(self.status, usual)
        if self.status in _TRANSIENT and self.wait > _LONGEST_WAIT_SECONDS:
            remedy = f"try again in {self.wait:,.0f} seconds, as it asks"
        status = f"{self.status} {responses.get(self.status, '')}".strip()
        return f"the server answered {status}: {remedy}"


def get(url: str, headers: Mapping[str, str]) -> HTTPResponse:
    """One attempt. The caller closes the response."""
    opener = _opener()
    logins: dict[tuple[str, str], str] = {}  # Each is sent only to the site that it was given for.
    for _ in range(_MOST_REDIRECTS):
        url, login = _as_sent(url)
        site = urlsplit(url)[:2]
        if login:
            logins[site] = login
        sent = {"User-Agent": f"langid-ngram/{VERSION}", "Accept": "*/*", **headers}
        if site in logins:
            sent["Authorization"] = f"Basic {logins[site]}"
        response: HTTPResponse = opener.open(request.Request(url, None, sent), None, SILENT_SECONDS)
        if response.status in (HTTPStatus.OK, HTTPStatus.NO_CONTENT, 203) or (
            response.status == HTTPStatus.PARTIAL_CONTENT and "Range" in headers
        ):
            return response
        response.close()
        if response.status not in _REDIRECTS or "Location" not in response.headers:
            raise Refusal(response)
        # Headers are decoded as Latin-1, so this gives back the bytes that the server sent.
        url = urljoin(url, quote(response.headers["Location"], string.punctuation, "latin-1"))
        if not is_web(url):
            raise ValueError("it redirects to something other than http or https")
    raise ValueError("it redirects without end: check the URL")


def retried(attempt: Callable[[], Answer], *, has_answered: bool = False) -> Answer:
    """Where a server has never answered, its name or port is more likely wrong than down."""
    tenacity = require("tenacity", "a URL")
    back_off = tenacity.wait_exponential(FIRST_WAIT_SECONDS) + tenacity.wait_random(
        0, FIRST_WAIT_SECONDS
    )

    def wait(retry_state: Any) -> float:
        asked = getattr(retry_state.outcome.exception(), "wait", 0)
        return float(max(back_off(retry_state), asked))

    def is_transient(error: BaseException) -> bool:
        if isinstance(error, Refusal):
            return error.status in _TRANSIENT and error.wait <= _LONGEST_WAIT_SECONDS
        if isinstance(cause := _cause(error), ConnectionRefusedError):
            return has_answered
        dropped = (ConnectionError, TimeoutError, IncompleteRead, ssl.SSLEOFError)
        return isinstance(cause, (OSError, HTTPException) if has_answered else dropped)

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception(is_transient),
        stop=tenacity.stop_after_attempt(_ATTEMPTS),
        wait=wait,
        reraise=True,
    )
    try:
        answer: Answer = retrying(attempt)
    except (OSError, HTTPException, ValueError, Refusal) as error:
        raise OSError(None, public_text(explanation(error))) from error
    return answer


def seconds_of(date: str | None) -> int | None:
    with suppress(ValueError, OverflowError):
        return mktime_tz(parts) if (parts := parsedate_tz(date)) else None
    return None


def _as_sent(url: str) -> tuple[str, str]:
    """With only that escaped which no request can hold; and its user and password, encoded."""
    parts = urlsplit(url)
    login, _, host = parts.netloc.rpartition("@")
    path = re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", parts.path) or "/"
    target = f"{path}?{parts.query}" if parts.query else path
    escaped = quote(target, string.punctuation, errors="surrogateescape")
    pair = unquote_to_bytes(login if ":" in login else f"{login}:")
    sent = f"{parts.scheme}://{host.encode('idna').decode()}{escaped}"
    return sent, b64encode(pair).decode() if login else ""


def _opener() -> request.OpenerDirector:
    proxies = request.getproxies()
    if "all" in proxies:
        proxies = dict.fromkeys(("http", "https"), proxies["all"]) | proxies
    opener = request.OpenerDirector()
    for handler in (
        request.ProxyHandler(proxies),
        request.HTTPCookieProcessor(),  # Some sites set one as they redirect.
        request.HTTPHandler(),
        request.HTTPSHandler(context=_trust(ssl.get_default_verify_paths())),
        request.UnknownHandler(),
    ):
        opener.add_handler(handler)
    return opener


@cache
def _trust(paths: object) -> ssl.SSLContext:
    """Reading the certificates at these paths takes longer than a request."""
    return ssl.create_default_context()


def _cause(error: BaseException) -> object:
    return error.reason if isinstance(error, URLError) else error


def explanation(error: BaseException) -> str:
    match cause := _cause(error):
        case TimeoutError():
            return f"the server was silent for {SILENT_SECONDS:g} seconds: try again later"
        case ssl.SSLCertVerificationError():
            return (
                f"its certificate is not trusted ({cause.verify_message}): if it is your "
                "organisation's own, set SSL_CERT_FILE"
            )
        case IncompleteRead() | ConnectionResetError() | ssl.SSLEOFError():
            return "the connection keeps breaking off: try again later"
        case OSError():
            return f"{cause.strerror or cause}: check the URL, the network and any proxy"
        case HTTPException():
            return "the answer is not HTTP: check the URL"
    return str(cause)
