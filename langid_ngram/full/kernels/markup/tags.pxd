from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport AlphabetRef, Units

cdef int64_t tag_end(AlphabetRef alphabet, Units units, int64_t start, int64_t length) noexcept nogil
cdef int64_t comment_end(Units units, int64_t start, int64_t length) noexcept nogil
cdef int64_t backticks_end(Units units, int64_t start, int64_t length) noexcept nogil
cdef int64_t decode_entity(AlphabetRef alphabet, Units units, int64_t start) noexcept nogil
