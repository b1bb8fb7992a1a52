"""Keeps other websites away from the server, and writers' text out of its log."""

from collections.abc import Iterable
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from langid_ngram.web.bodies import log_failure

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        b"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        b"require-trusted-types-for 'script'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-cache"),
]


class Guard:
    """Answers to localhost, to any address in digits, and to the names in `hosts`.

    Any other name may be one that a website has pointed at this machine (DNS rebinding).
    """

    def __init__(self, app: ASGIApp, hosts: Iterable[str]) -> None:
        self._app = app
        self._hosts = {_host_name(host) for host in hosts} - {""}
        self._objection = lru_cache(64)(self._find_objection)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started = False

        async def send_guarded(message: Message) -> None:
            nonlocal started
            if not started:
                started = True
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        headers = dict(scope["headers"])
        if objection := self._objection(headers.get(b"host", b""), headers.get(b"origin")):
            await JSONResponse({"detail": objection}, 403)(scope, receive, send_guarded)
            return
        try:
            await self._app(scope, receive, send_guarded)
        except ClientDisconnect:
            pass
        except Exception as error:
            log_failure(error)
            if not started:
                failure = {"detail": "the server failed: its standard error says where"}
                await JSONResponse(failure, 500)(scope, receive, send_guarded)

    def _find_objection(self, host_header: bytes, origin_header: bytes | None) -> str:
        host = host_header.decode("latin-1")
        name = _host_name(host)
        if name != "localhost" and name not in self._hosts and not _is_address(name):
            return f"this server does not answer to {name!r}: start it with --allow-host {name}"
        if origin_header is not None:
            origin = origin_header.decode("latin-1").partition("://")[2]
            if origin != host and _host_name(origin) not in self._hosts:
                return "this server does not answer the pages of other sites"
        return ""


def _host_name(host_and_port: str) -> str:
    try:
        return urlsplit(f"//{host_and_port}").hostname or ""
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
