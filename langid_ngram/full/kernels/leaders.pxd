from libc.stdint cimport int32_t

from langid_ngram.full.kernels.layout cimport ModelRef, WorkRef

cdef void find_leader(ModelRef model, WorkRef work) noexcept nogil
cdef int32_t best_minor(ModelRef model, WorkRef work) noexcept nogil
cdef void choose_minors(ModelRef model, WorkRef work, int32_t floor) noexcept nogil
