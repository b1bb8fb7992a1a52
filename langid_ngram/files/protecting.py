"""Refuses to write over an input."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from stat import S_ISREG
from typing import TextIO

from langid_ngram.errors import InputError
from langid_ngram.files.places import Local, Place, Standard, Stream


def check_no_input_is_written(
    inputs: Iterable[Stream], targets: Iterable[Stream], option: str = "--output"
) -> None:
    written = {_identity(target, sys.stdout): target for target in targets}
    written.pop(None, None)
    for source in inputs if written else ():
        if target := written.get(_identity(source, sys.stdin)):
            raise InputError(f"{target} is also an input: choose another {option}")


def _identity(stream: Stream, standard: TextIO) -> object:
    """Equal for one file, even through links or a shell's redirection. None if it is no file."""
    if not isinstance(stream, (Local, Standard)):
        return stream.identity() if isinstance(stream, Place) else None
    with suppress(OSError, ValueError):
        status = os.stat(stream.path if isinstance(stream, Local) else standard.fileno())
        return (status.st_dev, status.st_ino) if S_ISREG(status.st_mode) else None
    return None
