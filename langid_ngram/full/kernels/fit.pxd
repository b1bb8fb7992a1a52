from langid_ngram.full.kernels.layout cimport ModelRef, WorkRef

cdef void measure_fit(ModelRef model, WorkRef work) noexcept nogil
