"""Locks that end with their process, so that a run can tell a live one from one that was killed.

They are advisory, and absent on Windows and on some network file systems.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress


def lock(descriptor: int) -> None:
    """Wait for a file or folder, and hold it until it is closed."""
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX)


@contextmanager
def locked_folder(path: str | os.PathLike[str]) -> Iterator[None]:
    os.makedirs(path, exist_ok=True)
    if sys.platform == "win32":
        yield
        return
    descriptor = os.open(path, os.O_RDONLY)
    try:
        lock(descriptor)
        yield
    finally:
        os.close(descriptor)


@contextmanager
def trying(path: str) -> Iterator[bool | None]:
    """Whether a file is free, which it then stays for the block. None if there is no telling."""
    if sys.platform == "win32":
        yield None
        return
    import fcntl

    descriptor = None
    is_free: bool | None = True
    try:
        descriptor = os.open(path, os.O_RDONLY)
        fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        is_free = False
    except FileNotFoundError:
        pass
    except OSError:
        is_free = None
    try:
        yield is_free
    finally:
        if descriptor is not None:
            os.close(descriptor)
