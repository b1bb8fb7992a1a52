from langid_ngram.words.kernels.alignment cimport CLASSES, RowRef, TypedRef

cdef int letter_class(unsigned int code) except? -1

cdef class Slips:
    cdef float _wrong[CLASSES * CLASSES]
    cdef float _missing[CLASSES]
    cdef float _extra[CLASSES]
    cdef float swap, _undoubled, _doubled, _first_letter
    cdef bint read(self, str text, TypedRef typed) except *
    cdef void first_row(self, TypedRef typed, unsigned int initial, RowRef row) except *
    cdef void next_row(
        self, TypedRef typed, unsigned int code, RowRef older, RowRef above, RowRef row
    ) except *
    cdef double align(self, TypedRef typed, str word, double budget) except *
