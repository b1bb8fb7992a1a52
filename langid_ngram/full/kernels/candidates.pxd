from langid_ngram.full.kernels.layout cimport Hint, ModelRef, OpenModel

cdef tuple choose_candidates(OpenModel model, tuple classes, object candidates, object priors)
cdef Hint hint_for(ModelRef model, object weights) except *
