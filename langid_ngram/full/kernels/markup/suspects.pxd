from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport AlphabetRef, Units

cdef int blank_markup(AlphabetRef alphabet, Units units, int64_t at, int64_t length) noexcept nogil
