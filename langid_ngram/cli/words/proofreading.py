"""`words proofread`."""

import re
import sys
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice, starmap
from typing import Annotated

import typer

from langid_ngram.cli.options import EncodingOption, FormatOption, as_typed
from langid_ngram.cli.output import Format, Row, note, print_rows
from langid_ngram.cli.words.options import WordModelOption, open_model
from langid_ngram.errors import InputError
from langid_ngram.files.blocks import check_encoding
from langid_ngram.files.compression import write_file
from langid_ngram.files.locating import locate
from langid_ngram.files.options import ReadOptions, counted, named_format
from langid_ngram.files.places import STANDARD_NAME, STANDARD_OUT, Stream
from langid_ngram.files.protecting import check_no_input_is_written
from langid_ngram.files.verbatim import encoder, read_verbatim
from langid_ngram.visible import visible
from langid_ngram.words.assist.proofreading import CODE_FENCE, Mend, mended
from langid_ngram.words.languages import (
    BUNDLED_LANGUAGES,
    corpus_language,
    follow_language,
    no_model_for,
    other_language,
    text_language,
)

_OPENING_LINES = 20
_MOST_JOINED_LINES = 10_000
_WRITTEN_AT_ONCE = 1000
_LINE_END = re.compile(r"\r\n?|\n")
Checked = tuple[str, list[Mend]]


def proofread(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="A text. Without it, standard input.")
    ] = None,
    text: Annotated[
        str | None, typer.Option("--text", "-t", help="Mend this instead of a file.")
    ] = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help="Instead of standard output."),
    ] = None,
    model: WordModelOption = None,
    changes: Annotated[
        bool, typer.Option("--changes", help="List the misspellings instead of mending them.")
    ] = False,
    format: FormatOption = Format.TABLE,
    encoding: EncodingOption = "utf-8",
    lines: Annotated[
        bool, typer.Option("--lines", help="Mend whole lines, even of records.")
    ] = False,
) -> None:
    """Mend a text's misspellings, and change nothing else.

    Example: langid-ngram words proofread --text "We recieved teh letter."
    """
    if text is not None and file is not None:
        raise typer.BadParameter("give either a file or --text")
    if text is None and file is None and sys.stdin.isatty():
        raise typer.BadParameter("give a file, --text or a pipe")
    if changes and output:
        raise typer.BadParameter("--changes prints its list: leave out --output")
    if format is not Format.TABLE and not changes:
        raise typer.BadParameter("--format is for the list of --changes")
    check_encoding(encoding)
    target = locate(output or STANDARD_NAME, STANDARD_OUT)
    read: Iterable[str]
    if text is None:
        source = locate(file or STANDARD_NAME)
        if named_format(source.file_name) and not lines:
            raise InputError(
                f"{source} holds records: add --lines to mend every field, and their names too"
            )
        check_no_input_is_written([source], [target])
        read = read_verbatim(source, ReadOptions(encoding=encoding))
    else:
        read = (as_typed(text) + "\n").splitlines(keepends=True)
    checked = _checked(_passages(read), model)
    if changes:
        print_rows(("line", "column", "typed", "meant"), _changes(checked), format)
    elif target is STANDARD_OUT and sys.stdout.isatty():
        for passage, mends in checked:
            sys.stdout.write("\n".join(map(_shown, _LINE_END.split(mended(passage, mends)))))
    else:
        _write(checked, target, encoding)


def _passages(lines: Iterable[str]) -> Iterator[str]:
    """A line at a time, but for a block of code, or a word that a line's end has cut."""
    held: list[str] = []
    is_code = False
    for line in lines:
        held.append(line)
        is_code ^= line.count(CODE_FENCE) % 2 == 1
        if not (is_code or line.rstrip().endswith("-")) or len(held) >= _MOST_JOINED_LINES:
            yield "".join(held)
            held = []
    if held:
        yield "".join(held)


def _checked(passages: Iterator[str], model: str | None) -> Iterator[Checked]:
    """Without a named model, each passage gets that of its own language."""
    opened = cache(open_model)
    if model:
        named = opened(model)
        yield from ((passage, named.mends(passage)) for passage in passages)
        return
    opening = list(islice(passages, _OPENING_LINES))
    main = text_language("".join(opening))
    foreign = other_language("".join(opening), (main, *BUNDLED_LANGUAGES))
    left: Counter[str] = Counter()
    for passage in chain(opening, passages):
        language = follow_language(passage.rstrip() + " ", foreign or main)
        # In a foreign text, a line must itself show that it is in a bundled language.
        if foreign and language in BUNDLED_LANGUAGES and corpus_language(passage) != language:
            language = foreign
        if language in BUNDLED_LANGUAGES:
            yield passage, opened(language).mends(passage)
        else:
            left[language] += bool(passage.strip())
            yield passage, []
    if lines := left.total():
        note(f"{no_model_for(left.most_common()[0][0])} {counted(lines, 'line')} went unchecked.")


def _changes(checked: Iterable[Checked]) -> Iterator[Row]:
    line = 1
    for passage, mends in checked:
        starts = [0, *(end.end() for end in _LINE_END.finditer(passage))]
        for start, typed, meant in mends:
            index = bisect(starts, start) - 1
            yield line + index, start - starts[index] + 1, typed, meant
        line += len(starts) - 1


def _shown(line: str) -> str:
    return "\t".join(map(visible, line.split("\t")))


def _write(checked: Iterator[Checked], target: Stream, encoding: str) -> None:
    encode = encoder(encoding).encode
    batches = iter(lambda: list(islice(checked, _WRITTEN_AT_ONCE)), [])
    write_file(target, (encode("".join(starmap(mended, batch))) for batch in batches))
