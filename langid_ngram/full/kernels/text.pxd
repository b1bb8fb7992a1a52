from langid_ngram.full.kernels.layout cimport AlphabetRef, Bytes, Passage, Units, WorkRef

cdef WorkRef new_work() noexcept nogil
cdef void free_work(WorkRef work) noexcept nogil
cdef bint open_text(WorkRef work, Passage passage) noexcept nogil
cdef void load_units(AlphabetRef alphabet, WorkRef work) noexcept nogil
cdef void load_stride(AlphabetRef alphabet, Passage passage, Bytes data, Units units) noexcept nogil
