# cython: infer_types=True
"""Checked pointers into Python's arrays, for every kernel.

Cython's typed memoryviews would do the same, but they add 20,000 lines of C to each module that
names one, and to each that cimports such a module. That doubled the time of a build.
"""

import cython
from cython.cimports.cpython.buffer import PyBuffer_IsContiguous
from cython.cimports.cpython.memoryview import PyMemoryView_FromObject, PyMemoryView_GET_BUFFER
from cython.cimports.langid_ngram.items import I32s, I64s, U8s, U16s, U32s, U64s
from cython.cimports.libc.stdint import int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from cython.cimports.libc.string import strchr

# The `struct` module's letters. Which of them has 64 bits depends on the system.
_SIGNED = cython.declare(cython.p_const_char, b"bhilqn")
_UNSIGNED = cython.declare(cython.p_const_char, b"BHILQN")


@cython.cclass
class Buffers:
    """Lends the items of arrays, none of which can be resized or freed while this object lives.

    Each method raises ValueError unless its array is contiguous and has that type of item.
    """

    def __cinit__(self) -> None:
        self._views: list[object] = []

    @cython.cfunc
    def _hold(
        self, buffer: object, formats: cython.p_const_char, size: cython.int, writable: cython.bint
    ) -> cython.pointer[cython.Py_buffer]:
        view = _contiguous(buffer)
        found = PyMemoryView_GET_BUFFER(view)
        letter = found.format + (found.format[0] in b"@=<")
        if found.itemsize != size or not strchr(formats, letter[0]):
            kind = "signed" if formats == _SIGNED else "unsigned"
            raise ValueError(f"the array must hold {kind} integers of {8 * size} bits")
        if writable and found.readonly:
            raise ValueError("the array must be writable")
        self._views.append(view)
        return found

    @cython.cfunc
    def u8(self, buffer: object, writable: cython.bint = False) -> U8s:
        found = self._hold(buffer, _UNSIGNED, 1, writable)
        return U8s(cython.cast(cython.pointer[uint8_t], found.buf), found.len)

    @cython.cfunc
    def u16(self, buffer: object, writable: cython.bint = False) -> U16s:
        found = self._hold(buffer, _UNSIGNED, 2, writable)
        return U16s(cython.cast(cython.pointer[uint16_t], found.buf), found.len // 2)

    @cython.cfunc
    def u32(self, buffer: object, writable: cython.bint = False) -> U32s:
        found = self._hold(buffer, _UNSIGNED, 4, writable)
        return U32s(cython.cast(cython.pointer[uint32_t], found.buf), found.len // 4)

    @cython.cfunc
    def u64(self, buffer: object, writable: cython.bint = False) -> U64s:
        found = self._hold(buffer, _UNSIGNED, 8, writable)
        return U64s(cython.cast(cython.pointer[uint64_t], found.buf), found.len // 8)

    @cython.cfunc
    def i32(self, buffer: object, writable: cython.bint = False) -> I32s:
        found = self._hold(buffer, _SIGNED, 4, writable)
        return I32s(cython.cast(cython.pointer[int32_t], found.buf), found.len // 4)

    @cython.cfunc
    def i64(self, buffer: object, writable: cython.bint = False) -> I64s:
        found = self._hold(buffer, _SIGNED, 8, writable)
        return I64s(cython.cast(cython.pointer[int64_t], found.buf), found.len // 8)


@cython.cfunc
def first_item(buffer: object) -> cython.p_void:
    """For a kernel's own array or section: valid until that is resized or dropped."""
    view = _contiguous(buffer)
    return PyMemoryView_GET_BUFFER(view).buf


@cython.cfunc
def _contiguous(buffer: object) -> object:
    view = PyMemoryView_FromObject(buffer)
    if not PyBuffer_IsContiguous(PyMemoryView_GET_BUFFER(view), b"C"):
        raise ValueError("the array must be contiguous")
    return view
