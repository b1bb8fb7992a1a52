"""What the bundled letter models are trained on."""

from collections.abc import Callable, Sequence

from langid_ngram.corpus.downloads import listed_books, source_name
from langid_ngram.corpus.source import Source
from langid_ngram.errors import InputError
from langid_ngram.letters.training import letter_sections

DEFAULT_CANDIDATES = ("en", "fr", "it")


def bundled_letter_sections(
    sources: Sequence[Source], report: Callable[[str, int, int], None] | None = None
) -> dict[str, bytes]:
    """Count the books that `data/books.tsv` marks for the letter models, and nothing else."""
    by_name = {source.name: source for source in sources}
    names = [source_name(book.ebook) for book in listed_books() if book.in_letter_models]
    if missing := [name for name in names if name not in by_name]:
        raise InputError(f"the folder lacks {', '.join(missing)}: run `langid-ngram fetch`")
    books = [by_name[name] for name in names]
    return letter_sections(books, defaults=DEFAULT_CANDIDATES, report=report)
