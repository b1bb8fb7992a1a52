from langid_ngram.full.kernels.layout cimport ModelRef, StretchesRef, WorkRef

cdef bint find_stretches(ModelRef model, WorkRef work, StretchesRef found) noexcept nogil
