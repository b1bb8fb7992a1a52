from langid_ngram.full.kernels.layout cimport Halves, ModelRef, StretchesRef, WorkRef

cdef bint find_spans(ModelRef model, WorkRef work, Halves least, StretchesRef spans) noexcept nogil
