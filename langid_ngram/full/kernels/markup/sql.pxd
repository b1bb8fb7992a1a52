from langid_ngram.full.kernels.layout cimport Units
from langid_ngram.full.kernels.markup.units cimport TallyRef

cdef bint is_sql(Units units, TallyRef line, bint is_beside_code) noexcept nogil
