from langid_ngram.full.kernels.layout cimport ModelRef, StretchesRef, WorkRef

cdef void mark_asides(ModelRef model, WorkRef work, StretchesRef found) noexcept nogil
