from libc.stdint cimport int32_t, int64_t

from langid_ngram.full.kernels.layout cimport NO_CLASS, Halves, ModelRef, Verdict, VerdictRef, WorkRef

cdef struct Share:
    int64_t size
    int32_t class_
    int32_t thousandths

ctypedef Share* ShareRef

cdef int rank_answers(
    ModelRef model, WorkRef work, Halves least, VerdictRef leaders, int count
) noexcept nogil
cdef int share_out(ModelRef model, WorkRef work, Halves least, ShareRef shares) noexcept nogil

cdef inline Verdict if_sure(Halves least, Verdict verdict) noexcept nogil:
    if verdict.confidence < least[verdict.class_]:
        verdict.class_, verdict.confidence = NO_CLASS, 0
    return verdict
