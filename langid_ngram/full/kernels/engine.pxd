from libc.stdint cimport int64_t

from langid_ngram.buffers cimport Buffers
from langid_ngram.full.kernels.layout cimport Model, Verdict, WorkRef

cdef WorkRef borrow_work() except *
cdef void return_work(WorkRef work) noexcept

cdef class Engine:
    cdef Model model
    cdef Buffers _buffers
    cdef list _results
    cdef readonly tuple varieties

    cdef WorkRef load(self, text) except *
    cdef object result(self, Verdict verdict)
    cdef Verdict judge_part(self, WorkRef work, int64_t start, int64_t end) noexcept
