from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport ModelRef, WorkRef

cdef void glance(ModelRef model, WorkRef work) noexcept nogil
cdef void scan_stretch(ModelRef model, WorkRef work, int64_t start, int64_t end) noexcept nogil
cdef bint samples_dissent(ModelRef model, WorkRef work) noexcept nogil
