from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport Units

cdef void join_spaced_letters(Units units, int64_t start, int64_t end) noexcept nogil
