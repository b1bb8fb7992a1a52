from libc.stdint cimport uint16_t

from langid_ngram.buffers cimport Buffers
from langid_ngram.full.kernels.layout cimport CLASSES, Hint, Model, Verdict, VerdictRef, WorkRef

cdef WorkRef borrow_work() except *
cdef void return_work(WorkRef work) noexcept

cdef class Hinted:
    cdef Hint hint

cdef class Engine:
    cdef Model model
    cdef uint16_t least[CLASSES]  # The confidence that each class needs to be answered.
    cdef Buffers _buffers
    cdef list _results
    cdef dict _hints
    cdef object _weigher
    cdef readonly tuple classes
    cdef readonly tuple varieties

    cdef Hinted hinted(self, hint)
    cdef WorkRef load(self, text, Hinted hinted) except *
    cdef Verdict answer(self, WorkRef work, bint reads_all) except *
    cdef object shares_of(self, WorkRef work)
    cdef object result(self, Verdict verdict)
