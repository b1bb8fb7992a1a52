# An array's items, as buffers.py lends them: where the first is, and how many there are.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

cdef struct U8s:
    uint8_t* at
    Py_ssize_t count

cdef struct U16s:
    uint16_t* at
    Py_ssize_t count

cdef struct U32s:
    uint32_t* at
    Py_ssize_t count

cdef struct U64s:
    uint64_t* at
    Py_ssize_t count

cdef struct I32s:
    int32_t* at
    Py_ssize_t count

cdef struct I64s:
    int64_t* at
    Py_ssize_t count
