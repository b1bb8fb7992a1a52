"""Which files in an output folder are ours, and which input each was made from.

The folder's ledger is a hidden subfolder of JSON files, each a list of entries. A run only adds a
file to it, or merges those that it has read, so runs can share a folder on any store. Of two
entries for the same `Outputs`, that with the higher revision holds.

A run claims its outputs before it writes any, and records them now and then. So the files of a
run that was killed are known as its own, although it never recorded them.
"""

import json
import os
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from typing import Any, NamedTuple

from langid_ngram.errors import InputError
from langid_ngram.files.locks import lock, locked_folder, trying
from langid_ngram.files.places import Kind, Local, Place, Status, reported

LEDGER = ".langid-ngram"

_PART = ".ledger"
_RUNNING = ".running"  # An empty file that a live run keeps locked.
_MOST_READINGS = 20


class Outputs(NamedTuple):
    """The files that one input may write: `name`, or `<language><name>` if it is split."""

    source: str  # The input, as `owner` names it.
    name: str
    split: bool

    def named(self, language: str) -> str:
        return language + self.name if self.split else self.name


class Entry(NamedTuple):
    files: Mapping[str, str] = {}  # The stamp of each that was written.
    checkpoint: Any = None
    # While this run has its claim, every file that matches is the input's own, but for `others`.
    claimant: str | None = None
    others: Collection[str] = ()
    revision: int = 0


_NO_ENTRY = Entry()


def owner(source: Place) -> str:
    """A digest, so that an output folder can be passed on without the paths of its inputs."""
    return digest(source.identity())


def digest(text: str) -> str:
    from hashlib import blake2b

    return blake2b(text.encode("utf-8", "surrogatepass"), digest_size=12).hexdigest()


def stamp(status: Status | None) -> str | None:
    """Changes when a file's content does."""
    return f"{status.size} {status.version}" if status and status.kind is Kind.FILE else None


class Ledger:
    """One run's view of an output folder."""

    def __init__(self, folder: Place) -> None:
        self.folder = folder
        self._place = folder.child(LEDGER)
        self._run = os.urandom(8).hex()
        self._entries: dict[Outputs, Entry] = {}
        self._parts: set[str] = set()  # The ledger's files that `_entries` covers.
        self._unsaved: set[Outputs] = set()
        self._seen = _Contents(folder)
        self._read_new_parts()

    def all_written(self) -> set[str]:
        """The names of the files that any run wrote, and that nobody has changed since."""
        return {name for outputs in self._entries for name in self._written(outputs)}

    def present(self, outputs: Outputs) -> list[str]:
        """The files in the folder that match, whoever wrote them."""
        return self._seen.matching(outputs)

    def checkpoint(self, outputs: Outputs) -> Any:
        """What `record` was last told, if every file is still as it was then."""
        entry = self._entries.get(outputs)
        if entry and all(self._seen.stamp(name) == was for name, was in entry.files.items()):
            return entry.checkpoint
        return None

    @contextmanager
    def claimed(
        self, wanted: Collection[Outputs], languages: Collection[str], *, overwrite: bool
    ) -> Iterator[None]:
        """Reserve these outputs, or refuse if they could replace a file that is not their own.

        `languages` are those that can get a file.
        """
        with ExitStack() as stack:
            with reported("write", self.folder.name), self._taking_turns():
                if self._read_new_parts():
                    self._seen = _Contents(self.folder)
                self._check_unclaimed(wanted, overwrite)
                claims = {one: self._claim(one, () if overwrite else languages) for one in wanted}
                stack.enter_context(self._sign_of_life())
                for outputs, entry in claims.items():
                    self._set(outputs, entry)
                self.save()
            try:
                yield
            except BaseException:
                with suppress(InputError):  # The first failure is the one to report.
                    self._release()
                raise
            self._release()

    def record(self, outputs: Outputs, files: Mapping[str, str], checkpoint: Any) -> None:
        """Note what an input has written, and remove what it wrote before and not this time."""
        for name, was in self._entries[outputs].files.items():
            if name not in files:
                place = self.folder.child(name)
                with reported("write", place.name):
                    if stamp(place.status()) == was:
                        place.remove()
        self._set(outputs, Entry(files, checkpoint))

    def save(self) -> None:
        if not self._unsaved:
            return
        name = os.urandom(8).hex() + _PART
        rows = [(outputs, self._entries[outputs]) for outputs in self._unsaved]
        with reported("write", self.folder.name), self._place.child(name).create() as stream:
            stream.write(json.dumps(rows).encode())
        self._parts.add(name)
        self._unsaved = set()

    def _written(self, outputs: Outputs) -> dict[str, str]:
        """The files that this input wrote and nobody has changed since, with their stamps."""
        if not (entry := self._entries.get(outputs)):
            return {}
        claimed = set(self.present(outputs)).difference(entry.others) if entry.claimant else set()
        return {
            name: found
            for name in claimed.union(entry.files)
            if (found := self._seen.stamp(name))
            # A crash of the whole machine can leave a small file empty.
            and (name in claimed or found == entry.files[name] or found.startswith("0 "))
        }

    def _claim(self, outputs: Outputs, guarded_languages: Collection[str]) -> Entry:
        own = self._written(outputs)
        others = [name for name in self.present(outputs) if name not in own]
        for name in others if guarded_languages else ():
            if not outputs.split or name.removesuffix(outputs.name).lower() in guarded_languages:
                raise InputError(
                    f"{self.folder.child(name)} could be replaced, and it was not written from "
                    "this input or has been edited: choose another --output, or allow it with "
                    "--overwrite"
                )
        return Entry(own, None, self._run, others)

    def _check_unclaimed(self, wanted: Collection[Outputs], overwrite: bool) -> None:
        """Where there are no locks, a claim for the same input is taken for a killed run's."""
        sources = {(outputs.name, outputs.split): outputs.source for outputs in wanted}
        has_ended: dict[str, bool | None] = {}
        for outputs, entry in list(self._entries.items()):
            source = sources.get((outputs.name, outputs.split))
            if not entry.claimant or source is None:
                continue
            if entry.claimant not in has_ended:
                has_ended[entry.claimant] = self._has_ended(entry.claimant)
            target = self.folder.child(outputs.named("*"))
            if has_ended[entry.claimant] is False:
                raise InputError(f"another run is writing {target}: wait until it has ended")
            if source == outputs.source:
                continue
            if has_ended[entry.claimant] is None and not overwrite:
                raise InputError(
                    f"another run is writing {target}, or was killed as it did: choose another "
                    "--output, or allow replacing it with --overwrite"
                )
            self._set(outputs, Entry(self._written(outputs)))

    def _release(self) -> None:
        """End the claims of inputs that did not finish, and merge the ledger into one file."""
        self._seen = _Contents(self.folder)
        for outputs, entry in list(self._entries.items()):
            if entry.claimant == self._run:
                self._set(outputs, Entry(self._written(outputs)))
        merged, self._unsaved = self._parts.copy(), set(self._entries)
        self.save()
        with reported("write", self._place.name):
            for name in merged:
                self._place.child(name).remove()

    def _set(self, outputs: Outputs, entry: Entry) -> None:
        earlier = self._entries.get(outputs)
        self._entries[outputs] = Entry(*entry[:-1], earlier.revision + 1 if earlier else 1)
        self._unsaved.add(outputs)

    def _read_new_parts(self) -> bool:
        known = len(self._parts)
        with reported("read", self._place.name):
            for _ in range(_MOST_READINGS):
                with suppress(FileNotFoundError):  # Another run has merged it into a new one.
                    for name in set(self._place.names()) - self._parts:
                        if name.endswith(_PART):
                            self._read_part(name)
                    break
        return len(self._parts) > known

    def _read_part(self, name: str) -> None:
        with self._place.child(name).open() as stream:
            data = stream.read()
        # What a damaged part recorded is then not ours, which is the safe mistake.
        with suppress(ValueError, TypeError, AttributeError):
            for key, value in json.loads(data):
                outputs, entry = Outputs(*key), Entry(*value)
                is_newer = entry.revision > self._entries.get(outputs, _NO_ENTRY).revision
                if is_newer and all(map(_stays_inside, [outputs.named("x"), *entry.files.keys()])):
                    self._entries[outputs] = entry
        self._parts.add(name)

    def _taking_turns(self) -> Any:
        return locked_folder(self.folder.path) if isinstance(self.folder, Local) else nullcontext()

    @contextmanager
    def _sign_of_life(self) -> Iterator[None]:
        if not isinstance(self._place, Local):
            yield
            return
        os.makedirs(self._place.path, exist_ok=True)
        sign = self._place.child(self._run + _RUNNING)
        try:
            with open(sign.path, "xb") as stream:
                lock(stream.fileno())
                yield
        finally:
            sign.remove()

    def _has_ended(self, run: str) -> bool | None:
        if not isinstance(self._place, Local) or not run.isalnum():
            return None
        sign = self._place.child(run + _RUNNING)
        with trying(sign.path) as is_free:
            if is_free:
                sign.remove()
            return is_free


class _Contents:
    """What a folder holds, with each part looked at only once."""

    def __init__(self, folder: Place) -> None:
        self._folder = folder
        self._stamps: dict[str, str | None] = {}
        self._listings: dict[str, list[str]] = {}
        self._indexes: dict[tuple[str, bool], dict[str, list[str]]] = {}
        self._subfolders: list[str] | None = None

    def stamp(self, name: str) -> str | None:
        if name not in self._stamps and not isinstance(self._folder, Local):
            within, slash, file_name = name.rpartition("/")
            if file_name.casefold() not in self._index(within + slash, False):
                return None
        if name not in self._stamps:
            self._stamps[name] = stamp(self._folder.child(name).status())
        return self._stamps[name]

    def matching(self, outputs: Outputs) -> list[str]:
        within, slash, file_name = outputs.name.rpartition("/")
        if outputs.split and not slash:
            listed = [
                name for name in self._listing("") if name.lower().endswith(file_name.lower())
            ]
        else:
            listed = self._index(within + slash, outputs.split).get(file_name.casefold(), [])
        # Some systems ignore case, so there a name that differs only in that is the same file.
        names = {name[: -len(file_name)] + file_name: name for name in listed}
        return [name for name, spelled in names.items() if name == spelled or self.stamp(name)]

    def _index(self, within: str, split: bool) -> dict[str, list[str]]:
        """The files of a subfolder, or of that in every language's folder, by their last names."""
        if (within, split) not in self._indexes:
            index = self._indexes[within, split] = defaultdict(list)
            for start in self._language_folders() if split else [""]:
                for name in self._listing(start + within):
                    index[name.casefold()].append(start + within + name)
        return self._indexes[within, split]

    def _language_folders(self) -> list[str]:
        if self._subfolders is None:
            children = self._folder.children() if self._listing("") else []
            self._subfolders = [c.file_name for c, s in children if s and s.kind is Kind.FOLDER]
        return self._subfolders

    def _listing(self, within: str) -> list[str]:
        if within not in self._listings:
            folder = self._folder.child(within.rstrip("/")) if within else self._folder
            if isinstance(folder, Local):
                names = folder.names()
            else:  # A store's listing has the stamps, each of which would cost a request.
                stamps = {child.file_name: stamp(status) for child, status in folder.children()}
                self._stamps.update((within + name, found) for name, found in stamps.items())
                names = list(stamps)
            self._listings[within] = [name for name in names if name != LEDGER]
        return self._listings[within]


def _stays_inside(name: str) -> bool:
    return name[:1] != "/" and (".." not in name or ".." not in name.split("/"))
