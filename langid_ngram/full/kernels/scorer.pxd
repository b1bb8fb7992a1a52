from langid_ngram.full.kernels.layout cimport ModelRef, Scores, WordRef, WorkRef

cdef void clear(WorkRef work) noexcept nogil
cdef void add_heads(ModelRef model, WorkRef work, WordRef word, WordRef end) noexcept nogil
cdef void add_tail(ModelRef model, WorkRef work, WordRef word) noexcept nogil
cdef void add_unlisted_minors(ModelRef model, WorkRef work, WordRef word) noexcept nogil
cdef void add_spelling(ModelRef model, WorkRef work, WordRef word) noexcept nogil
cdef void spelled_gains(ModelRef model, WorkRef work, WordRef word, Scores gains, Scores minor_gains) noexcept nogil
