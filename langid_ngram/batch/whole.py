"""One verdict for a whole file, in bounded memory."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing

from langid_ngram.batch.labeller import Labeller, together
from langid_ngram.batch.tally import Tally
from langid_ngram.batch.threads import ordered_map
from langid_ngram.files.kernels.rows import splice
from langid_ngram.files.options import Faults
from langid_ngram.files.records.base import Reader, Texts, integers
from langid_ngram.full.results import NO_LANGUAGE, Result

PIECE_BYTES = 1 << 18


def judge_whole(labeller: Labeller, reader: Reader, threads: int) -> Tally:
    """A short file is one text. In a longer one, each piece votes with its size and confidence."""

    def judge(piece: bytes) -> tuple[Result, int]:
        classes, confidences = labeller.judge(Texts.of_bytes([piece]))
        return labeller.result(classes[0], confidences[0]), len(piece)

    tally = Tally()
    votes: Counter[tuple[str, str]] = Counter()
    voters = 0
    with closing(ordered_map(judge, _pieces(reader, tally.faults), threads)) as verdicts:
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
    tally.verdicts.append((reader.name, result, bool(tally.kept)))
    return tally


def _pieces(reader: Reader, faults: Faults) -> Iterator[bytes]:
    """The texts, a line each, cut at places that do not depend on how they were batched."""
    waiting = b""
    for batch in reader.batches(faults):
        data, offsets = together(batch.texts)
        count = len(offsets) - 1
        rows, ends = integers(range(count)), offsets[1:]
        waiting += splice(bytes(data), offsets, ends, ends, rows, [b"\n"] * count, False)
        start = 0
        while len(waiting) - start > PIECE_BYTES:
            end = start + PIECE_BYTES
            end = max(waiting.rfind(space, end - 1000, end) for space in b" \n") + 1 or end
            yield waiting[start:end]
            start = end
        waiting = waiting[start:]
    yield waiting[:-1]
