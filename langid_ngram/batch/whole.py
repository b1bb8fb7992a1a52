"""One verdict for a whole file, in bounded memory."""

from array import array
from collections import Counter
from collections.abc import Iterator
from contextlib import closing

from langid_ngram.batch.labeller import Labeller, Texts
from langid_ngram.batch.readers.base import Advance, Reader
from langid_ngram.batch.readers.opening import open_reader
from langid_ngram.batch.tally import Tally
from langid_ngram.batch.workers import map_input
from langid_ngram.files.kernels.rows import splice
from langid_ngram.files.places import Source
from langid_ngram.full.results import NO_LANGUAGE, Result

PIECE_BYTES = 1 << 18


def judge_whole(
    labeller: Labeller, source: Source, threads: int, advance: Advance
) -> tuple[Result, Tally]:
    """A short file is one text. In a longer one, each piece votes with its size and confidence."""

    def judge(piece: bytes) -> tuple[Result, int]:
        judged = labeller.judge(Texts(piece, memoryview(array("q", [0, len(piece)]))))
        return labeller.result(judged.lanes[0], judged.confidences[0]), len(piece)

    tally = Tally()
    votes: Counter[tuple[str, str]] = Counter()
    voters = 0
    with (
        open_reader(source, labeller, advance) as reader,
        closing(map_input(judge, _pieces(reader, tally), source, threads)) as verdicts,
    ):
        for (language, confidence, script), size in verdicts:
            if language != NO_LANGUAGE.language:
                votes[language, script] += round(confidence * 1000) * size
                voters += size
    result = NO_LANGUAGE
    for (language, script), _ in votes.most_common(1):
        support = sum(count for variety, count in votes.items() if variety[0] == language)
        result = Result(language, round(support / voters) / 1000, script)
    tally.languages[result.language] = 1
    tally.kept = int(labeller.keeps(result))
    return result, tally


def _pieces(reader: Reader, tally: Tally) -> Iterator[bytes]:
    """The texts, a line each, cut at places that do not depend on how they were batched."""
    waiting = b""
    for batch in map(reader.parse, reader.chunks()):
        tally.replaced += batch.replaced
        data, offsets = batch.texts
        count = len(offsets) - 1
        rows = memoryview(array("q", range(count)))
        ends = offsets[1:]
        waiting += splice(bytes(data), offsets, ends, ends, rows, [b"\n"] * count, False)
        start = 0
        while len(waiting) - start > PIECE_BYTES:
            end = start + PIECE_BYTES
            end = max(waiting.rfind(space, end - 1000, end) for space in b" \n") + 1 or end
            yield waiting[start:end]
            start = end
        waiting = waiting[start:]
    yield waiting[:-1]
