"""Looks at how a file opens, before it is decided how to read it."""

import os
import re
from contextlib import suppress

from langid_ngram.errors import InputError
from langid_ngram.files.options import ReadOptions
from langid_ngram.files.places import Local, Place, Stream
from langid_ngram.files.text import PLAIN, read_passages

ARPA_HEADING = "\\data\\"

# Toolkits may put some lines of comment first.
_ARPA_OPENING = re.compile(r"^[ \t]*\\data\\\s+ngram\s+1\s*=", re.M)
_ARPA_REACH = 10_000


def peeked(source: Stream, options: ReadOptions = PLAIN) -> str:
    """The first lines of a file. It is empty for what is not text, or can be read only once."""
    if isinstance(source, Place) and (not isinstance(source, Local) or os.path.isfile(source.path)):
        with suppress(InputError):
            return next(read_passages(source, options._replace(replace_errors=True)), "")
    return ""


def is_arpa(opening: str) -> bool:
    return _ARPA_OPENING.search(opening, 0, _ARPA_REACH) is not None
