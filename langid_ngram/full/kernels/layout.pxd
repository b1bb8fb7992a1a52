# The structures that the kernels share. layout.py describes the file format.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

cdef extern from *:
    # setup.py defines both, since each compiler has its own name for the instruction.
    void _prefetch "LANGID_PREFETCH" (const char* address, int hint) noexcept nogil
    const int _FOR_READING "LANGID_PREFETCH_HINT"

cpdef enum:
    # A unit is one character of the text: its folded code point, its kind and seven flags.
    CODE_MASK = 0x3FFFF
    KIND_SHIFT = 18
    KIND_MASK = 0x1FC0000
    ORNAMENT = 0x20000  # The code of an emoji or a blanked link, which take the place of words.
    SIGN = 0x2000000  # May belong to a link, a tag, code or a text face, or ends a line.
    ASCII_LETTER = 0x4000000
    CAPITAL = 0x8000000
    DIGIT_OR_CALL = 0x10000000
    # The flag three bits above one of those three says "suspect if that one comes next".
    SUSPECT_SHIFT = 3

    # Kinds. Odd ones below DIGIT end a sentence; LETTER + n is a letter of script n.
    SPACE = 0
    LINE_BREAK = 1
    PUNCTUATION = 2
    FULL_STOP = 3
    DIGIT = 4
    IGNORED = 6
    MARK = 8
    EXPANDING = 9
    LETTER = 10

    # The scripts that the scanner treats apart.
    UNKNOWN_SCRIPT = 0
    LATIN = 1
    CYRILLIC = 2
    GREEK = 3
    HAN = 4
    HANGUL = 15
    SCRIPTS = 118

    CHARACTERS = 0x20000  # Beyond this, one entry stands for a whole plane.
    PLANES = 17
    LONGEST_WORD = 32
    WORD_EDGE = 32
    ORDER = 5
    CLASSES = 256
    NO_CLASS = 255
    PER_NAT = 10  # Rows count in tenths of a nat.
    COSTS_PER_NAT = 4
    FULL_WEIGHT = 2  # A doubtful word has weight 1, and the rest of a name 0.
    UNSEEN_LETTER = 140  # The cost of a letter before the weights of its n-grams are added.
    BUCKET_BYTES = 64
    SLOTS = 12
    WORD_ROW = 16  # The most pairs that training gives a word.
    DENSE = 255
    DENSE_BIAS = 128
    ROW_PADDING = 576  # More than the longest row, so that no row can run past its section.
    CERTAIN = 999  # Confidence counts in thousandths.

    # Where a word's evidence comes from.
    LISTED = 0
    SPELLED = 1
    SCRIPT_ALONE = 2
    REPEATED = 3
    NAME_PART = 4

cdef enum:
    ABSENT = -0x3FFFFFFF
    MARGIN = 4  # Spaces on both sides of the text let loops look around it with no bounds check.
    STRIDE = 256  # The units that the scanner looks at in one go.
    STRIDE_ENDS = 257
    BLOCK = 512  # The most words that are scored together.
    SEEN_SLOTS = 2048
    LONGEST_SPELLING = 170  # (LONGEST_WORD + 2) * ORDER
    BLOCK_PAIRS = 8208  # (BLOCK + 1) * WORD_ROW
    COMPARED_HALVES = 24  # The start of a bucket, as three vectors of u16.
    DENSE_GROUP = 48  # The classes whose 16-bit sums stay in vector registers.
    RANKED_GROUP = 16  # The classes that a step of the search for the best takes: 4 vectors of 4.
    TRUST_BITS = 4  # `spelled_trust` counts in sixteenths.
    PADDED_CLASSES = 320  # Room past the last class for whole vectors.

ctypedef uint32_t* Units
ctypedef const uint8_t* Bytes
ctypedef const uint16_t* Halves
ctypedef int32_t* Scores
ctypedef const uint32_t* Fields
ctypedef uint64_t* Keys
ctypedef Bytes* Rows

cdef struct Table:
    Bytes buckets
    uint64_t bucket_count
    Bytes rows
    uint32_t last_row

cdef struct Script:
    int32_t first_class
    int32_t class_count
    int32_t longest_word
    int32_t presence  # What a word earns every language of this script.

cdef struct Settings:
    int32_t spelled_cap
    int32_t spelled_trust
    int32_t non_candidate_reach
    int32_t non_candidate_handicap
    int32_t non_candidate_word_handicap
    int32_t switch_cost
    int32_t sentence_switch_cost
    float temperature
    float temperature_growth

cdef struct Records:
    Fields fields
    int32_t count

cdef struct Alphabet:
    Fields characters
    Records expansions
    Records compositions
    Records entities
    Script scripts[SCRIPTS]

cdef struct Model:
    Alphabet alphabet
    Table words
    Table ngrams
    Settings settings
    bint has_non_candidates
    int32_t priors[CLASSES]
    int32_t non_candidate[PADDED_CLASSES]  # All bits set for a class that is not a candidate.
    uint8_t twins[CLASSES]  # The classes of a language that has several, each pointing to the next.
    uint8_t twinned[CLASSES]
    int32_t twinned_count
    uint8_t script_of[CLASSES]
    uint8_t is_noise[CLASSES]  # A class trained on keyboard mashing.
    float temperatures[BLOCK]

cdef struct Word:
    uint64_t key
    int64_t start
    int64_t end
    uint8_t script
    uint8_t weight
    uint8_t opens_sentence
    uint8_t source

cdef struct Letters:
    uint32_t codes[LONGEST_WORD + 2]  # From index 1: there is room for an edge on each side.
    int32_t count
    int32_t script
    bint stretched
    bint mixed  # Of more than one script.

cdef struct Verdict:
    uint8_t class_
    uint16_t confidence

cdef struct Path:  # The best way so far to cut a text into stretches.
    int64_t score
    int64_t start  # Of its last stretch.

cdef struct Passage:
    Bytes data
    int64_t length
    int32_t width  # Bytes a character, or 0 for UTF-8.

cdef struct Context:  # What the scanner remembers of the words before.
    uint32_t opens_sentence
    uint32_t has_small_word
    uint32_t name_parts
    int64_t kana_end

cdef struct Work:
    # The text.
    Units buffer
    int64_t capacity
    Units units
    int64_t length
    # The scanner's place, and the block of words that it last read.
    int64_t start
    int64_t cursor
    int64_t end
    Context context
    Word words[BLOCK]
    Bytes rows[BLOCK]
    int32_t word_count
    # The scorer's tally.
    int32_t scores[CLASSES]
    uint8_t favourite  # A guess at the leading class, which saves looking for it.
    int64_t weight
    int64_t unspelled_weight
    int64_t script_weights[SCRIPTS]
    uint8_t scripts_present[SCRIPTS]
    int32_t script_count
    uint64_t seen[SEEN_SLOTS]
    uint32_t seen_serial
    int32_t seen_count

ctypedef const Alphabet* AlphabetRef
ctypedef const Model* ModelRef
ctypedef const Records* RecordsRef
ctypedef const Script* ScriptRef
ctypedef const Table* TableRef
ctypedef Context* ContextRef
ctypedef Letters* LettersRef
ctypedef Passage* PassageRef
ctypedef Path* PathRef
ctypedef Verdict* VerdictRef
ctypedef Word* WordRef
ctypedef Work* WorkRef


# These run for every character, and a call into another module cannot be inlined.

cdef inline void prefetch(const void* address) noexcept nogil:
    _prefetch(<const char*>address, _FOR_READING)

cdef inline uint32_t kind_of(uint32_t unit) noexcept nogil:
    return (unit & KIND_MASK) >> KIND_SHIFT

cdef inline uint32_t unit_of(Fields characters, uint32_t code) noexcept nogil:
    return characters[code if code < CHARACTERS else CHARACTERS + (code >> 16)] ^ (code & CODE_MASK)

cdef inline uint32_t suspicion(uint32_t before, uint32_t unit) noexcept nogil:
    return ((before >> SUSPECT_SHIFT) | SIGN) & unit & (SIGN | ASCII_LETTER | CAPITAL | DIGIT_OR_CALL)

cdef inline uint64_t empty_hash(uint64_t script) noexcept nogil:
    return (script + 1) << 40

cdef inline uint64_t extend_hash(uint64_t state, uint32_t code) noexcept nogil:
    return (state << 7 | state >> 57) ^ code * 0x9E3779B97F4A7C15ULL

cdef inline uint64_t hash_between(uint64_t before, uint64_t after, uint64_t length) noexcept nogil:
    # Takes out of a running hash what it held `length` letters ago (Cohen 1997).
    return after ^ (before << (7 * length & 63) | before >> (-7 * length & 63))

cdef inline uint64_t key_of(uint64_t state) noexcept nogil:
    return (state ^ (state >> 32)) * 0xD6E8FEB86659FD93ULL

cdef inline uint16_t fingerprint_of(uint64_t key) noexcept nogil:
    return <uint16_t>(key >> 16) + (<uint16_t>(key >> 16) == 0)  # 0 marks an empty slot.

cdef inline Bytes bucket_of(TableRef table, uint64_t key) noexcept nogil:
    return table.buckets + (((key >> 32) * table.bucket_count) >> 32) * BUCKET_BYTES
