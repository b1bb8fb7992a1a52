from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport Units

cdef int64_t blank_face(Units units, int64_t at, int64_t floor, int64_t length) noexcept nogil
