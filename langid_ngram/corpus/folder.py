"""Training folders: `<tag>/<name>.txt` or `<tag>-<name>.txt`, and word lists named likewise."""

import os
import re
from collections import deque
from collections.abc import Iterable, Sequence

from langid_ngram.corpus.source import Kind, Source
from langid_ngram.errors import InputError
from langid_ngram.files.compression import uncompressed_name
from langid_ngram.files.finding import Input, NoFiles, passing_over
from langid_ngram.files.nontext import check_not_document
from langid_ngram.files.options import Faults, ReadOptions
from langid_ngram.files.places import Place, Stream, StrPath
from langid_ngram.files.reading import Notify, find_inputs, log_warning, skipping
from langid_ngram.files.text import PLAIN, read_passages
from langid_ngram.tags import (
    canonical_tag,
    code_for,
    is_familiar,
    is_language_code,
    names_one_language,
    parse_tag,
    wrong_tag,
)

_KINDS: dict[str, Kind] = {".counts.tsv": "counts", ".ranks.txt": "ranks", ".txt": "text"}
# Notes about the texts and a file manager's litter: not text in the folder's language.
_NOT_A_SOURCE = re.compile(
    r"(^|/)(readme|licen[cs]e|notice|thumbs|desktop|__macosx)(\.[^./]*)?(/|$)|~(/|$)", re.IGNORECASE
)
# Tried in turn. Few scripts are taken in any spelling, since `en-thai-food` has one too.
_TAGS_IN_NAMES = (
    re.compile(r"[a-z]{3}_[A-Z][a-z]{3}(?![A-Za-z])"),
    re.compile(r"(?:ar|zh)[-_][a-z]{3}(?:[-_](?:latn|arab|han[st]))?(?![a-z])", re.IGNORECASE),
    re.compile(
        r"[a-z]+(?:[-_](?:latn|cyrl|arab|deva|han[st])|(?<=^zh)[-_](?:cn|hk|mo|sg|tw))?(?![a-z])",
        re.IGNORECASE,
    ),
)
_LAYOUT = (
    "give each language a folder, as in texts/fr/novel.txt, or start each name with its tag, "
    "as in texts/fr-novel.txt, and train on texts"
)


def find_sources(
    folder: StrPath | Sequence[StrPath | Stream],
    options: ReadOptions = PLAIN,
    notify: Notify = log_warning,
) -> list[Source]:
    """Every training file that a folder or some arguments name, sorted by tag and then by name."""
    arguments = [folder] if isinstance(folder, (str, os.PathLike)) else folder
    faults = Faults()
    try:
        inputs = find_inputs(arguments, options, faults, notify)
    except NoFiles as error:
        raise _no_texts(arguments[0]) from error
    texts = [one for one in inputs if not _NOT_A_SOURCE.search(one.relative)]
    if nested := [one for one in texts if "/" in one.relative]:
        _check_none_is_left_out(one for one in texts if "/" not in one.relative)
        texts = nested
    elif not any(_tag_in_name(one.source.file_name) for one in texts):
        raise _no_texts(arguments[0])
    if others := sorted({one.source.name for one in inputs} - {one.source.name for one in texts}):
        notify(passing_over(others, "not in a language's folder, or not a training text"))
    sources = []
    for one in texts:
        with skipping(options, faults):
            source = _source(one, options)
            if options.skip_broken or options.replace_errors:
                _read_through(source, faults)
            sources.append(source)
    for note in faults.notes():
        notify(note)
    if not sources:
        raise _no_texts(arguments[0])
    return sorted(sources, key=lambda source: (source.tag, source.name, str(source.path)))


def _tag_in_name(file_name: str) -> str | None:
    """That which a training file's name starts with, even if it is misspelt, such as `French`."""
    for pattern in _TAGS_IN_NAMES if name_and_kind(file_name) else ():
        if match := pattern.match(file_name):
            language = parse_tag(match[0])[0]
            if is_language_code(language) or is_familiar(code_for(language) or ""):
                return match[0]
    return None


def _is_likely_a_word(tag: str) -> bool:
    """`cat`, `may` and `run` are other standards' codes for `ca`, `ms` and `rn`."""
    return len(tag) == 3 and parse_tag(tag)[0] != tag.lower() and not names_one_language(tag)


def _no_texts(folder: object) -> InputError:
    return InputError(f"{folder} has no training texts: {_LAYOUT}")


def _source(one: Input, options: ReadOptions) -> Source:
    file = one.source
    check_not_document(file.name, file.file_name)
    if not (found := name_and_kind(file.file_name)):
        raise InputError(
            f"cannot train on {file}: move it away, or name it .txt (plain text), "
            ".counts.tsv (words and counts) or .ranks.txt (words, commonest first)"
        )
    folder, slash, _ = one.relative.partition("/")
    if not slash and not _tag_in_name(file.file_name):
        raise InputError(f"the name of {file} does not say its language: {_LAYOUT}")
    written = folder if slash else str(_tag_in_name(file.file_name))
    try:
        tag = canonical_tag(written)
        if not slash and _is_likely_a_word(written):
            raise wrong_tag(written, tag)
    except InputError as error:
        what = f"the folder {file.name.removesuffix(one.relative)}{folder}" if slash else file
        raise InputError(f"rename {what}: {error}") from error
    if not slash and isinstance(file, Place):
        _check_not_in_another_language(file, tag)
    return Source(tag, found[0], file, found[1], options)


def name_and_kind(file_name: str) -> tuple[str, Kind] | None:
    name = uncompressed_name(file_name)
    for suffix, kind in _KINDS.items():
        if name.lower().endswith(suffix):
            return name[: -len(suffix)], kind
    return None


def _check_none_is_left_out(beside_folders: Iterable[Input]) -> None:
    for one in beside_folders:
        language = parse_tag(_tag_in_name(one.source.file_name) or "")[0]
        if is_familiar(code_for(language) or language):
            raise InputError(f"{one.source} would be left out: move it into its language's folder")


def _check_not_in_another_language(file: Place, tag: str) -> None:
    """`fr/la-peste.txt` is not Latin."""
    name = file.parent().file_name
    folder = parse_tag(name)[0]
    is_a_language = len(folder) == 2 and is_familiar(folder) and not _is_likely_a_word(name)
    if is_a_language and folder != parse_tag(tag)[0]:
        raise InputError(f"{file} is in one language's folder: train on the folder above that")


def _read_through(source: Source, faults: Faults) -> None:
    """Training reads a file several times, so what is replaced or skipped is counted here."""
    deque(read_passages(source.path, source.options, faults), maxlen=0)
    if source.kind != "text":
        source.word_counts()
