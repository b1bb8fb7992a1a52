# What answers.py and batch_details.py share with their callers.

from libc.stdint cimport int32_t, int64_t

from langid_ngram.full.kernels.layout cimport NO_CLASS, Halves, Stretches, Verdict

cdef struct Share:
    int64_t size
    int32_t class_
    int32_t thousandths

ctypedef Share* ShareRef

cdef struct Lists:  # Text `i` has the items from `bounds[i]` to `bounds[i + 1]`.
    Stretches found
    int64_t* bounds  # NULL if nobody asked for them.

ctypedef Lists* ListsRef

cdef inline Verdict if_sure(Halves least, Verdict verdict) noexcept nogil:
    if verdict.confidence < least[verdict.class_]:
        verdict.class_, verdict.confidence = NO_CLASS, 0
    return verdict
