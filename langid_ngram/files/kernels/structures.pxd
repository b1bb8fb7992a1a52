from libc.stdint cimport int64_t, uint8_t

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
