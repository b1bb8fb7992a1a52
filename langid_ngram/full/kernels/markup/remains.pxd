from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport Units

cdef int weigh_remains(Units units, int64_t length) noexcept nogil
