from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport ModelRef, WorkRef

cdef list[int64_t] find_switches(ModelRef model, WorkRef work)
