"""Judge bytes as the batch calls do."""

from array import array

from langid_ngram.full.batch_threads import empty_verdicts
from langid_ngram.full.kernels.batch_loop import judge_utf8, results


def judge_bytes(engine, data, hint=None):
    classes, confidences = empty_verdicts(1)
    judge_utf8(engine, data, array("q", [0, len(data)]), classes, confidences, [hint])
    return results(engine, classes, confidences)[0]
