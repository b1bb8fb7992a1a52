from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport Units

cdef bint blank_code_line(Units units, int64_t start, int64_t end, int64_t code_end) noexcept nogil
