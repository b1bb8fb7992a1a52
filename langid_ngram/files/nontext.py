"""Says why a file cannot be read as text, where reading on would give nonsense."""

import codecs
import re

from langid_ngram.errors import InputError
from langid_ngram.files.compression import split_suffixes
from langid_ngram.files.kernels.utf8 import is_utf8
from langid_ngram.files.options import ReadOptions

# No --encoding would make text of these, and RTF's commands would be judged as words.
DOCUMENTS = {
    **dict.fromkeys([".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf"], ".txt"),
    **dict.fromkeys([".numbers", ".ods", ".xls", ".xlsb", ".xlsm"], ".csv or .xlsx"),
}
_PICTURE = "is a picture, not text"
_SIGNATURES = {
    b"WARC/": "is a WARC archive, whose headers would be judged as text: extract its pages first",
    b"%PDF-": "is a PDF, not plain text: save it as .txt, in UTF-8",
    b"{\\rtf": "is RTF, not plain text: save it as .txt, in UTF-8",
    b"PK\x03\x04": "is a zip archive or an office file, not text: unpack it, or save it as text",
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
    b"\x1f\x8b\x08": "is compressed with gzip: unpack it, or give it as a file named *.gz",
    b"\xfd7zXZ\0": "is compressed with xz: unpack it, or give it as a file named *.xz",
    b"\x28\xb5\x2f\xfd": "is compressed with zstd: unpack it, or give it as a file named *.zst",
    codecs.BOM_UTF32_LE: "is UTF-32: add --encoding utf-32",
    codecs.BOM_UTF32_BE: "is UTF-32: add --encoding utf-32",
    codecs.BOM_UTF16_LE: "is UTF-16: add --encoding utf-16",
    codecs.BOM_UTF16_BE: "is UTF-16: add --encoding utf-16",
}
_SIGNATURE = re.compile(b"|".join(map(re.escape, _SIGNATURES)))
_TAR_SIGNATURE_AT = 257
# Those that text does not use: all but spacing, and the escape that colours a log.
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1a\x1c-\x1f]")
_BELOW_SPACE = bytes(range(32))
_NOT_ASCII = bytes(range(128, 256))
# Of random bytes, a tenth are such controls.
_BINARY_SHARE = 0.03
# In UTF-16, every other byte of an alphabet's text is the number of a block below U+2000.
_UTF16_SHARE = 0.7


def check_not_document(name: str, file_name: str) -> None:
    if remedy := DOCUMENTS.get(split_suffixes(file_name)[0]):
        raise InputError(f"{name} is not plain text: save it as {remedy}, in UTF-8")


def check_is_text(name: str, opening: bytes, options: ReadOptions) -> None:
    """`opening` is the file's first bytes."""
    encoding = options.encoding
    if codecs.lookup(encoding).name.startswith(("utf-16", "utf-32")):
        return
    if found := _SIGNATURE.match(opening):
        cause = _SIGNATURES[found[0]]
        if cause == _PICTURE and options.can_get_past:
            cause += ": move it away, or add --on-error skip"
        raise InputError(f"{name} {cause}")
    if not _CONTROL.search(opening):
        return
    if opening.startswith((b"ustar\0", b"ustar "), _TAR_SIGNATURE_AT):
        raise InputError(f"{name} is a tar archive, not text: unpack it first")
    for order, high_bytes in (("le", opening[1::2]), ("be", opening[::2])):
        if len(high_bytes) > 1 and _share_below_space(high_bytes) > _UTF16_SHARE:
            raise InputError(
                f"{name} is not {encoding} text: it looks like UTF-16 without a byte order mark; "
                f"add --encoding utf-16-{order}"
            )
    is_garbled = not is_utf8(opening.rstrip(_NOT_ASCII))  # Its last character may be cut.
    if is_garbled and len(_CONTROL.findall(opening)) > max(_BINARY_SHARE * len(opening), 1):
        raise InputError(
            f"{name} is not {encoding} text: it is binary, or UTF-16 without a byte order mark, "
            "which needs --encoding utf-16-le"
        )


def undecodable(name: str, line: int, options: ReadOptions) -> str:
    encoding = options.encoding
    getting_past = "get past stray bytes with --errors replace, or " if options.can_get_past else ""
    example = "cp1252" if codecs.lookup(encoding).name.startswith("utf") else "utf-8"
    return (
        f"{name}, line {line}: not {encoding} text; {getting_past}"
        f"name its encoding with --encoding, such as --encoding {example}"
    )


def _share_below_space(data: bytes) -> float:
    return 1 - len(data.translate(None, _BELOW_SPACE)) / len(data)
