"""Runs the application on Uvicorn."""

import os
import socket
import sys

import uvicorn
from fastapi import FastAPI

from langid_ngram.errors import InputError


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
    # Or each worker process would run the main script again, and import from the current folder.
    vars(sys.modules["__main__"]).pop("__file__", None)
    os.environ["PYTHONSAFEPATH"] = "1"
    config = uvicorn.Config(
        app,
        access_log=False,
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=2,
    )
    uvicorn.Server(config).run([listener])
