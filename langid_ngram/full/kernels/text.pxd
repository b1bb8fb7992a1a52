from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport AlphabetRef, Bytes, WorkRef

cdef WorkRef new_work() noexcept nogil
cdef void free_work(WorkRef work) noexcept nogil
cdef bint load_codes(AlphabetRef alphabet, WorkRef work, Bytes data, int width, int64_t length) noexcept nogil
cdef bint load_utf8(AlphabetRef alphabet, WorkRef work, Bytes data, int64_t size) noexcept nogil
