from libc.stdint cimport int64_t

from langid_ngram.full.kernels.layout cimport Units
from langid_ngram.full.kernels.markup.units cimport BlockRef

cdef void blank_code_line(Units units, int64_t start, int64_t end, BlockRef block) noexcept nogil
