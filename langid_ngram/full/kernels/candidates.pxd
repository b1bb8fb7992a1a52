from langid_ngram.full.kernels.layout cimport OpenModel

cdef tuple choose_candidates(OpenModel model, tuple classes, object candidates)
