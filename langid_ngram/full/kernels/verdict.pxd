from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport ModelRef, Scores, Verdict, VerdictRef, WorkRef

cdef float temperature(ModelRef model, int64_t weight) noexcept nogil
cdef int rounded(int thousandths) noexcept nogil
cdef Verdict weigh(ModelRef model, WorkRef work) noexcept nogil
cdef void totals(ModelRef model, WorkRef work, Scores scores) noexcept nogil
cdef int rank(ModelRef model, WorkRef work, VerdictRef leaders, int count) noexcept nogil
