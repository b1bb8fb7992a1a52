"""Texts with their languages: a label and a text on each line, or two columns of records."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from unicodedata import normalize

from langid_ngram.corpus import layouts
from langid_ngram.corpus.layouts import Layout, Row, is_label_heading, language_of
from langid_ngram.errors import InputError
from langid_ngram.files.blocks import Block, peek
from langid_ngram.files.cells import BLANK_CELLS, MOST_HEADINGS
from langid_ngram.files.compression import split_suffixes
from langid_ngram.files.options import Faults, FileFormat, ReadOptions, named_format
from langid_ngram.files.places import Stream, StrPath
from langid_ngram.files.reading import Notify, Reading, log_warning
from langid_ngram.files.records.base import Reader
from langid_ngram.files.records.columns import LABEL_HEADINGS, is_position
from langid_ngram.files.records.delimited import DelimitedReader
from langid_ngram.files.records.jsonlines import JsonLinesReader, holds_json_objects
from langid_ngram.files.records.lines import LineReader
from langid_ngram.files.text import PLAIN, decoded, split_lines
from langid_ngram.tags import is_familiar, parse_tag, short_tag

_TEXT_COLUMN = "text"
_OPENING_LINES = 20  # They tell the layout.
_SAMPLED_LINES = 1000  # At least so many are searched for the rarer kinds of row.


class Labelled(NamedTuple):
    language: str
    text: str


class TaggedText(NamedTuple):
    label: str  # As it is written.
    language: str
    text: str
    file: str
    line: int


def labelled_files(
    arguments: Iterable[StrPath | Stream],
    options: ReadOptions = PLAIN,
    notify: Notify = log_warning,
) -> Reading:
    """For `tagged_texts`."""
    return Reading(arguments, _of_columns(options) if options.label else options, notify)


def tagged_texts(files: Reading) -> Iterator[TaggedText]:
    options = files.options

    def options_for(source: Stream) -> ReadOptions:
        if options.columns:
            is_plain = split_suffixes(source.file_name)[0] in (".tsv", ".txt")
            as_lines = is_plain and _numbered_layout(options) is not None
        else:
            as_lines = named_format(source.file_name) in (None, FileFormat.CSV, FileFormat.TSV)
        return options._replace(columns=(), lines=True) if as_lines else _of_columns(options)

    def read(reader: Reader, faults: Faults) -> Iterator[TaggedText]:
        if isinstance(reader, LineReader):
            return _of_text(reader.name, reader.chunks(), options, faults)
        return _of_records(reader, faults)

    try:
        first, texts = peek(files.each(read, options_for), None)
    except InputError as error:
        if options.columns or f"no column {_TEXT_COLUMN!r}" not in str(error):
            raise
        raise InputError(f"{error}; name that of the text with --column") from error
    if first is None:
        advice = "" if options.columns else ": each line needs a tag, a tab and a text"
        raise InputError(f"{files.sources[0]} has no labelled texts{advice}")
    return texts


def holds_label(line: str) -> bool:
    first, *others = map(str.strip, line.split("\t"))
    is_row = others and (language_of(first) or is_label_heading(first) or is_familiar(others[-1]))
    return bool(is_row) or line.startswith("__label__")


@lru_cache(4096)
def tag_of_label(label: str) -> str:
    return short_tag(str(language_of(label.strip())), parse_tag(label)[1])


def _of_columns(options: ReadOptions) -> ReadOptions:
    """With the usual names for the columns that the user has not named."""
    return options._replace(
        columns=options.columns or (_TEXT_COLUMN,), label=options.label or LABEL_HEADINGS
    )


def _numbered_layout(options: ReadOptions) -> Layout | None:
    wanted = [*options.columns, *options.label]
    if len(options.columns) == len(options.label) == 1 and all(map(is_position, wanted)):
        return layouts.numbered_layout(*map(int, wanted))
    return None


def _of_text(
    name: str, blocks: Iterator[Block], options: ReadOptions, faults: Faults
) -> Iterator[TaggedText]:
    """Reads a file whose name does not tell how it is laid out, as its first lines call for."""
    read = _opening_blocks(blocks)
    if not read:
        return iter(())
    blocks = chain(read, blocks)
    passages = decoded(read, name, ReadOptions(replace_errors=True), Faults())
    lines = [line for line in split_lines(passages) if line.strip(BLANK_CELLS)]
    opening = lines[:_OPENING_LINES]
    if layout := _numbered_layout(options):
        if layouts.has_cell_over_lines(lines, layout) or not layouts.has_uneven_rows(lines):
            return _of_records(DelimitedReader(name, options, blocks, FileFormat.TSV), faults)
    elif holds_json_objects(read[0]):
        return _of_records(JsonLinesReader(name, _of_columns(options), blocks), faults)
    else:
        layout = layouts.layout_of(opening)
        if layout is not layouts.FASTTEXT and (question := layouts.question_on_columns(opening)):
            raise InputError(f"{name} {question}")
        if layouts.has_cell_over_lines(lines, layout):
            text, label = "12" if layout is layouts.TEXT_FIRST else "21"
            header = layouts.has_header(list(map(layout.split, opening)))
            options = options._replace(columns=(text,), label=(label,), header=header)
            return _of_records(DelimitedReader(name, options, blocks, FileFormat.TSV), faults)
    return _of_lines(LineReader(name, options, blocks), layout, faults)


def _opening_blocks(blocks: Iterator[Block]) -> list[Block]:
    """A pipe may give its lines one at a time."""
    read = []
    for block in blocks:
        read.append(block)
        if block.first_line + len(block.breaks) > _SAMPLED_LINES:
            break
    return read


def _of_records(reader: Reader, faults: Faults) -> Iterator[TaggedText]:
    for number, (*cells, label) in reader.records(faults):
        texts = list(filter(None, map(str.strip, cells)))
        if texts and (language := language_of(label.strip())):
            for text in texts:
                yield TaggedText(label, language, text, reader.name, number)
        elif texts or label.strip():
            cause = _no_language(label) if texts else "it has no text"
            faults.skip_record(f"{reader.name}, line {number}: {cause}", reader.options)


def _of_lines(reader: LineReader, layout: Layout, faults: Faults) -> Iterator[TaggedText]:
    """Skips blank rows, and a title or header above the first text."""
    headings = 0
    found = False
    needs_header = reader.options.header
    for number, line in enumerate(split_lines(reader.passages(faults)), 1):
        if not line.strip(BLANK_CELLS):
            continue
        row = layout.split(line)
        language = row.language
        if needs_header:
            needs_header = False
        elif (
            language and not row.fault and (found or needs_header is not None or not row.is_header)
        ):
            found = True
            yield TaggedText(row.label, language, row.text, reader.name, number)
        elif not found and headings < MOST_HEADINGS and _is_heading(row):
            headings = MOST_HEADINGS if row.text and row.is_header else headings + 1
        elif (found or headings == MOST_HEADINGS) and row.has_unknown_label:
            where = f"{reader.name}, line {number}"
            faults.skip_record(f"{where}: {_no_language(row.label)}", reader.options)
        else:
            cause = (language and row.fault) or f"expected {layout.expected}, not {line[:40]!r}"
            is_table = not (language or reader.options.columns) and (
                '"' in line or (row.text and not found)
            )
            remedy = "; in a table, name the column of text with --column" if is_table else ""
            faults.skip_record(f"{reader.name}, line {number}: {cause}{remedy}", reader.options)


def _no_language(label: str) -> str:
    return f"expected a language tag or its English name, not {label[:40]!r}"


def _is_heading(row: Row) -> bool:
    """A header row or a title, but not a text whose tag is mistyped or has lost its tab."""
    if is_label_heading(row.label):
        return True
    starts_with_tag = is_familiar(re.split(r"[\W_]", normalize("NFKC", row.label))[0])
    return not starts_with_tag and not (row.separator == "\t" and row.text)
