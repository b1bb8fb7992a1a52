from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport AlphabetRef, LettersRef, ModelRef, WordRef, WorkRef

cdef void letters_of(ModelRef model, WorkRef work, WordRef word, LettersRef letters) noexcept nogil
cdef int64_t read_letters(AlphabetRef alphabet, WorkRef work, int64_t start, LettersRef letters) noexcept nogil
cdef int64_t scan(ModelRef model, WorkRef work, int64_t start, int64_t end) noexcept nogil
cdef str word_of(LettersRef letters)
