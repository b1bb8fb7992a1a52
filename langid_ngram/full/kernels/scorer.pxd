from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport ModelRef, Verdict, WorkRef

cdef void begin(ModelRef model, WorkRef work, int64_t start, int64_t end) noexcept nogil
cdef bint next_block(ModelRef model, WorkRef work) noexcept nogil
cdef void look_up(ModelRef model, WorkRef work, bint skip_repeats) noexcept nogil
cdef void add_word(ModelRef model, WorkRef work, int index) noexcept nogil
cdef void score_all(ModelRef model, WorkRef work) noexcept nogil
cdef Verdict judge(ModelRef model, WorkRef work) noexcept nogil
