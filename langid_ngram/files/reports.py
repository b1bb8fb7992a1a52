"""A folder of reports that remembers which files it wrote, and touches no others."""

import os
import shutil
import zlib
from collections.abc import Callable, Container, Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path

from langid_ngram.errors import InputError
from langid_ngram.files.atomic import atomic_write, copy_permissions
from langid_ngram.files.locks import locked_folder
from langid_ngram.files.places import Stream, local
from langid_ngram.files.protecting import check_no_input_is_written

# A line for each file: its CRC-32, a tab and its name.
MANIFEST = ".langid-ngram-manifest"

Reports = Mapping[str, Callable[[], Iterable[str]]]

_STAGING = ".langid-ngram-partial-"


def write_reports(
    folder: Path,
    reports: Reports,
    *,
    replace_all: bool,
    inputs: Iterable[Stream] = (),
) -> None:
    """Write each named report from the pieces of text that its function gives.

    `replace_all` also removes the earlier reports that this run does not write again. A report
    that someone has edited is theirs, and none of the run's `inputs` is replaced. Nothing changes
    until every new report is complete. Two runs into one folder take turns.
    """
    with ExitStack() as stack:
        try:
            stack.enter_context(locked_folder(folder))
            present = set(os.listdir(folder))
        except OSError as error:
            raise _unwritable(folder, error) from error
        earlier = unchanged_reports(folder, present)
        at_risk = earlier if replace_all else reports
        check_no_input_is_written(inputs, [local(str(folder / name)) for name in at_risk])
        _replace(folder, reports, earlier, present, replace_all)


def _replace(
    folder: Path,
    reports: Reports,
    earlier: dict[str, str],
    present: set[str],
    replace_all: bool,
) -> None:
    for name in reports:
        if name not in earlier and os.path.lexists(folder / name):
            raise InputError(
                f"{folder / name} was not written by langid-ngram, or has been edited since: "
                "move it away, or choose another --output"
            )
    for name in present:
        if name.startswith(_STAGING):  # Left by a run that was killed.
            shutil.rmtree(folder / name, ignore_errors=True)

    staging = folder / f"{_STAGING}{os.urandom(4).hex()}"
    try:
        staging.mkdir()
        written = {name: _write(staging / name, report()) for name, report in reports.items()}
        # Until the last rename, a file may be of either run.
        _write_manifest(folder, [*earlier.items(), *written.items()])
        for name in written:
            if name in earlier:
                copy_permissions(str(folder / name), str(staging / name))
            os.replace(staging / name, folder / name)
    except OSError as error:
        raise _unwritable(folder, error) from error
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    if replace_all:
        for name in earlier.keys() - written.keys():
            (folder / name).unlink()
    _write_manifest(folder, (written if replace_all else earlier | written).items())


def _unwritable(folder: Path, error: OSError) -> InputError:
    return InputError(f"cannot write in {folder} ({error.strerror}): choose another --output")


def _write(path: Path, pieces: Iterable[str]) -> str:
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as stream:
        stream.writelines(pieces)
    return _checksum(path)


def _checksum(path: Path) -> str:
    checksum = 0
    with path.open("rb") as stream:
        while block := stream.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return f"{checksum:08x}"


def unchanged_reports(folder: Path, present: Container[str]) -> dict[str, str]:
    if MANIFEST not in present:
        return {}
    reports = {}
    for line in (folder / MANIFEST).read_text(encoding="utf-8", errors="replace").splitlines():
        checksum, _, name = line.partition("\t")
        path = folder / name
        is_plain_file = name in present and path.is_file() and not path.is_symlink()
        if is_plain_file and _checksum(path) == checksum:
            reports[name] = checksum
    return reports


def _write_manifest(folder: Path, reports: Iterable[tuple[str, str]]) -> None:
    with atomic_write(folder / MANIFEST, durable=False) as stream:
        stream.write("".join(f"{checksum}\t{name}\n" for name, checksum in reports).encode())
