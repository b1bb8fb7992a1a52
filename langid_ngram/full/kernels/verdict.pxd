from libc.stdint cimport int32_t

from langid_ngram.full.kernels.layout cimport ModelRef, RivalRef, VerdictRef, WorkRef

cdef float temperature(ModelRef model, int32_t weight) noexcept nogil
cdef int rounded(int thousandths) noexcept nogil
cdef void survey(ModelRef model, WorkRef work, int32_t reach) noexcept nogil
cdef int32_t odds_of(ModelRef model, WorkRef work, RivalRef rival) noexcept nogil
cdef int rank(ModelRef model, WorkRef work, VerdictRef leaders, int count) noexcept nogil
