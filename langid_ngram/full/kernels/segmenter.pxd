from libc.stdint cimport int32_t, int64_t

from langid_ngram.full.kernels.layout cimport ModelRef, Stretch, StretchesRef, WorkRef

cdef bint add_stretch(StretchesRef found, Stretch stretch) noexcept nogil
cdef bint find_stretches(
    ModelRef model, WorkRef work, int64_t start, int64_t end, int32_t switch_cost, StretchesRef found
) noexcept nogil
