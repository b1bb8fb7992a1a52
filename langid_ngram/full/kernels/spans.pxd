from langid_ngram.full.kernels.layout cimport ModelRef, StretchesRef, WorkRef

cdef bint find_spans(ModelRef model, WorkRef work, StretchesRef spans) noexcept nogil
