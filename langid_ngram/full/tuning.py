"""The constants of scoring that are the same for every model. They were chosen by measurement."""

from langid_ngram.full.kernels.layout import FULL_WEIGHT, PER_NAT


def _gain(nats: float) -> int:
    """In the units of one word's evidence, before it is multiplied by the word's weight."""
    return round(nats * PER_NAT)


def _score(nats: float) -> int:
    return round(nats * PER_NAT * FULL_WEIGHT)


# A model's own are fitted, where it has text enough: see `Settings` in kernels/layout.pxd.
DEFAULT_FIT = (-3.5, 4.2, 4.2)

TUNING = {
    # What an unlisted word gives the class that spells it best.
    "spelled_cap": _gain(8),
    # Spelling exaggerates, so its differences count for this many sixteenths.
    "spelled_trust": 11,
    # What an unlisted word gives every class of its script until it is spelled.
    "unspelled_credit": _gain(6),
    # A lead is safe from this size, and so much more for each word that is not yet spelled.
    "settling_lead": _score(10),
    "unspelled_lead": _gain(1.5),
    # How much further behind a minor class may be for each word whose row has a tail.
    "tail_lead": _gain(5.5),
    # A minor class is spelled if it is this near the leader, and has at least this score.
    "minor_reach": _score(15),
    "minor_bar": _score(-4),
    "most_minors": 6,
    # In a short text it has few words to gain by: it must be this near, and this for each word.
    "least_minor_reach": _score(7),
    "minor_word_reach": _gain(1.1),
    # A word that a minor class's list lacks is this much rarer than those that it has.
    "unseen_discount": _gain(3.5),
    # So few letters are a greeting or a reply, and belong to whoever types them most: priors
    # count this many per cent.
    "brief_letters": 4,
    "brief_prior": 165,
    # So few words are seldom in a rare language: below this, its prior falls twice as fast.
    "few_words": 5,
    "rare_prior": _score(-3),
    # The per cent at which priors divide a named language's chance among its classes.
    "named_prior": 200,
    # A language that is not a candidate starts this far behind.
    "non_candidate_handicap": _score(3),
    # How much better than the best candidate it can spell a word.
    "non_candidate_reach": _gain(8),
    # A change of language inside a sentence, at the start of one, and at a quotation mark.
    "switch_cost": _score(16),
    "sentence_switch_cost": _score(10),
    "quote_switch_cost": _score(7),
    # With two languages named: the first change inside a sentence, and any others there.
    "pair_switch_cost": _score(9),
    "word_switch_cost": _score(3),
    # A word is the leader's own by less and less, until another class is this far ahead on it.
    "covered_reach": _gain(5),
    # Divided by the number of words, this is added to the log odds of a known language.
    "fit_brevity": 16,
    # Scores are tempered, and their priors with them. Confidence takes this per cent of them again.
    "prior_in_confidence": 30,
    # In text without spaces, a listed word costs this beyond its own probability. An unlisted one
    # costs this, and this for each letter.
    "piece_cost": _gain(1),
    "unlisted_piece": _gain(9),
    "unlisted_letter": _gain(2),
    # A text may be mixed if the leader loses this much in a run of words, beyond so much on each.
    # The least is for a text of several sentences, whose runner-up is close.
    "mixed_regret": _gain(20),
    "least_regret": _gain(5),
    "regret_slack": _gain(2.5),
    # What it loses on a word in another script. One such word alone is a name or a loan.
    "foreign_regret": _gain(10),
    # A few samples of a long text settle it with this lead and this confidence, unless in so many
    # of them other classes beat the leader by this much.
    "glance_lead": _score(25),
    "glance_confidence": 960,
    "dissenting_samples": 2,
    "sample_regret": _gain(10),
    # Read further, it may be mixed if the leader loses this much in a run: a few sentences' worth.
    "page_regret": _gain(150),
    # A stretch is in another language than the rest if that leads by this, and this for each word.
    "part_lead": _score(8),
    "part_word_lead": _gain(1),
    # Added to a hinted language's prior, because scores overstate the evidence of words.
    "hint_boost": _score(1.75),
    # Noise in Latin letters starts at least here in a text with signs of code and no run of prose.
    "code_prior": _score(-2),
    # The per cent chance that the few words left among much code or many numbers are a language.
    "scraps_chance": 50,
}
