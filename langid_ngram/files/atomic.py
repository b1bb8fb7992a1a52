"""Files that appear whole or not at all."""

import io
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, BinaryIO

from langid_ngram.files.locks import lock, trying

_KEPT_NAME_LENGTH = 48  # Of a file's name, in that of its unfinished copy.
_PARTIAL = re.compile(rf"\.(.{{1,{_KEPT_NAME_LENGTH}}})\.[0-9a-f]{{8}}\.partial", re.DOTALL)
# Waiting for the disk takes longer than writing a file this small.
_SMALL_FILE = 1 << 18
_UNSTARTED_BYTES = 8 << 20
_WINDOWS = sys.platform == "win32"


def partial_name(name: str) -> str:
    """A new, hidden name for an unfinished copy of this file."""
    return f".{name[:_KEPT_NAME_LENGTH]}.{os.urandom(4).hex()}.partial"


def is_partial(name: str) -> bool:
    return _PARTIAL.fullmatch(name) is not None


@contextmanager
def atomic_write(path: str | os.PathLike[str], *, durable: bool = True) -> Iterator[BinaryIO]:
    """Write beside `path` under a hidden name, and rename once the block has ended well.

    The old file is never opened, so a process that has mapped it is not disturbed. The new one
    gets its permissions. Unless it is to be `durable`, a small file does not wait for the disk.
    """
    target, mode = os.fspath(path), _mode(path, follow_symlinks=False)
    if stat.S_ISLNK(mode):
        target, mode = os.path.realpath(path), _mode(path, follow_symlinks=True)
    if mode and not stat.S_ISREG(mode):  # A device or a pipe must not be replaced by a file.
        with open(path, "wb") as special:
            yield special
        return
    name = os.path.basename(target)
    unfinished = target[: len(target) - len(name)] + partial_name(name)
    try:
        with _create(unfinished, like=target if mode else None) as stream:
            yield stream
            stream.flush()
            if durable or stream.tell() > _SMALL_FILE:
                os.fsync(stream.fileno())
            if _WINDOWS:  # It renames no open file. Elsewhere, closing would give up the lock.
                stream.close()
            os.replace(unfinished, target)
    except BaseException as error:
        with suppress(OSError):
            os.remove(unfinished)
        if isinstance(error, OSError) and error.errno and error.filename in (None, unfinished):
            error.filename = os.fspath(path)
        raise


def remove_leftovers(folder: str, names: Iterable[str]) -> None:
    """Remove the unfinished copies of these files that killed processes left."""
    finished = {name[:_KEPT_NAME_LENGTH] for name in names}
    with suppress(OSError):
        for name in os.listdir(folder):
            if (match := _PARTIAL.fullmatch(name)) and match[1] in finished:
                _remove_unless_in_use(os.path.join(folder, name))


def _remove_unless_in_use(path: str) -> None:
    with trying(path) as is_free, suppress(OSError):
        if is_free or _WINDOWS:  # Windows removes no open file.
            os.remove(path)


def _mode(path: str | os.PathLike[str], *, follow_symlinks: bool) -> int:
    """0 if nothing is there. If it is out of reach, creating a file beside it will say why."""
    try:
        return os.stat(path, follow_symlinks=follow_symlinks).st_mode
    except OSError:
        return 0


class _EagerFile(io.FileIO):
    """Has the disk start on what is written, so that little is left to wait for at the end."""

    _unstarted = 0

    def write(self, data: Any, /) -> int:
        size = super().write(data)
        self._unstarted += size
        if self._unstarted >= _UNSTARTED_BYTES and sys.platform == "linux":
            start, count, self._unstarted = self.tell() - self._unstarted, self._unstarted, 0
            with suppress(OSError):  # Linux begins to write these pages, and keeps them meanwhile.
                os.posix_fadvise(self.fileno(), start, count, os.POSIX_FADV_DONTNEED)
        return size


def _create(path: str, *, like: str | None) -> BinaryIO:
    """A new file, locked as a sign that its writer is alive."""
    # Nobody else may open it before it has the permissions of the file that it replaces.
    opener = partial(os.open, mode=0o600) if like else None
    while True:
        try:
            stream = io.BufferedWriter(_EagerFile(path, "xb", opener=opener))
        except FileNotFoundError:
            os.makedirs(os.path.dirname(path), exist_ok=True)
            stream = io.BufferedWriter(_EagerFile(path, "xb", opener=opener))
        lock(stream.fileno())
        if os.fstat(stream.fileno()).st_nlink or os.path.exists(path):
            break
        stream.close()  # Another run took it for a leftover in the instant before the lock.
    if like:
        copy_permissions(like, path)
    return stream


def copy_permissions(old: str, new: str) -> None:
    """Owner, group and mode, as far as this user may set them and the file system has them."""
    from shutil import copystat

    with suppress(OSError):
        wanted = os.stat(old)
        if sys.platform != "win32":
            for owner, group in ((wanted.st_uid, -1), (-1, wanted.st_gid)):
                with suppress(OSError):
                    os.chown(new, owner, group)
        copystat(old, new)  # On Linux it copies an access control list too.
        os.utime(new)
        if os.stat(new).st_gid != wanted.st_gid:  # One group's rights must not pass to another.
            os.chmod(new, stat.S_IMODE(wanted.st_mode) & ~stat.S_IRWXG)
