"""One verdict for a whole file, in bounded memory."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice

from langid_ngram.batch.kernels.parts import parts_of
from langid_ngram.batch.labeller import Labeller
from langid_ngram.batch.tally import FileVerdict, Tally
from langid_ngram.batch.threads import ordered_map
from langid_ngram.files.kernels.templates import fill_in
from langid_ngram.files.options import Faults
from langid_ngram.files.records.base import Reader
from langid_ngram.files.records.texts import Texts, integers, together
from langid_ngram.full.kernels.answers import shares_by_size
from langid_ngram.full.kernels.layout import MOST_NOISE
from langid_ngram.full.results import NO_LANGUAGE, Result
from langid_ngram.tags import UNDETERMINED

PIECE_BYTES = 1 << 18


def judge_whole(labeller: Labeller, reader: Reader, threads: int) -> Tally:
    """A short file is one text. In a longer one, each language's characters are added up."""
    detector, job, tally = labeller.detector, labeller.job, Tally()
    pieces = (Texts.of_bytes([piece]).text(0) for piece in _pieces(reader, tally.faults))
    opening = list(islice(pieces, 2))
    if len(opening) == 1:
        result = detector.detect(opening[0], job.hint)
        shares = detector.shares(opening[0], job.hint) if "shares" in (job.fields or ()) else {}
    else:
        judge = partial(parts_of, detector, hint=job.hint)
        with closing(ordered_map(judge, chain(opening, pieces), threads)) as parts:
            result, shares = _added_up(chain.from_iterable(parts))
        if job.unsure_is_und and not labeller.is_sure(result):
            result = NO_LANGUAGE
    tally.languages[result.language] = 1
    tally.kept = int(labeller.keeps(result))
    tally.verdicts.append(FileVerdict(reader.name, result, shares, bool(tally.kept)))
    return tally


def _added_up(parts: Iterable[tuple[Result, int]]) -> tuple[Result, dict[str, float]]:
    sizes: Counter[str] = Counter()
    by_script: Counter[tuple[str, str]] = Counter()
    support: Counter[str] = Counter()  # Characters, times the thousandths of their confidence.
    for (language, confidence, script), size in parts:
        sizes[language] += size
        by_script[language, script] += size
        support[language] += size * round(confidence * 1000)
    shares = shares_by_size(sizes)
    language = next((code for code, _ in sizes.most_common() if code != UNDETERMINED), "")
    if not language or sizes[UNDETERMINED] > MOST_NOISE * sizes[language]:
        return NO_LANGUAGE, shares
    script = next(script for (code, script), _ in by_script.most_common() if code == language)
    return Result(language, support[language] // sizes.total() / 1000, script), shares


def _pieces(reader: Reader, faults: Faults) -> Iterator[bytes]:
    """The texts, a line each, cut at places that do not depend on how they were batched.

    No piece of several is short, since only a long text's characters are counted.
    """
    waiting = b""
    for batch in reader.batches(faults):
        rows = integers(range(len(batch.lines)))
        waiting += fill_in([(b"", together(batch.texts), None)], b"\n", rows)[0]
        start = 0
        while len(waiting) - start > PIECE_BYTES:
            end = _last_gap(waiting, start + PIECE_BYTES // 2, start + PIECE_BYTES * 3 // 4)
            yield waiting[start:end]
            start = end
        waiting = waiting[start:]
    yield waiting[:-1]


def _last_gap(data: bytes, start: int, end: int) -> int:
    """After a line if one ends here, so that a line of code or a quoted one stays whole."""
    return data.rfind(b"\n", start, end) + 1 or data.rfind(b" ", start, end) + 1 or end
