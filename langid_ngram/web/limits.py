"""What the server refuses, and how much it holds."""

from langid_ngram.errors import InputError

MOST_BODY_BYTES = 10_000_000
MOST_UNPACKED_BYTES = 100_000_000
MOST_TRACED_CHARACTERS = 10_000
MOST_CLASSIFIED_SENTENCES = 100_000
MOST_CLASSIFIED_CHARACTERS = 10_000_000
MOST_LEARNED_CHARACTERS = 10_000
MOST_KEPT_DETECTORS = 32
MOST_WRITERS = 200
IDLE_SECONDS = 30 * 60

# For each queue, counting requests from their first byte in to their answer's last byte out.
MOST_QUEUED_REQUESTS = 128
MOST_QUEUED_BYTES = 4 * MOST_BODY_BYTES
MOST_WORKER_BYTES = 200_000_000
MOST_WORKER_SECONDS = 120

MOST_CONNECTIONS = 500
MOST_HEAD_BYTES = 32_000
MOST_HEADERS = 100
MOST_PIPELINED_REQUESTS = 32
SILENT_SECONDS = 15
SLOWEST_BYTES_A_SECOND = 1000


class TooLarge(InputError):
    """Answered with status 413."""


class NotFound(InputError):
    """Answered with status 404."""


class Busy(InputError):
    """Answered with status 503."""


def check_size(size: int, limit: int, unit: str, remedy: str) -> None:
    if size > limit:
        raise TooLarge(f"over the limit of {limit:,} {unit}: {remedy}")
