from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport Units

cdef void blank_quotes(Units units, int64_t length) noexcept nogil
