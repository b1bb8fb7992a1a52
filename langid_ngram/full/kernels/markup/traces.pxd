from langid_ngram.full.kernels.layout cimport Units
from langid_ngram.full.kernels.markup.units cimport TallyRef

cdef bint is_log(Units units, TallyRef line) noexcept nogil
cdef bint is_frame(Units units, TallyRef line) noexcept nogil
cdef bint names_error(Units units, TallyRef line) noexcept nogil
cdef bint is_message(Units units, TallyRef line, bint touches) noexcept nogil
cdef bint awaits_message(Units units, TallyRef line) noexcept nogil
