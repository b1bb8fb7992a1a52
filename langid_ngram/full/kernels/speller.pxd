from libc.stdint cimport int32_t, uint64_t

from langid_ngram.full.kernels.layout cimport Fields, LettersRef, ModelRef, Scores, SpellingRef

cdef uint64_t ngram_key(int script, Fields codes, int length) noexcept nogil
cdef void hash_ngrams(LettersRef letters, int first, int last, SpellingRef spelling) noexcept nogil
cdef void spell_majors(ModelRef model, SpellingRef spelling, Scores scores) noexcept nogil
cdef void fetch_minor(ModelRef model, SpellingRef spelling, int class_) noexcept nogil
cdef int32_t spell_minor(ModelRef model, SpellingRef spelling, int class_) noexcept nogil
