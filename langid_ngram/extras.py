"""The libraries that only some jobs need."""

from importlib import import_module
from typing import Any

from langid_ngram.errors import InputError


def require(module: str, purpose: str, extra: str = "batch") -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        # Windows' command prompt reads only double quotes.
        raise InputError(f'{purpose} needs: pip install "langid-ngram[{extra}]"') from error
