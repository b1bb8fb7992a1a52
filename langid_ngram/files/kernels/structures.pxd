from libc.stdint cimport int64_t, uint8_t

from langid_ngram.items cimport I64s, U8s, U16s

ctypedef const uint8_t* Bytes
ctypedef uint8_t* Space
ctypedef int64_t* Offsets

# The state of jsonscan.py within one record.
cdef struct Scan:
    Bytes limit  # The end of the block.
    Space out  # Where the record's text goes.
    int64_t text_size
    bint has_text  # The column was there, with a string, a null or an empty array.
    bint is_null  # The way to it ended in a null or an empty array.
    Bytes cut  # Just after the last value read.
    Bytes path_end  # Of the column's name.
    Bytes taken  # The keys that a record must not have, each after a byte that is its size.

ctypedef Scan* ScanRef

# The arguments of `fill_in`, which templates.py describes.
cdef struct Slot:
    U8s before
    U8s data
    I64s offsets
    U16s codes
    I64s numbers
    bint has_cells
    bint has_codes

ctypedef Slot* SlotRef

cdef struct Template:
    SlotRef slots
    Py_ssize_t count
    U8s after
    U8s between
    I64s lists
    bint has_lists

ctypedef Template* TemplateRef
