from langid_ngram.full.kernels.layout cimport Units
from langid_ngram.full.kernels.markup.units cimport TallyRef

cdef bint is_source(Units units, TallyRef line) noexcept nogil
cdef bint is_keyword(Units word) noexcept nogil
cdef bint is_statement(Units units, TallyRef line, bint is_beside_code) noexcept nogil
