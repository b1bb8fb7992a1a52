from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport AlphabetRef, LettersRef, TableRef, WorkRef

cdef int64_t read_letters(AlphabetRef alphabet, WorkRef work, int64_t start, LettersRef letters) noexcept nogil
cdef int scan_block(AlphabetRef alphabet, WorkRef work, TableRef words) noexcept nogil
cdef str word_of(LettersRef letters)
