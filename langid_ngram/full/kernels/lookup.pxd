from libc.stdint cimport uint32_t, uint64_t

from langid_ngram.full.kernels.layout cimport Bytes, Fields, Keys, ModelRef, RecordsRef, Rows, TableRef, WorkRef

cdef int find_slot(Bytes bucket, uint64_t key) noexcept nogil
cdef void find_rows(TableRef table, Keys keys, int count, Rows rows) noexcept nogil
cdef void look_up(ModelRef model, WorkRef work) noexcept nogil
cdef Fields find_record(RecordsRef records, int width, uint32_t first, uint32_t second) noexcept nogil
cdef void fetch_buckets(WorkRef work) noexcept nogil
cdef void find_word_rows(ModelRef model, WorkRef work) noexcept nogil
cdef void fetch_rows(WorkRef work) noexcept nogil
