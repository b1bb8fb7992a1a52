"""Opens a workbook's zip package, parses its parts, and copies it with some parts replaced."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from tempfile import TemporaryFile
from typing import IO, NamedTuple
from urllib.parse import unquote
from xml.parsers.expat import ParserCreate, XMLParserType
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from langid_ngram.errors import InputError, LangidError
from langid_ngram.files.compression import write_file
from langid_ngram.files.places import Stream, reported
from langid_ngram.files.xlsx.markup import too_much

# Below 2 GB no part needs Zip64, which not every spreadsheet reads.
MOST_UNPACKED = 2000 << 20
# Sheets shrink about tenfold, so one that shrank this much is not data.
_MOST_RATIO = 200
_ANY_RATIO_BELOW = 100 << 20
_PARSED_BYTES = 1 << 16
_COPIED_BYTES = 1 << 20
_COMPRESSION_LEVEL = 2
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # What Excel keeps both .xls and encrypted workbooks in.


class Tag(NamedTuple):
    """An element's start tag, and its offset in the part."""

    name: str
    attributes: dict[str, str]
    start: int

    @property
    def local_name(self) -> str:
        return self.name.rpartition(":")[2]

    @property
    def prefix(self) -> str:
        return self.name.removesuffix(self.local_name)


class Package:
    def __init__(self, name: str, stream: IO[bytes]) -> None:
        self.name, self.stream = name, stream
        with self.reading():
            stream.seek(0)
            opening = stream.read(len(_COMPOUND_FILE))
            if opening == _COMPOUND_FILE:
                raise InputError(
                    f"{name} is encrypted, or is an old .xls file: "
                    "save it as .xlsx, without a password"
                )
            if not opening.startswith(b"PK"):
                raise self.not_a_workbook()
            self._zip = ZipFile(stream)
            packed = stream.seek(0, 2)
        size = sum(part.file_size for part in self._zip.infolist())
        limit = min(MOST_UNPACKED, max(_ANY_RATIO_BELOW, _MOST_RATIO * packed))
        if size > limit:
            raise InputError(
                f"{name} would unpack to {size >> 20:,} MB, over the limit of {limit >> 20:,} MB "
                "for a workbook of its size: save the sheet as .csv"
            )
        self._parts = {_key(part): part for part in self._zip.namelist()}

    def not_a_workbook(self) -> InputError:
        return InputError(
            f"{self.name} is not an .xlsx workbook: save it as one, or give it its true suffix"
        )

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Damage can show as nearly any error, in zipfile, zlib, Expat or a conversion."""
        try:
            yield
        except (LangidError, MemoryError):
            raise
        except Exception as error:
            cause = "it is cut short" if "not a zip" in str(error) else str(error)[:100]
            raise InputError(
                f"{self.name} is a damaged workbook ({cause or type(error).__name__}): "
                "open it in a spreadsheet and save it again"
            ) from error

    def verify(self) -> None:
        with self.reading():
            if part := self._zip.testzip():
                raise BadZipFile(f"{part} does not unpack")

    def chunks(self, part: str, size: int = _COPIED_BYTES) -> Iterator[bytes]:
        with self.reading(), self._zip.open(part) as file:
            yield from iter(partial(file.read, size), b"")

    def parse(self, part: str, parser: XMLParserType) -> Iterator[None]:
        """Pauses after each piece, so that the caller can take what the handlers have found."""
        with self.reading():
            for chunk in self.chunks(part, _PARSED_BYTES):
                parser.Parse(chunk)
                yield
            parser.Parse(b"", True)
        yield

    def tags(self, part: str) -> Iterator[Tag]:
        parser = new_parser()
        found: list[Tag] = []

        def start(name: str, attributes: dict[str, str]) -> None:
            found.append(Tag(name, attributes, parser.CurrentByteIndex))

        parser.StartElementHandler = start
        for _ in self.parse(part, parser):
            yield from found
            found.clear()

    def end_tag(self, part: str, name: str) -> int:
        """The offset of the end tag of the first element that has this name."""
        parser = new_parser()
        ends: dict[str, int] = {}
        parser.EndElementHandler = lambda ended: ends.setdefault(ended, parser.CurrentByteIndex)
        return next(ends[name] for _ in self.parse(part, parser) if name in ends)

    def related(self, part: str, kind: str) -> dict[str, str]:
        """The parts of this kind that a part links to, by id. The package itself is part ""."""
        folder, name = posixpath.split(part)
        links = self._parts.get(_key(posixpath.join(folder, "_rels", f"{name}.rels")))
        found = {}
        for _, link, _ in self.tags(links) if links else ():
            if link.get("Type", "").endswith(f"/{kind}"):
                target = posixpath.join("/", folder, link["Target"].replace("\\", "/"))
                if stored := self._parts.get(_key(target)):
                    found[link["Id"]] = stored
                elif kind == "worksheet":
                    raise BadZipFile(f"{target} is missing")
        return found

    def copy(self, target: Stream, replaced: Mapping[str, Iterable[bytes]]) -> None:
        """Parts get no time of day, so that the same content gives the same bytes."""
        room = MOST_UNPACKED
        # Zip's headers are filled in afterwards, which a pipe or a remote store would not allow.
        with reported("write", target.name), TemporaryFile() as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=_COMPRESSION_LEVEL) as copy:
                for part in self._parts.values():
                    with copy.open(part, "w") as written:
                        for chunk in replaced.get(part) or self.chunks(part):
                            if (room := room - len(chunk)) < 0:
                                raise too_much(target.name, f"{MOST_UNPACKED >> 20:,} MB unpacked")
                            written.write(chunk)
            file.seek(0)
            write_file(target, iter(partial(file.read, _COPIED_BYTES), b""))


def new_parser() -> XMLParserType:
    def refuse(*declaration: object) -> None:
        raise ValueError("it declares a document type")  # Entities could expand without end.

    parser = ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse
    return parser


def _key(part: str) -> str:
    """Parts' names are URLs in which case does not count."""
    return posixpath.normpath(unquote(part).replace("\\", "/")).lstrip("/").lower()
