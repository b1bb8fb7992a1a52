from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport ModelRef, Scores, Verdict, WorkRef

cdef Verdict judge_stretch(ModelRef model, WorkRef work, int64_t start, int64_t end) noexcept nogil
cdef void start_scores(ModelRef model, WorkRef work, Scores scores) noexcept nogil
cdef void expect_code(ModelRef model, Scores scores) noexcept nogil
cdef Verdict judge(ModelRef model, WorkRef work) noexcept nogil
