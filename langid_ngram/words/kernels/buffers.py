# cython: language_level=3
"""Pointers into Python's arrays."""

from typing import Any

import cython
from cython.cimports.cpython.memoryview import PyMemoryView_GET_BUFFER


@cython.cfunc
def first_item(buffer: Any) -> cython.p_void:
    """Valid until the array, which is contiguous, is resized or dropped."""
    view = memoryview(buffer)
    return PyMemoryView_GET_BUFFER(view).buf
