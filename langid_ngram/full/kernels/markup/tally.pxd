from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport Units
from langid_ngram.full.kernels.markup.units cimport TallyRef

cdef void count_line(Units units, int64_t start, int64_t end, TallyRef line) noexcept nogil
cdef bint is_abbreviation(Units word, int64_t size) noexcept nogil
