cdef void* first_item(object buffer) except *
