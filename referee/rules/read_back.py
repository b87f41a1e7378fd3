"""What the author of a new rule is shown before they confirm it. It depends on no other rule."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from referee.domain.words import rule_id, to_words
from referee.errors import RefereeError
from referee.rules import loader
from referee.rules.builder.forms import Statement
from referee.rules.builder.to_form import form_of_clauses
from referee.rules.builder.to_rule import rule_of
from referee.rules.examples import Example, examples_of, telling_apart
from referee.rules.explaining import explain, explain_deal
from referee.rules.expression import PLACEHOLDER, memories_in, texts_in
from referee.rules.ruleset import Ruleset
from referee.rules.schema import LONGEST_ABOUT, Rule
from referee.rules.sentences import called_rule, may_be_a_description, read_sentence

Knows = Callable[[str], bool] | None  # whether the recogniser knows a word
_PROLONGING = {"gift", "draw", "penalise", "no-win"}  # the effects that keep cards in hands


@dataclass(frozen=True)
class Reading:
    words: str
    rule: Rule | None = None
    deal: Mapping[str, Any] = field(default_factory=dict)  # customs, if it is no rule
    shipped_name: str = ""
    examples: Sequence[Example] = ()
    warnings: Sequence[str] = ()
    words_to_hear: Sequence[str] = ()

    def all_warnings(self, knows: Knows) -> list[str]:
        unknown = (word for word in self.words_to_hear if knows and not knows(word))
        return [
            *self.warnings,
            *(
                f"I do not know the word '{word}', so I cannot hear whether it is said. "
                "Use another word, or spell it as it sounds."
                for word in unknown
            ),
        ]

    def lines(self, knows: Knows = None) -> list[str]:
        examples = (f"  {one.play}: {one.outcome}" for one in self.examples)
        return [self.words, *examples, *(f"Warning: {one}" for one in self.all_warnings(knows))]


@dataclass(frozen=True)
class ReadBack:
    """One reading to confirm, several to choose from, or else a problem and a form with gaps."""

    readings: Sequence[Reading] = ()
    doubt: str = ""
    problem: str = ""
    form: Sequence[Statement] = ()

    def lines(self, knows: Knows = None) -> list[str]:
        if len(self.readings) == 1:
            return [*filter(None, [self.doubt]), *self.readings[0].lines(knows)]
        lines = [self.doubt]
        for number, reading in enumerate(self.readings, 1):
            words, *rest = reading.lines(knows)
            lines += [f"({number}) {words}", *rest]
        return lines


def read_back_sentence(sentence: str, called: bool = False) -> ReadBack:
    """With `called`, it is kept as it is worded."""
    if called:
        return ReadBack([reading_of(called_rule(sentence))])
    if shipped := loader.catalogue().get(name := rule_id(sentence)):
        return ReadBack([Reading(shipped.about, shipped, shipped_name=name)])
    found = read_sentence(sentence)
    if found.deal:
        return ReadBack([Reading(explain_deal(found.deal), deal=found.deal)])
    if len(found.rules) > 1:
        # The sentence would not say which was meant, when the rule is revealed.
        rules = [_about(rule, explain(rule)) for rule in found.rules]
        pairs = zip(rules, telling_apart(rules), strict=True)
        readings = [reading_of(rule, examples, len(rules)) for rule, examples in pairs]
    else:
        readings = list(map(reading_of, found.rules))
    if not readings:
        return ReadBack(problem=found.problem, form=form_of_clauses(found.part))
    return ReadBack(
        readings, found.doubt or "That can be read in more than one way." * (len(readings) > 1)
    )


def read_back_form(form: Sequence[Statement]) -> ReadBack:
    rule = rule_of(form)
    reading = reading_of(rule)
    described = (text for text in _fixed_phrases(rule) if may_be_a_description(text))
    notes = [
        f"Players must say the very words “{text}”. For words that change with the card, tap the "
        "+ after them."
        for text in described
    ]
    return ReadBack([replace(reading, warnings=[*reading.warnings, *notes])])


def confirmed(read_back: ReadBack, number: int | None) -> Reading:
    """The reading that its author chose, counting from 1. In doubt, they must have chosen."""
    if not read_back.readings:
        raise RefereeError(read_back.problem)
    if number is None and read_back.doubt:
        ways = " ".join(f"({n}) {one.words}" for n, one in enumerate(read_back.readings, 1))
        raise RefereeError(
            f"{read_back.doubt} {ways} Nothing is added. Reword it, with any phrase in quotes."
        )
    if not 1 <= (number := 1 if number is None else number) <= len(read_back.readings):
        raise RefereeError(f"There is no reading {number}. Choose one of those that were shown.")
    return read_back.readings[number - 1]


def reading_of(rule: Rule, examples: Sequence[Example] = (), among: int = 1) -> Reading:
    if rule.on == "called" and not rule.also:
        return Reading(f"I cannot judge this, so the players call it: “{rule.about}”", rule)
    alone, warnings = Ruleset(rules={"new": rule}), []
    if not examples:
        found = examples_of(rule, among)
        examples, part = found.shown, "Part of it" if found.shown else "It"
        warnings += [
            f"{part} applied to none of the plays that I tried, so it may never apply. "
            "All the conditions of a case must hold at once."
        ] * found.has_an_idle_part
        prolongs = any(_PROLONGING & clause.data.keys() for clause in alone.clauses)
        if found.applies_to_every_card and prolongs:
            warnings.append("It applies to every card, so the round may never end.")
    warnings += _never_set(alone)
    does = [clause.does for clause in alone.clauses]
    if any(one.who == "skipped" for one in does) and not any(one.skip for one in does):
        warnings.append("It skips nobody itself, so there may be nobody who is skipped.")
    heard = list(dict.fromkeys(_own_words(rule)))
    return Reading(explain(rule), rule, examples=examples, warnings=warnings, words_to_hear=heard)


def _own_words(rule: Rule) -> Iterator[str]:
    """Those that its author wrote, and not the ranks, numbers and names that are filled in."""
    for does in (rule, *rule.also):
        wording = " ".join((does.say, does.if_said, does.catch, does.forbid, does.pause))
        yield from to_words(PLACEHOLDER.sub(" ", wording))
        for expression in PLACEHOLDER.findall(wording):
            yield from to_words(" ".join(sorted(texts_in(expression) - memories_in(expression))))


def _about(rule: Rule, words: str) -> Rule:
    has_own_words = any(clause.on == "called" for clause in (rule, *rule.also))
    return rule if has_own_words else rule.model_copy(update={"about": words[:LONGEST_ABOUT]})


def _fixed_phrases(rule: Rule) -> Iterator[str]:
    wordings = (clause.say for clause in (rule, *rule.also) if "{" not in clause.say)
    return (text.strip() for wording in wordings for text in wording.split("|") if text)


def _never_set(alone: Ruleset) -> Iterator[str]:
    for name in sorted(
        frozenset[str]().union(*(one.reads for one in alone.clauses)) - alone.memories
    ):
        if name in ("rank", "player"):
            yield f"It has nobody name a {name}, so there may be no chosen {name}."
        else:
            yield f"It never sets “{name}”. Add a step that remembers it."
