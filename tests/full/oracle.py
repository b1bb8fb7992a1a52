"""The verdict on a text of one language, written the slow, obvious way.

It knows no markup and no samples, and only says where the kernel would look for other languages or
for lost spaces. Gains are in tenths of a nat. Scores are gains times weights, so `NAT` make a nat.
"""

from collections import Counter
from itertools import takewhile
from math import exp, log

from langid_ngram.full.kernels import layout
from langid_ngram.full.kernels.layout import FULL_WEIGHT, HEAD, PER_NAT
from langid_ngram.full.model import FullModel
from langid_ngram.full.tuning import TUNING

from .naive_scanner import Scanner
from .naive_tables import Tables

NAT = PER_NAT * FULL_WEIGHT
SURE = 7.5 * log(2)  # Log odds past which a doubt is not worth reporting.
SURE_FIT = 5.3
FEWEST_LISTED = 0.6
MOST_FIT = 1.2
LEAST_CHANCE = 0.01
REMAINDER = 0.02
MUCH_WEIGHT = 120  # From here on, a minor class needs no score of its own to be in sight.


class Oracle:
    """A model and its candidates. A hint, or a key of `priors`, is one language's plain code."""

    def __init__(self, model=None, languages=None, priors=None):
        full = FullModel(model)
        self.tables = Tables(full.sections())
        self.scanner = Scanner(self.tables.sections, self.tables.scripts)
        named = full.select(languages) if languages else {}
        self.languages = [named.get(variety, variety.language) for variety in full.classes]
        self.noise = {n for n, language in enumerate(self.languages) if language == "und"}
        self.answers = {n for n, v in enumerate(full.classes) if not named or v in named}
        self.answers -= self.noise
        self.outsiders = {*range(len(full.classes))} - self.answers - self.noise
        self.priors = [prior * FULL_WEIGHT for prior in self.tables.priors]
        self.has_own_priors = not (languages or priors)
        if languages:
            self._level_priors()
        if priors:
            self._take_priors(priors)

    def _level_priors(self):
        """A named language has one chance, which its likeliest classes in each script share."""
        masses = [exp(prior / NAT * TUNING["named_prior"] / 100) for prior in self.priors]
        for class_ in self.answers:
            by_script = Counter()
            for other in self._classes_of(self.languages[class_]):
                by_script |= {self.tables.script_of[other]: masses[other]}
            self.priors[class_] = round(NAT * log(masses[class_] / by_script.total()))
        for class_ in self.outsiders:
            self.priors[class_] = min(self.priors[class_], 0) - TUNING["non_candidate_handicap"]

    def _take_priors(self, weights):
        chances, highest = self._chances(weights), max(0, *self.priors)
        whole = sum(exp(self.priors[class_] / NAT) for class_ in self.answers)
        for class_ in self.answers:
            chance = chances.get(class_, 0) + REMAINDER * exp(self.priors[class_] / NAT) / whole
            self.priors[class_] = highest + round(NAT * log(min(chance / max(chances.values()), 1)))

    def _classes_of(self, language):
        return [class_ for class_ in self.answers if self.languages[class_] == language]

    def _chances(self, weights):
        chances = {}
        for language, weight in weights.items():
            masses = {n: exp(self.priors[n] / NAT) for n in self._classes_of(language)}
            share = weight / sum(weights.values())
            chances |= {n: share * mass / sum(masses.values()) for n, mass in masses.items()}
        return chances

    def starting_scores(self, letters, words, hint):
        scores = list(self.priors)
        for class_ in self.answers if self.has_own_priors else ():
            if letters <= TUNING["brief_letters"]:
                scores[class_] = int(scores[class_] * TUNING["brief_prior"] / 100)
            elif words <= TUNING["few_words"]:
                scores[class_] += min(scores[class_] - TUNING["rare_prior"], 0)
        if hint:
            whole = sum(exp((scores[n] + TUNING["hint_boost"]) / NAT) for n in self.answers)
            for class_, chance in self._chances({hint: 1}).items():
                scores[class_] = round(NAT * log(exp(scores[class_] / NAT) + whole * chance))
        return scores

    def row(self, word):
        """A word that lists no candidate counts as unlisted."""
        row = self.tables.word_row(word)
        return None if row and self.outsiders and self.answers.isdisjoint(dict(row.pairs)) else row

    def judge(self, text, hint=None):
        return Tally(self, text, hint)


class Tally:
    """The steps of kernels/judge.py, and what they leave."""

    def __init__(self, oracle, text, hint):
        self.oracle, self.tables = oracle, oracle.tables
        self.words = oracle.scanner.words(text)
        self.rows = {word: oracle.row(word) for word in self.words}
        firsts = {}
        for word in self.words:
            firsts.setdefault((word.script, word.form), word)
        self.counted = [word for word in firsts.values() if word.weight]
        self.listed = [word for word in self.counted if self.rows[word]]
        self.unspelled = [word for word in self.counted if self._is_unlisted(word)]
        self.spelled = []
        self.scripts = [self.tables.scripts[n] for n in {word.script for word in self.counted}]
        self.contenders = [class_ for script in self.scripts for class_ in script.majors]
        stretch = text[self.words[0].start : self.words[-1].end] if self.words else ""
        letters = oracle.scanner.visible_length(stretch)
        self.scores = oracle.starting_scores(letters, len(self.words), hint)

        self._add_pairs(slice(HEAD))
        if self.tables.minors:
            self._weigh_minors()
        else:
            self._add_pairs(slice(HEAD, None))
        while (
            self.unspelled and self.leader is not None and self.lead < self._safe("settling_lead")
        ):
            self._add_spelling(self.unspelled.pop(0))

    def total(self, class_):
        """Its own score, and what the words give every class of its script."""
        number = self.tables.script_of[class_]
        presence = self.tables.scripts[number].presence * weight(self.counted, number)
        credit = TUNING["unspelled_credit"] * weight(self.unspelled, number)
        return self.scores[class_] + presence + credit

    @property
    def leader(self):
        """The best contender that may win. A tie goes to the first."""
        may_win = sorted({*self.contenders} - self.oracle.outsiders)
        return max(may_win, key=self.total, default=None)

    @property
    def lead(self):
        leader = self.leader
        others = [self.total(class_) for class_ in self.contenders if class_ != leader]
        return self.total(leader) - max(others, default=-(2**30))

    def _is_unlisted(self, word):
        return not self.rows[word] and len(self.tables.scripts[word.script].classes) > 1

    def _safe(self, margin):
        return TUNING[margin] + TUNING["unspelled_lead"] * weight(self.unspelled)

    def _add_pairs(self, part):
        for word in self.listed:
            for class_, gain in self.rows[word].pairs[part]:
                self.scores[class_] += gain * word.weight

    def _weigh_minors(self):
        minors = sorted(n for each in self.scripts for n in each.classes if n in self.tables.minors)
        if not minors:
            return
        top = -(2**30) if self.leader is None else self.total(self.leader)
        tailed = weight(word for word in self.listed if len(self.rows[word].pairs) > HEAD)
        hope = self._safe("settling_lead") + TUNING["tail_lead"] * tailed
        if top - max(map(self.total, minors)) >= hope:
            return
        self._add_pairs(slice(HEAD, None))
        gainable = TUNING["least_minor_reach"] + TUNING["minor_word_reach"] * weight(self.counted)
        reach = min(self._safe("minor_reach"), gainable)
        floor = max(top, *map(self.total, minors)) - reach
        in_sight = [class_ for class_ in minors if self.total(class_) >= floor]
        if weight(self.counted) + tailed <= MUCH_WEIGHT:
            in_sight = [class_ for class_ in in_sight if self.scores[class_] >= TUNING["minor_bar"]]
        in_sight.sort(key=lambda class_: (class_ in self.oracle.outsiders, -self.total(class_)))
        chosen = in_sight[: TUNING["most_minors"]]
        self.contenders += chosen
        if chosen and self.lead < reach:
            for word in self.listed:
                for class_ in chosen:
                    self.scores[class_] += self._gain_outside_row(word, class_) * word.weight

    def _gain_outside_row(self, word, class_):
        """For a minor class that a listed word's row lacks: as spelled, or as lent by a donor."""
        (pairs, floor), profile = self.rows[word], self.tables.profiles[class_]
        gains, is_own_script = dict(pairs), self.tables.script_of[class_] == word.script
        if not is_own_script or gains.get(class_) or floor >= profile.rarity:
            return 0
        spelled = self.tables.spell(word, [class_])[class_]
        score = min(spelled, profile.rarity - TUNING["unseen_discount"])
        loans = (profile.donor, profile.discount), (profile.other_donor, profile.other_discount)
        for donor, discount in loans:
            if gains.get(donor):
                score = max(score, min(floor + gains[donor], profile.rarity) - discount)
        return max(min(score - floor, pairs[0][1]), 0)

    def _add_spelling(self, word):
        classes = [n for n in self.contenders if self.tables.script_of[n] == word.script]
        spelled = self.tables.spell(word, classes)
        reach, outsiders = TUNING["non_candidate_reach"], self.oracle.outsiders
        best = max(score - reach * (class_ in outsiders) for class_, score in spelled.items())
        for class_, score in spelled.items():
            gain = TUNING["spelled_cap"] + (score - best) * TUNING["spelled_trust"] // 16
            self.scores[class_] += max(gain, 0) * word.weight
        self.spelled.append(word)

    def _gains(self, word, class_):
        """The class's gain from a word's row, and the best gain there."""
        pairs = self.rows[word].pairs if self.rows[word] else [(None, 0)]
        return dict(pairs).get(class_, 0), pairs[0][1]

    def _in_steps(self, constant):
        return TUNING[constant] - TUNING[constant] % self.tables.encoding.gain_step

    def fit(self):
        """The chance that the text is in a language that the model knows."""
        leader, reach = self.leader, self._in_steps("covered_reach")
        profile, settings = self.tables.profiles[leader], self.tables.settings
        whole = listed = gained = covered = 0
        for word in self.words:
            if word.script == self.tables.script_of[leader]:
                say = (word.weight / FULL_WEIGHT) ** 2
                whole += say
                if self.rows[word]:
                    gain, best = self._gains(word, leader)
                    listed += say
                    gained += say * gain
                    covered += say * (1 - min(max(best - gain, 0), reach) / reach)
        if len(self.words) < 2 or not (whole and profile.usual_gain and profile.usual_coverage):
            return 1
        fewest = FEWEST_LISTED * whole * profile.usual_coverage / 1000
        standing = max(profile.standing, 0) if self.oracle.outsiders else profile.standing
        odds = (
            settings.fit_bias
            + TUNING["fit_brevity"] / whole
            + settings.fit_gain * min(gained / max(listed, fewest) / profile.usual_gain, MOST_FIT)
            + settings.fit_coverage * min(covered / whole * 1000 / profile.usual_coverage, MOST_FIT)
            + standing / PER_NAT
        )
        return 1 if odds >= SURE_FIT else 1 / (1 + exp(-odds))

    @property
    def temperature(self):
        """The score that makes one nat of log odds."""
        words, settings = max(weight(self.counted) / FULL_WEIGHT, 1), self.tables.settings
        return NAT * settings.temperature * words**settings.temperature_growth

    def chances(self):
        """Each candidate language's chance, the leader's first. It is empty for noise."""
        oracle, leader, temperature = self.oracle, self.leader, self.temperature
        if leader not in oracle.answers or self.lead / temperature <= -SURE:
            return {}
        odds = {}
        for class_ in self.contenders:
            rarer = 0 if class_ in oracle.noise else oracle.priors[leader] - oracle.priors[class_]
            ahead = (self.total(class_) - self.total(leader)) / temperature
            odds[class_] = exp(ahead - max(rarer, 0) / NAT * TUNING["prior_in_confidence"] / 100)
        if self.lead / temperature >= SURE:
            odds = {leader: 1}
        chances, scale = Counter({oracle.languages[leader]: 0}), self.fit() / sum(odds.values())
        for class_ in oracle.answers & odds.keys():
            chances[oracle.languages[class_]] += odds[class_] * scale
        return chances

    def may_be_mixed(self):
        """Whether some run of words suits other classes much better than the leader."""
        leader, run, regret = self.leader, 0, 0
        if leader is None or len(self.words) < 2:
            return False
        for place, word in enumerate(self.words):
            gain, best = self._gains(word, leader)
            names = takewhile(lambda each: each.weight < FULL_WEIGHT, self.words[place::-1])
            is_plain = not 0 < len(list(names)) <= 3  # A longer run of capitals is Title Case.
            if word.script != self.tables.script_of[leader]:
                run += self._in_steps("foreign_regret") * word.weight // FULL_WEIGHT
            elif self.rows[word] and is_plain:
                run = max(run + best - gain - self._in_steps("regret_slack"), 0)
            regret = max(regret, run)
        is_close = regret >= max(self.lead // FULL_WEIGHT // 2, TUNING["least_regret"])
        has_sentences = any(word.opens_sentence for word in self.words[1:])
        return regret >= TUNING["mixed_regret"] or (is_close and has_sentences)

    def may_lack_spaces(self):
        """Whether it has enough long words that are not listed."""
        lengths = [
            word.end - word.start
            for word in self.words
            if self._is_unlisted(word)
            and self.tables.scripts[word.script].longest_word == layout.LONGEST_WORD
        ]
        is_dense = self.words and self.words[-1].end - self.words[0].start > 9 * len(self.words)
        return is_dense and sum(length for length in lengths if length >= 8) >= 20


def weight(words, script=None):
    return sum(word.weight for word in words if script in (None, word.script))
