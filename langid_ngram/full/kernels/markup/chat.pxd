from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport Units

cdef void read_digits_as_letters(Units units, int64_t start, int64_t end) noexcept nogil
