from langid_ngram.buffers cimport Buffers
from langid_ngram.full.kernels.layout cimport OpenModel

cdef object load_tables(OpenModel model, Buffers buffers, object sections, int class_count)
cdef object load_alphabet(OpenModel model, Buffers buffers, object sections)
