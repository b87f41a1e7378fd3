"""Judges a guess at a rule by what it would do, however it is worded."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from referee.domain.words import Words, to_words
from referee.rules.called_words import gist_of, is_worded_as
from referee.rules.explaining import explain
from referee.rules.familiar import FamiliarGuess, read_familiar
from referee.rules.ruleset import Ruleset, identity
from referee.rules.samples import with_memory
from referee.rules.schema import AMOUNT_EFFECTS, OTHER_EFFECTS, Rule
from referee.rules.sentences import read_sentence
from referee.rules.situation import Situation

ONLY_PLAYERS_SEE = (
    "I can judge a gesture or manners only by the words, and no rule is worded so. Try others."
)
ABOUT_THE_DEAL = "That is about the deal, which is no secret. Guess a rule of play."
NEARLY = 0.8  # the share of its cases in which a guess must hold, to be near the truth
Behaviour = tuple[frozenset[Words], frozenset[object]]  # the phrases that would do, and the effects
# What a rule remembers shows only in what it later does.
_SEEN_EFFECTS = (*(name for name in OTHER_EFFECTS if name != "remember"), "turn_draw", "answers")
_SEEN_AT_ALL = ("call_suit", "if_said", "forbid_all_but")


@dataclass(frozen=True)
class Judgement:
    reading: str = ""  # how the sentence was understood. Empty if it cannot be judged
    problem: str = ""  # why it cannot
    rules: tuple[str, ...] = ()  # the id of each rule that does just what it says
    share_true: float = 0.0  # if none does: of the cases that it covers, those in which it holds

    @property
    def is_right(self) -> bool:
        return bool(self.rules)


def judge_sentence(sentence: str, ruleset: Ruleset) -> Judgement:
    """It is right if any of its readings is."""
    read, familiar = read_sentence(sentence), read_familiar(sentence)
    judged: list[tuple[str, FamiliarGuess | RuleGuess]] = (
        [(familiar.words, familiar)] if familiar else []
    )
    # A familiar reading outranks its opposite: "swearing is fine" is no fine for swearing.
    readings = (one for one in read.rules if not (familiar and familiar.denies(one, ruleset)))
    judged += [(explain(one), RuleGuess(one, ruleset)) for one in readings if one.on != "called"]
    for words, guess in judged:
        if names := [name for name, one in ruleset.rules.items() if guess.is_all_of(one, ruleset)]:
            return Judgement(words, rules=tuple(names))
    if names := [name for name, one in ruleset.rules.items() if is_worded_as(sentence, one)]:
        return Judgement(ruleset.rules[names[0]].about, rules=tuple(names))
    if judged:
        each = (Judgement(words, share_true=guess.share_true(ruleset)) for words, guess in judged)
        return max(each, key=lambda one: one.share_true >= NEARLY)
    # A rule that no sentence can make is guessed by its author's own words.
    for name, rule in ruleset.rules.items():
        if to_words(rule.about) == to_words(sentence):
            return Judgement(rule.about, rules=(name,))
    return Judgement(problem=read.problem or (ABOUT_THE_DEAL if read.deal else ONLY_PLAYERS_SEE))


class RuleGuess:
    """A guess in the rule language, which is compared with each rule on sample situations."""

    def __init__(self, rule: Rule, ruleset: Ruleset) -> None:
        self._identity, self._ruleset = identity(rule), ruleset
        alone = Ruleset(rules={"rule": rule})
        # One who says nothing of runs is judged on the first card of a run.
        self._counts_runs = any(c.does.stack or c.facts & {"run", "stack"} for c in alone.clauses)
        self._triggers = {clause.does.on for clause in alone.clauses}
        self._is_a_ban = rule.on == "speech"
        self._details = _details_of(rule)
        # Ordinary play is enough, unless the guess is about jokers or cards that do not match.
        samples = list(enumerate(with_memory(alone)))
        plain = [(n, one) for n, one in samples if not any(c.joker or c.back for c in one.pile)]
        ordinary = [(n, one) for n, one in plain if one.matches]
        is_wild = any(clause.does.wild for clause in alone.clauses)
        for chosen in (plain if is_wild else ordinary, samples):
            self._expected = {n: self._behaviour(alone, one) for n, one in chosen}
            self._fires_on = [n for n, (_, effects) in self._expected.items() if effects]
            if self._fires_on:
                break

    def is_all_of(self, rule: Rule, _: Ruleset) -> bool:
        if identity(rule) == self._identity:  # it may be too rare for any sample
            return True
        if not self._details <= _details_of(rule):
            return False
        pairs = self._pairs(rule, [*self._fires_on, *self._expected])
        return bool(self._fires_on) and all(self._agree(*pair) for pair in pairs)

    def share_true(self, ruleset: Ruleset) -> float:
        unexplained = self._fires_on
        for name in {clause.rule for trigger in self._triggers for clause in ruleset.on(trigger)}:
            pairs = zip(unexplained, self._pairs(ruleset.rules[name], unexplained), strict=True)
            unexplained = [number for number, pair in pairs if not _covers(*pair)]
        return 1 - len(unexplained) / len(self._fires_on) if self._fires_on else 0.0

    def _agree(self, real: Behaviour, guessed: Behaviour) -> bool:
        """Any one of a duty's phrases will do, but a ban on one word is not a ban on many."""
        has_the_words = guessed[0] == real[0] if self._is_a_ban else guessed[0] <= real[0]
        return real[1] == guessed[1] and has_the_words

    def _pairs(self, rule: Rule, numbers: list[int]) -> Iterator[tuple[Behaviour, Behaviour]]:
        alone = Ruleset(rules={"rule": rule})
        samples = with_memory(alone)
        return ((self._behaviour(alone, samples[n]), self._expected[n]) for n in numbers)

    def _behaviour(self, alone: Ruleset, sample: Situation) -> Behaviour:
        ruleset, stack = self._ruleset, sample.run if self._counts_runs else 1
        case = replace(sample, active=ruleset.ids, lists=ruleset.word_lists, stack=stack)
        phrases, effects = set[Words](), set[object]()
        for clause in (clause for clause in alone.clauses if clause.holds(case)):
            does = clause.does
            forms = clause.forms(does.say or does.forbid or does.if_said, case)
            phrases.update(forms)
            values = {name: clause.amount(getattr(does, name), case) for name in AMOUNT_EFFECTS}
            values |= {name: getattr(does, name) for name in _SEEN_EFFECTS}
            values |= {name: bool(getattr(does, name)) for name in _SEEN_AT_ALL}
            values["words"] = bool(forms)
            effects.update((does.on, does.who, *effect) for effect in values.items() if effect[1])
        return frozenset(phrases), frozenset(effects)


def _details_of(rule: Rule) -> set[object]:
    """Its gestures and unusual costs. A guess may leave them out, but not get them wrong."""
    clauses = (rule, *rule.also)
    gestures = (gist_of(clause.reason) for clause in clauses if clause.on == "called")
    return {*gestures, *(clause.cards for clause in clauses if clause.cards != 1)}


def _covers(real: Behaviour, guessed: Behaviour) -> bool:
    """What happens only if something is said does not simply happen."""
    left_out = real[1] - guessed[1]
    is_conditional = any(isinstance(one, tuple) and "if_said" in one for one in left_out)
    return guessed[0] <= real[0] and guessed[1] <= real[1] and not is_conditional
