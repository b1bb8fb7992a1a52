from langid_ngram.full.kernels.layout cimport ModelRef, WorkRef

cdef void split_unspaced(ModelRef model, WorkRef work) noexcept nogil
