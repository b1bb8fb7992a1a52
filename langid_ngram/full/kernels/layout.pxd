# The structures that the kernels share. layout.py describes the file format.

from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

cdef extern from *:
    # setup.py defines these, since each compiler has its own name for the instruction.
    void _prefetch "LANGID_PREFETCH" (const char* address, int hint) noexcept nogil
    const int _FOR_READING "LANGID_PREFETCH_HINT"
    int trailing_zeros "LANGID_TRAILING_ZEROS" (uint64_t bits) noexcept nogil
    const int _HAS_AVX2 "LANGID_HAS_AVX2"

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
    CLASSES = 2048
    NO_CLASS = 2047
    MOST_MAJORS = 254  # In one script: a row of n-gram weights counts its classes in a byte.
    PER_NAT = 10  # Log probabilities count in tenths of a nat, and scores in twice as many parts.
    COSTS_PER_NAT = 4
    FULL_WEIGHT = 2  # A doubtful word has weight 1, and the rest of a name 0.
    UNSEEN_LETTER = 140  # The cost of a letter before the weights of its n-grams are added.
    BUCKET_BYTES = 64
    SLOTS = 12
    HEAD = 16  # The pairs of a word's row that always count. The rest are its tail.
    NARROW_BITS = 8  # Of a pair's class: in format 1, and in format 2.
    WIDE_BITS = 11
    LONGEST_ROW = 255
    DENSE = 255
    DENSE_BIAS = 128
    ROW_PADDING = 576  # More than the longest row, so that no row can run past its section.
    DONORS = 2
    CERTAIN = 999  # Confidence counts in thousandths.
    MOST_NOISE = 4  # A language is answered unless the text has this many times as much noise.
    MOST_GLANCED = 1200  # A longer text is first judged by samples.
    MOST_READ = 8192  # The most characters on which one verdict rests.

cdef enum:
    ABSENT = -0x3FFFFFFF
    KINDS = 128
    MARGIN = 4  # Spaces on both sides of the text let loops look around it with no bounds check.
    STRIDE = 64  # The units that the scanner looks at in one go: the bits of a mask.
    HALF_STRIDE = 32
    STRIDE_ENDS = 65
    OCTET = 8  # The units that are copied, hashed or probed at once.
    LONGEST_RUN = 256  # Of letters without spaces, that are cut into words together.
    RUN_ENDS = 257
    MOST_WORDS = 8448  # MOST_READ + LONGEST_RUN
    PADDED_WORDS = 8480  # With room for a last vector.
    SEEN_SLOTS = 16384
    QUEUED_WORDS = 56  # The most whose rows are added together.
    QUEUED_PAIRS = 912  # (QUEUED_WORDS + 1) * HEAD
    LONGEST_SPELLING = 170  # (LONGEST_WORD + 2) * ORDER
    COMPARED_HALVES = 16  # The start of a bucket, in whole vectors of u16.
    DENSE_GROUP = 64  # The classes whose 16-bit sums stay in vector registers.
    COLUMNS = 320  # Every byte that a row of n-gram weights may hold, and a DENSE_GROUP more.
    LOWEST = -32768  # Of scores.
    HIGHEST = 32767
    LANES = 16  # The scores in the widest vector that a loop may be given.
    WIDEST = 256  # MOST_MAJORS, in whole vectors.
    LIMITS = 512  # 2 * WIDEST
    GROUP = 128  # The minor classes that one step of the search among them takes.
    GROUPS = 136  # CLASSES / GROUP, and a part-filled one for each script.
    PADDED_CLASSES = 2304  # CLASSES + WIDEST
    MOST_MINORS = 8  # The minor classes that are spelled for one text.
    TRUST_BITS = 4  # `spelled_trust` counts in sixteenths.
    DOUBLING = 128  # Log odds count in these parts of ln 2.
    TEMPERATURES = 256
    LONGEST_PIECE = 16  # The longest word that is sought in a run of letters.
    LONGEST_NAME = 3  # In words. A longer run of capitalised words is a title, or Title Case.
    HEAD_MASKS = 32  # 2 * HEAD
    EVEN = 4096  # Odds and chances count in these parts.
    MOST_PARTS = 256  # The languages that one text can be shared among.
    ASIDE = -1  # The part of a stretch that belongs to none.
    MOST_HINTED = 64  # Classes.
    GLANCES = 16  # The samples by which a long text is first judged.
    UNDER_WAY = 3  # The texts of a batch that are worked on at once.

    UTF8 = 0  # As the width of a passage's characters.

    # The lengths of text, each of which has its own priors.
    FEW_LETTERS = 0
    FEW_WORDS = 1
    WORDS = 2
    LENGTHS = 3

    # What remains of a text once its markup is blanked.
    PROSE = 0
    SOME_CODE = 1
    MOSTLY_CODE = 2

ctypedef uint32_t* Units
ctypedef const uint8_t* Bytes
ctypedef const uint16_t* Halves
ctypedef int16_t* Scores
ctypedef const int16_t* Limits
ctypedef const uint32_t* Fields
ctypedef uint64_t* Keys
ctypedef Bytes* Rows

ctypedef fused Code:  # A character of a `str`, or a byte of UTF-8.
    uint8_t
    uint16_t
    uint32_t

cdef struct Table:
    Bytes buckets
    Bytes rows
    uint32_t bucket_count
    uint32_t last_row

cdef struct Script:
    int32_t first_class
    int32_t class_count
    int32_t longest_word
    int32_t presence  # What a word earns every language of this script.
    int32_t major_count
    int32_t first_column  # The number that rows of n-gram weights give the first class.

cdef struct Encoding:
    int32_t class_bits  # Of a word's pair. The gain has the rest.
    int32_t gain_step  # In tenths of a nat.
    int32_t latin_word_buckets
    int32_t latin_ngram_buckets

cdef struct Settings:
    float temperature
    float temperature_growth
    # The log odds that a text is in a known language: a constant, and a weight for each of `Fit`.
    float fit_bias
    float fit_gain
    float fit_coverage

cdef struct Tuning:  # full/tuning.py has the values, and says what each is for.
    int32_t spelled_cap
    int32_t spelled_trust
    int32_t unspelled_credit
    int32_t settling_lead
    int32_t unspelled_lead
    int32_t tail_lead
    int32_t minor_reach
    int32_t minor_bar
    int32_t unseen_discount
    int32_t most_minors
    int32_t brief_letters
    int32_t brief_prior
    int32_t few_words
    int32_t rare_prior
    int32_t named_prior
    int32_t non_candidate_handicap
    int32_t non_candidate_reach
    int32_t switch_cost
    int32_t sentence_switch_cost
    int32_t quote_switch_cost
    int32_t pair_switch_cost
    int32_t word_switch_cost
    int32_t covered_reach
    int32_t fit_brevity
    int32_t prior_in_confidence
    int32_t piece_cost
    int32_t unlisted_piece
    int32_t unlisted_letter
    int32_t regret_slack
    int32_t foreign_regret
    int32_t mixed_regret
    int32_t least_regret
    int32_t glance_lead
    int32_t glance_confidence
    int32_t page_regret
    int32_t sample_regret
    int32_t dissenting_samples
    int32_t least_minor_reach
    int32_t minor_word_reach
    int32_t part_lead
    int32_t part_word_lead
    int32_t hint_boost
    int32_t code_prior
    int32_t scraps_chance

cdef struct Loan:  # A rare word of the donor's is this much less probable in the borrower.
    uint16_t donor
    int16_t discount

cdef struct Profile:  # Of one class. Log probabilities are in tenths of a nat.
    uint32_t first_bucket  # Of a minor class's own table of n-grams.
    uint32_t bucket_count
    Loan loans[DONORS]  # A minor class's. A major one's are in the rows.
    int16_t rarity  # About the least log probability at which its sources would show a word.
    int16_t usual_gain  # From a listed word of its own texts. 0 leaves its fit unmeasured.
    int16_t usual_coverage  # In thousandths.
    int16_t standing  # How much likelier it is than a language that the model lacks.

cdef struct Records:
    Fields fields
    int32_t count

cdef struct Alphabet:
    Fields characters
    Records expansions
    Records compositions
    Records entities
    Script scripts[SCRIPTS]

cdef struct Hint:  # Priors for a few classes, in place of their own.
    int32_t count
    uint16_t classes[MOST_HINTED]
    int16_t priors[LENGTHS][MOST_HINTED]

cdef struct Model:
    Alphabet alphabet
    uint8_t longest_plain[KINDS]  # By its first unit's kind: the longest word of the quick way.
    Table words[SCRIPTS]
    Table ngrams[SCRIPTS]
    Bytes no_row
    Encoding encoding
    const Profile* profiles
    Fields minor_ngrams
    Settings settings
    Tuning tuning
    int32_t class_count
    bint has_minors
    bint has_non_candidates
    bint is_pair  # Whether just two languages are candidates.
    int16_t priors[LENGTHS][CLASSES]
    int16_t ceilings[PADDED_CLASSES]  # The highest score for a candidate, else the lowest.
    uint16_t language_of[PADDED_CLASSES]  # The first class that gives the same answer.
    uint8_t script_of[CLASSES]
    uint8_t is_noise[CLASSES]  # A class that answers `und`.
    int16_t standings[PADDED_CLASSES]  # The part of its prior that confidence takes again.
    int16_t limits[LIMITS]  # WIDEST of HIGHEST, then as many of LOWEST.
    int16_t odds_scales[TEMPERATURES]

cdef struct Word:
    uint64_t key
    int64_t start
    int64_t end
    Bytes row  # Its bucket, until it is looked up.
    uint8_t script
    uint8_t weight
    uint8_t name_parts  # Its place in a run of probable names.
    uint8_t counted  # Its weight, or 0 if it has come before.
    uint8_t is_spelled
    uint8_t is_piece  # Of a run of letters, in a text without spaces.

cdef struct Masks:  # A bit for each unit of a stride.
    uint64_t inside  # Of a token.
    uint64_t odd

cdef struct Letters:
    uint32_t codes[LONGEST_WORD + 2]  # From index 1: there is room for an edge on each side.
    int32_t count
    int32_t script
    bint stretched
    bint mixed  # Of more than one script.

cdef struct Spelling:  # The keys of some of a word's n-grams.
    uint64_t keys[LONGEST_SPELLING]
    int32_t count
    int32_t script
    int32_t unseen  # What its letters cost before the n-grams' weights are added.

cdef struct Verdict:
    uint16_t class_
    uint16_t confidence

cdef struct Rival:
    int32_t odds
    int32_t total
    int32_t class_

cdef struct Stretch:
    int64_t start
    int64_t end  # Until the best path is known: the place of the stretch that it follows.
    int32_t part
    Verdict verdict

ctypedef Stretch* StretchRef

cdef struct Stretches:
    StretchRef items
    int64_t count
    int64_t room

cdef struct Path:  # The best way so far to cut a text into stretches.
    int64_t score
    Stretch last

cdef struct Track:  # Classes that earn alike: the major or the minor ones of a script.
    Path entry
    Path leader
    int64_t earned

cdef struct Fit:  # Of the text to the leader.
    float words
    float gain  # This and the next are shares of what is usual for the leader.
    float coverage
    int32_t chance  # That the text is in a language that the model knows.
    int32_t regret  # The most that the leader loses to other classes in one run of words.

cdef struct Evidence:  # A column for each fact about the words. Gains count in the model's steps.
    int16_t scripts[PADDED_WORDS]
    int16_t weights[PADDED_WORDS]
    int16_t name_parts[PADDED_WORDS]
    int16_t lengths[PADDED_WORDS]  # Of their rows.
    int16_t bests[PADDED_WORDS]
    int16_t gains[PADDED_WORDS]  # This and the next are the leader's.
    int16_t regrets[PADDED_WORDS]

cdef struct Sums:  # Over the words of the leader's script, each by its say.
    int32_t weight
    int32_t listed
    int32_t gained
    int32_t missed

cdef struct Part:  # The stretches of a text that are in one language.
    int64_t size
    Verdict verdict

cdef struct Passage:
    Bytes data
    int64_t length
    int32_t width  # Bytes a character, or UTF8.
    const Hint* hint

cdef struct Work:
    # The text.
    Passage passage
    bint is_loaded  # Until then, the units hold samples of the passage at most.
    Units buffer
    int64_t capacity
    Units units
    int64_t length
    int32_t remains
    bint is_out_of_memory
    # The scanner's counts.
    int32_t word_count
    int32_t capitals
    bint is_sampled
    # The scorer's tally. A class's total is its score and what its script has earned.
    int32_t weight
    int32_t unspelled_weight
    int32_t tailed_weight
    int32_t headroom  # The weight that can be added before a score might overflow.
    bint is_rebased
    bint has_tails_added
    bint has_minors_spelled
    int32_t script_count
    int32_t minor_count
    uint16_t minors[MOST_MINORS]
    int16_t minor_peaks[GROUPS]
    # The best candidate and its total, and the best total of any other contender.
    int32_t leader
    int32_t lead
    int32_t runner_up
    int32_t rival_count
    Fit fit
    # The conclusion: the answer's part comes first.
    int32_t part_count
    int64_t size
    Part parts[MOST_PARTS]
    uint32_t seen_serial
    uint8_t scripts_present[SCRIPTS]
    int32_t script_weights[SCRIPTS]
    int32_t earned[SCRIPTS]
    int16_t scores[PADDED_CLASSES]
    uint16_t places[CLASSES]  # Of each language among the rivals. Stale places are harmless.
    Rival rivals[CLASSES]
    uint64_t seen[SEEN_SLOTS]
    Word words[MOST_WORDS]
    Evidence evidence

ctypedef const Alphabet* AlphabetRef
ctypedef const Model* ModelRef
ctypedef const Hint* HintRef
ctypedef const Profile* ProfileRef
ctypedef const Records* RecordsRef
ctypedef const Script* ScriptRef
ctypedef const Table* TableRef
ctypedef Evidence* EvidenceRef
ctypedef Letters* LettersRef
ctypedef Model* OpenModel
ctypedef Part* PartRef
ctypedef Passage* PassageRef
ctypedef Path* PathRef
ctypedef Rival* RivalRef
ctypedef Spelling* SpellingRef
ctypedef Stretches* StretchesRef
ctypedef Track* TrackRef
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

cdef inline uint64_t place_of(uint64_t key, uint32_t bucket_count) noexcept nogil:
    return ((key >> 32) * bucket_count) >> 32

cdef inline Bytes bucket_of(TableRef table, uint64_t key) noexcept nogil:
    return table.buckets + place_of(key, table.bucket_count) * BUCKET_BYTES

cdef inline Halves pairs_of(Bytes row) noexcept nogil:
    return <Halves>(row + 2)

cdef inline uint32_t class_of(ModelRef model, uint32_t pair) noexcept nogil:
    return pair & ((1 << model.encoding.class_bits) - 1)

cdef inline int32_t gain_of(ModelRef model, uint32_t pair) noexcept nogil:
    return (pair >> model.encoding.class_bits) * model.encoding.gain_step

cdef inline int32_t floor_of(ModelRef model, Bytes row) noexcept nogil:
    # The log probability that a gain of 0 stands for.
    return -(row[1] * PER_NAT // COSTS_PER_NAT) - gain_of(model, pairs_of(row)[0])

cdef inline int32_t gain_in(ModelRef model, Bytes row, uint16_t class_) noexcept nogil:
    cdef uint16_t class_mask = (1 << model.encoding.class_bits) - 1, found = 0
    cdef Py_ssize_t index
    for index in range(row[0]):
        found |= pairs_of(row)[index] & -(pairs_of(row)[index] & class_mask == class_)
    return gain_of(model, found)

cdef inline bint is_unlisted(ModelRef model, WordRef word) noexcept nogil:
    # A script with one class needs neither list nor spelling.
    return (word.row == model.no_row) & (model.alphabet.scripts[word.script].class_count > 1)

cdef inline int32_t total_of(ModelRef model, WorkRef work, int32_t class_) noexcept nogil:
    return work.earned[model.script_of[class_]] + work.scores[class_]

cdef inline Py_ssize_t in_vectors(Py_ssize_t count) noexcept nogil:
    return (count + LANES - 1) & -LANES

cdef inline Limits first_only(ModelRef model, Py_ssize_t count) noexcept nogil:
    # The least of each of these and a score lets the first `count` scores through.
    return model.limits + WIDEST - count

cdef inline bint is_answer(ModelRef model, int32_t class_) noexcept nogil:
    # Whether it is a candidate, and a language.
    return model.ceilings[class_] > 0 and not model.is_noise[class_]

cdef inline int32_t language_in(ModelRef model, int32_t class_) noexcept nogil:
    # One number for all the classes that give one answer, and NO_CLASS for `und`.
    return NO_CLASS if class_ == NO_CLASS or model.is_noise[class_] else model.language_of[class_]

cdef inline bint opens_sentence(Units units, int64_t at) noexcept nogil:
    # Whether the word at `at` is the text's first, or follows a full stop or a line break.
    while at > 0 and kind_of(units[at - 1]) < EXPANDING:
        at -= 1
        if kind_of(units[at]) == FULL_STOP or kind_of(units[at]) == LINE_BREAK:
            return True
    return at == 0

cdef inline bint follows_quote(Units units, int64_t at) noexcept nogil:
    # Whether a quotation opens or closes just before the word at `at`.
    cdef Py_UCS4 before = units[at - 1 - (kind_of(units[at - 1]) == SPACE)] & CODE_MASK
    return before in '"«»“”„「」『』《》'

cdef inline uint32_t minor_fingerprint_of(uint64_t key) noexcept nogil:
    return <uint32_t>key >> 24  # An empty slot may match, but its weight is 0.
