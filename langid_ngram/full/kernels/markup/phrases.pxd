from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport Units

cdef void blank_words(Units units, int64_t at, int64_t comment, int64_t end, bint keeps_opening) noexcept nogil
