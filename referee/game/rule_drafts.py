"""Works out what a new rule would do to a ruleset. It changes nothing.

This takes up to several seconds, so the console has it done in another process.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from referee.bots.rule_inventor import Inventor, invent_rule
from referee.domain.words import rule_id
from referee.game.lineup import Lineup
from referee.rules import loader
from referee.rules.added import Credit, with_added
from referee.rules.overlaps import on_the_same_trigger, superseded_by
from referee.rules.read_back import reading_of, warnings, words_of
from referee.rules.ruleset import Ruleset
from referee.rules.schema import Rule
from referee.rules.sentences import called_rule, name_for, parse_sentence


@dataclass(frozen=True)
class RuleDraft:
    name: str
    before: Ruleset
    after: Ruleset
    replaced: dict[str, Rule]
    reading: Sequence[str] = ()  # how it was understood, with examples
    words: Sequence[str] = ()  # that the recogniser must know
    remarks: Sequence[str] = ()  # on the other rules that it touches

    def read_back(self, knows: Callable[[str], bool] | None) -> list[str]:
        """`knows` tells whether a word can be heard."""
        return [*self.reading, *warnings(self.words, knows)]


def draft_rule(lineup: Lineup, text: str, called: bool) -> RuleDraft:
    """With `called`, it is kept as it is worded."""
    ruleset, credits = lineup.ruleset, lineup.added_rules
    if not called and (shipped := loader.catalogue().get(rule_id(text))):
        name, rule, reading, words = rule_id(text), shipped, [shipped.about], []
    else:
        name = name_for(f"house {lineup.next_rule_number}", ruleset)  # it gives nothing away
        rule = called_rule(text) if called else parse_sentence(text)
        reading, words = reading_of(rule, ruleset), words_of(rule, ruleset)
    after, replaced = with_added(ruleset, name, rule, credits)
    remarks = _company_of(rule, ruleset, credits)
    if replaced:
        remarks.append(f"It takes the place of a rule of {ruleset.customs.name}.")
    return RuleDraft(name, ruleset, after, replaced, reading, words, remarks)


def draft_secret_rule(lineup: Lineup, inventor: Inventor) -> RuleDraft:
    name, rule = invent_rule(ruleset := lineup.ruleset, inventor)
    return RuleDraft(name, ruleset, *with_added(ruleset, name, rule, lineup.added_rules))


def _company_of(rule: Rule, ruleset: Ruleset, credits: Mapping[str, Credit]) -> list[str]:
    """Tells of the added rules on the same trigger, without saying what they are."""
    alongside, lines = on_the_same_trigger(ruleset, rule), []
    for name, credit in credits.items():
        if name in alongside:
            is_alike = superseded_by(Ruleset(rules={name: ruleset.rules[name]}), rule)
            outcome = ", so the two reverses cancel" if is_alike and rule.reverse else ""
            lines.append(
                f"Rule {credit.number}, by {credit.author}, has the same trigger. "
                f"Both apply{outcome}."
            )
    return lines
