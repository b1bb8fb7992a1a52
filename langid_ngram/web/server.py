"""Runs the application on Uvicorn."""

import gc
import socket
import sys
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from langid_ngram.errors import InputError
from langid_ngram.web.connections import Connection
from langid_ngram.web.limits import MOST_CONNECTIONS

# Connections that arrive together are all accepted before any is closed.
_WANTED_OPEN_FILES = 8192


def listen(host: str, port: int) -> socket.socket:
    """Bound before Uvicorn starts, so that a failure is one line and port 0 can be reported."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise InputError(
            f"cannot listen on {host}, port {port} ({cause}): choose another --port or --host"
        ) from error


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run(app: FastAPI, listener: socket.socket) -> None:
    Connection.most_open = min(MOST_CONNECTIONS, _allow_open_files() // 2)
    config = uvicorn.Config(
        app,
        http=Connection,
        access_log=False,
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=10,
    )
    gc.freeze()  # Or each full collection would stop the loop to go through the frameworks.
    uvicorn.Server(config).run([listener])


def _allow_open_files() -> int:
    """Raises the system's limit, which is often 1,024 or 256, and says what it then is."""
    if sys.platform == "win32":
        return _WANTED_OPEN_FILES
    import resource

    now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _WANTED_OPEN_FILES if most == resource.RLIM_INFINITY else min(_WANTED_OPEN_FILES, most)
    if now == resource.RLIM_INFINITY or now >= wanted:
        return wanted
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
        return wanted
    return now
