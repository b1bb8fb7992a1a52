from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport Bytes, Passage

cdef int64_t count_characters(Passage passage) noexcept nogil
cdef Bytes skip_characters(Passage passage, Bytes data, int64_t count) noexcept nogil
cdef bint may_enclose(Passage passage) noexcept nogil
