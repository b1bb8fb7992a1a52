from libc.stdint cimport uint16_t

from langid_ngram.buffers cimport Buffers
from langid_ngram.full.kernels.answer_layout cimport Lists
from langid_ngram.full.kernels.layout cimport Halves, ModelRef, Verdict, WorkRef

cdef class Details:
    cdef readonly Py_ssize_t count
    cdef readonly list ranks
    cdef Buffers _held
    cdef Halves _wanted
    cdef int _top
    cdef uint16_t* _ranked
    cdef Lists _shares, _spans
    cdef object _share_bounds, _span_bounds

    cdef bint note(
        self, ModelRef model, WorkRef work, Halves least, Verdict verdict, Py_ssize_t index
    ) noexcept nogil
