from libc.stdint cimport int32_t

from langid_ngram.full.kernels.layout cimport ModelRef, Verdict, VerdictRef, WorkRef

cdef int32_t odds_scale(ModelRef model, int32_t weight) noexcept nogil
cdef int rounded(int thousandths) noexcept nogil
cdef Verdict verdict_of(ModelRef model, WorkRef work) noexcept nogil
cdef int32_t list_rivals(ModelRef model, WorkRef work) noexcept nogil
cdef int rank(ModelRef model, WorkRef work, VerdictRef leaders, int count) noexcept nogil
