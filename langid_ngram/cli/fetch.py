"""`fetch`: books from Project Gutenberg, to train on."""

from pathlib import Path
from typing import Annotated

import typer

from langid_ngram.cli.options import TRAINING_FOLDER, local_option
from langid_ngram.cli.output import note
from langid_ngram.errors import InputError
from langid_ngram.tags import canonical_tag, language_name, split_tags
from langid_ngram.visible import visible

# Project Gutenberg's main site forbids robots, and its policy asks for two seconds between books.
MIRROR = "https://gutenberg.pglaf.org"
DELAY_SECONDS = 2.0


def fetch(
    ebooks: Annotated[
        list[int] | None,
        typer.Argument(
            metavar="[EBOOK]...",
            min=1,
            help="Ebook numbers. Default: the books in training_texts/books.tsv.",
        ),
    ] = None,
    languages: Annotated[
        str | None,
        typer.Option(
            "--languages",
            "-l",
            metavar="TAGS",
            help="Fetch only the listed books in these languages, or file each EBOOK under one.",
        ),
    ] = None,
    output: Annotated[
        Path, local_option("--output", "-o", metavar="FOLDER", help="The training folder.")
    ] = TRAINING_FOLDER,
    mirror: Annotated[
        str,
        typer.Option(
            metavar="URL",
            envvar="GUTENBERG_MIRROR",
            help="A mirror that serves books under cache/epub/.",
        ),
    ] = MIRROR,
    delay: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, max=3600, help="The pause between books.")
    ] = DELAY_SECONDS,
) -> None:
    """Download Project Gutenberg books from a mirror, to train on.

    A book that the folder already has is skipped. training_texts/books.tsv lists the books.

    Example: langid-ngram fetch -l en,fr,it
    """
    from langid_ngram.corpus.downloads import BookUnavailable, Mirror, copies, listed_books

    listed = {book.ebook: book.tag for book in listed_books()}
    tags = [canonical_tag(tag) for tag in split_tags(languages or "")]
    wanted = _numbered(ebooks, tags, listed) if ebooks else _listed(tags, listed)
    source = Mirror(mirror, delay)
    failures = []
    for ebook, tag in wanted.items():
        if copy := next(copies(output, ebook), None):
            note(f"Already have {copy}")
            continue
        try:
            print(visible(str(source.fetch(ebook, tag, output))), flush=True)
        except BookUnavailable as error:
            failures.append(str(error))
    if failures:
        raise InputError("; ".join(failures))


def _numbered(ebooks: list[int], tags: list[str], listed: dict[int, str]) -> dict[int, str | None]:
    if len(tags) > 1:
        raise typer.BadParameter("with ebook numbers it names one language.", param_hint="-l")
    return {ebook: tags[0] if tags else listed.get(ebook) for ebook in ebooks}


def _listed(tags: list[str], listed: dict[int, str]) -> dict[int, str | None]:
    for tag in tags:
        if tag not in listed.values():
            raise InputError(
                f"no listed book is in {language_name(tag)}: give ebook numbers, "
                f"or choose among {', '.join(sorted(set(listed.values())))}"
            )
    return {ebook: tag for ebook, tag in listed.items() if tag in tags or not tags}
