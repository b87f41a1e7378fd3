"""Typed commands that add, list, reveal and drop the table's own rules."""

import datetime

from referee.domain.words import rule_id
from referee.engine.setup import player_named
from referee.errors import RefereeError
from referee.game.rule_drafts import RuleDraft, draft_rule
from referee.game.session import Session
from referee.rules import added
from referee.rules.guesses import is_right
from referee.rules.read_back import warnings
from referee.rules.ruleset import Ruleset
from referee.rules.sentences import parse_sentence

SECRET_ADDED = "A rule that nobody knows is in force from the next round."


class RuleCommands:
    def __init__(self, session: Session) -> None:
        self._session, self._evening = session, session.evening

    def add(self, text: str, author: str = "", called: bool = False, anyway: bool = False) -> str:
        """With `anyway`, the table has agreed to it. With `called`, it is kept as it is worded."""
        evening, by_custom = self._evening, not anyway
        if by_custom:
            evening.check_custom(evening.may_add, "add")
        signature = player_named(author, evening.everyone) if author else evening.rule_maker
        number = evening.next_rule_number
        draft = draft_rule(evening.ruleset, evening.added_rules, number, text, called)
        credit = self.adopt(draft, signature or added.THE_TABLE, by_custom)
        lines = [f"From the next round, {credit.label}:", *self.read_back(draft), *draft.remarks]
        rule = draft.after.rules[draft.name]
        if any(clause.on == "called" for clause in (rule, *rule.also)):
            caller, accused, *_ = evening.players
            lines.append(f"Call it on the console, or as: {caller} calls {accused} {credit.number}")
        return "\n".join(lines)

    def read_back(self, draft: RuleDraft) -> list[str]:
        return [*draft.reading, *warnings(draft.words, self._session.knows)]

    def adopt(self, draft: RuleDraft, author: str, by_custom: bool) -> added.Credit:
        evening = self._evening
        if draft.before != evening.ruleset:
            raise RefereeError("The rules have changed meanwhile. Try that again.")
        evening.adopt(draft.name, draft.after, draft.replaced, (author, datetime.date.today()))
        evening.changes += by_custom
        self._session.evening_changed()
        return evening.credits[draft.name]

    def add_secret(self) -> str:
        self._session.add_secret_rules(1)
        self._session.evening_changed()
        return SECRET_ADDED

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
        return judge_guess(sentence, self._session.round.ruleset)


def judge_guess(sentence: str, ruleset: Ruleset) -> str:
    guess = parse_sentence(sentence)
    if guess.on == "called":
        return "I cannot judge such a rule. Ask whoever made it."
    return "Right." if is_right(guess, ruleset) else "Wrong."
