from langid_ngram.items cimport I32s, I64s, U8s, U16s, U32s, U64s

cdef class Buffers:
    cdef list _views
    cdef Py_buffer* _hold(self, buffer, const char* formats, int size, bint writable) except *
    cdef U8s u8(self, buffer, bint writable=*)
    cdef U16s u16(self, buffer, bint writable=*)
    cdef U32s u32(self, buffer, bint writable=*)
    cdef U64s u64(self, buffer, bint writable=*)
    cdef I32s i32(self, buffer, bint writable=*)
    cdef I64s i64(self, buffer, bint writable=*)

cdef void* first_item(object buffer) except *
