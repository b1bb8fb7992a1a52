from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport Units

cdef void blank_sequences(Units units, int64_t start, int64_t end) noexcept nogil
