"""Typed commands that add, list, reveal and drop the table's own rules."""

import datetime

from referee.domain.words import rule_id
from referee.engine.setup import player_named
from referee.errors import RefereeError
from referee.game.session import Session
from referee.rules import added, loader
from referee.rules.guesses import is_right
from referee.rules.overlaps import on_the_same_trigger, superseded_by
from referee.rules.read_back import read_back
from referee.rules.ruleset import Ruleset
from referee.rules.schema import Rule
from referee.rules.sentences import called_rule, name_for, parse_sentence


class RuleCommands:
    def __init__(self, session: Session) -> None:
        self._session, self._evening = session, session.evening

    def add(self, text: str, author: str = "", called: bool = False, anyway: bool = False) -> str:
        """With `anyway`, the table has agreed to it. With `called`, it is kept as it is worded."""
        evening, by_custom = self._evening, not anyway
        if by_custom:
            evening.check_custom(evening.may_add, "add")
        signature = player_named(author, evening.everyone) if author else evening.rule_maker
        if not called and (shipped := loader.catalogue().get(rule_id(text))):
            name, rule, words = rule_id(text), shipped, shipped.about
        else:
            name, rule = self._new_name(), called_rule(text) if called else parse_sentence(text)
            words = read_back(rule, evening.ruleset, self._session.knows)
        company = self._company_of(rule)
        signed = signature or added.THE_TABLE, datetime.date.today()
        evening.add_rule(name, rule, by_custom, signed)
        self._session.evening_changed()
        credit = evening.credits[name]
        lines = [f"From the next round, {credit.label}:", words, *company]
        if credit.replaced:
            lines.append(f"It takes the place of a rule of {evening.ruleset.customs.name}.")
        if any(clause.on == "called" for clause in (rule, *rule.also)):
            caller, accused, *_ = evening.players
            lines.append(f"Call it on the console, or as: {caller} calls {accused} {credit.number}")
        return "\n".join(lines)

    def add_secret(self) -> str:
        self._session.add_secret_rules(1)
        self._session.evening_changed()
        return "A rule that nobody knows is in force from the next round."

    def cancel(self) -> str:
        self._evening.cancel_rule()
        self._session.evening_changed()
        return "The new rule is cancelled."

    def drop(self, anyway: str | None, which: str) -> str:
        evening = self._evening
        if which.isdecimal() and len(which) < 6:
            name = added.numbered(int(which), evening.added_rules)
        elif self._session.learners:
            raise RefereeError(
                "Rules cannot be dropped by name while somebody is learning them. "
                "Say 'stop calling that', or give an added rule's number."
            )
        else:
            name = rule_id(which)
        evening.drop_rule(name, by_custom=not anyway)
        self._session.evening_changed()
        return "That rule is gone from the next round."

    def by_author(self) -> str:
        return added.listing(self._evening.added_rules)

    def reveal(self) -> str:
        rules, credits = self._evening.ruleset.rules, self._evening.added_rules
        others = [name for name in rules if name in self._session.hidden and name not in credits]
        lines = [rules[name].about or name for name in others]
        if credits:
            lines.append(added.listing(credits, self._evening.ruleset))
        return "\n".join(lines) or "No rule is secret."

    def guess(self, sentence: str) -> str:
        guess = parse_sentence(sentence)
        if guess.on == "called":
            return "I cannot judge such a rule. Ask whoever made it."
        return "Right." if is_right(guess, self._session.round.ruleset) else "Wrong."

    def _new_name(self) -> str:
        """An id that gives nothing away."""
        return name_for(f"house {self._evening.next_rule_number}", self._evening.ruleset)

    def _company_of(self, rule: Rule) -> list[str]:
        """Tells of the added rules on the same trigger, without saying what they are."""
        ruleset, lines = self._evening.ruleset, []
        alongside = on_the_same_trigger(ruleset, rule)
        for name, credit in self._evening.added_rules.items():
            if name in alongside:
                lines.append(f"Rule {credit.number}, by {credit.author}, has the same trigger.")
                is_alike = superseded_by(Ruleset(rules={name: ruleset.rules[name]}), rule)
                cancels = is_alike and rule.reverse
                lines[-1] += (
                    " Both apply, so the two reverses cancel." if cancels else " Both apply."
                )
        return lines
