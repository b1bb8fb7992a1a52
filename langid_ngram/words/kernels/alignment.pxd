# What was typed, and one row of its alignment with a word.

cdef enum:
    LONGEST = 40  # Longer words are neither corrected nor offered as corrections.
    PLACES = LONGEST + 2  # Room for each letter, counted from 1, and one more.
    CLASSES = 32  # Of letters: a to z, joiners, and five for the rest.
    JOINER = 26
    NO_LETTER = 0x110000

# A typed letter, its class, and what it costs if it was not meant.
cdef struct Letter:
    unsigned int code
    int kind
    float extra

# The letters count from 1, like the columns of an alignment.
cdef struct Typed:
    Py_ssize_t size
    Letter letters[PLACES]

cdef struct Row:
    unsigned int code  # The letter of the word that was meant.
    float least
    float costs[PLACES]

ctypedef Typed* TypedRef
ctypedef Row* RowRef
