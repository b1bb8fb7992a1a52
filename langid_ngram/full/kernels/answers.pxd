from langid_ngram.full.kernels.answer_layout cimport ShareRef
from langid_ngram.full.kernels.layout cimport Halves, ModelRef, VerdictRef, WorkRef

cdef int rank_answers(
    ModelRef model, WorkRef work, Halves least, VerdictRef leaders, int count
) noexcept nogil
cdef int share_out(ModelRef model, WorkRef work, Halves least, ShareRef shares) noexcept nogil
