"""Files that appear whole or not at all."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

KEPT_NAME_LENGTH = 48  # Of a file's name, in that of its unfinished copy.
_PARTIAL = re.compile(rf"\.(.{{1,{KEPT_NAME_LENGTH}}})\.[0-9a-f]{{8}}\.partial", re.DOTALL)


def partial_name(name: str) -> str:
    """A new, hidden name for an unfinished copy of this file."""
    return f".{name[:KEPT_NAME_LENGTH]}.{os.urandom(4).hex()}.partial"


def unfinished_file(name: str) -> str | None:
    """Undo `partial_name`, as far as it keeps a name. None for any other file."""
    match = _PARTIAL.fullmatch(name)
    return match[1] if match else None


@contextmanager
def atomic_write(path: str | os.PathLike[str], *, durable: bool = True) -> Iterator[BinaryIO]:
    """Write beside `path` under a hidden name, and rename once the block has ended well.

    The old file is never opened, so a process that has mapped it is not disturbed. `durable`
    also waits for the disk, which is too slow for thousands of small files.
    """
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(partial_name(target.name))
    try:
        with partial.open("xb") as stream:
            yield stream
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
        partial.replace(target)
    except OSError as error:
        if error.errno and error.filename in (None, str(partial)):
            error.filename = os.fspath(path)
        raise
    finally:
        partial.unlink(missing_ok=True)
