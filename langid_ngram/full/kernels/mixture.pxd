from langid_ngram.full.kernels.layout cimport ModelRef, Verdict, VerdictRef, WorkRef

cdef Verdict conclude(ModelRef model, WorkRef work, bint reads_all) noexcept nogil
cdef int rank_parts(ModelRef model, WorkRef work, VerdictRef leaders, int count) noexcept nogil
