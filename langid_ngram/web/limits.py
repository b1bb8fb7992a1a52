"""What the server refuses, and how much it remembers."""

from langid_ngram.errors import InputError

MOST_BODY_BYTES = 10_000_000
MOST_TRACED_CHARACTERS = 10_000
MOST_CLASSIFIED_SENTENCES = 100_000
MOST_LEARNED_CHARACTERS = 10_000
MOST_KEPT_DETECTORS = 32
MOST_WRITERS = 200
IDLE_SECONDS = 30 * 60


class TooLarge(InputError):
    """Answered with status 413."""


class NotFound(InputError):
    """Answered with status 404."""


def check_size(size: int, limit: int, unit: str, remedy: str) -> None:
    if size > limit:
        raise TooLarge(f"over the limit of {limit:,} {unit}: {remedy}")
