from libc.stdint cimport uint64_t

from langid_ngram.full.kernels.layout cimport Fields, Keys, LettersRef, ModelRef, Scores, WordRef, WorkRef

cdef uint64_t ngram_key(int script, Fields codes, int length) noexcept nogil
cdef void spell(ModelRef model, LettersRef letters, int first, int last, Scores scores) noexcept nogil
cdef void spelled_gains(ModelRef model, WorkRef work, WordRef word, Scores gains) noexcept nogil
