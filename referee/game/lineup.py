"""The players and the rules of the next round, and each way of changing them."""

import datetime
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Self

from referee.bots.rule_inventor import Inventor, invent_rules
from referee.domain.words import fold, rule_id
from referee.engine.new_names import check_new_names
from referee.engine.setup import check_names
from referee.rules import loader
from referee.rules.added import THE_REFEREE, Credit, is_shipped, with_added, without_added
from referee.rules.ruleset import Ruleset
from referee.rules.schema import Rule

UNDUE_PHRASES = "undue-phrases"  # the option that a group starts with


@dataclass(frozen=True)
class Changes:
    """What flags ask for. Whatever is left empty, or asked for a second time, stays as it was."""

    players: tuple[str, ...] = ()
    rules: str = ""
    add: Sequence[str] = ()
    drop: Sequence[str] = ()
    wordings: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Lineup:
    ruleset: Ruleset
    players: tuple[str, ...]  # clockwise
    added: tuple[str, ...] = ()  # the table's own rules, which stay secret even once dropped
    credits: Mapping[str, Credit] = field(default_factory=dict)  # of those
    changes: int = 0  # to the rules by right of a win, since the round began
    owed_a_rule: str | None = None  # the last round's rule maker, if this one began without it
    changed_by: str | None = None  # whose right the latest of the `changes` was
    new_deal: tuple[str, ...] = ()  # the customs that now outrank what was chosen at set-up

    @property
    def added_rules(self) -> dict[str, Credit]:
        """Those that have not been dropped."""
        return {name: one for name, one in self.credits.items() if name in self.ruleset.rules}

    @property
    def tradition(self) -> Ruleset:
        """As it would be without the added rules, so that nothing done to it can tell of them."""
        return self.as_known_by_guessing(())

    @property
    def next_rule_number(self) -> int:
        return max((credit.number for credit in self.credits.values()), default=0) + 1

    def as_known_by_guessing(self, guessed: Collection[str]) -> Ruleset:
        """With only these of the added rules. What the others replaced is back."""
        unknown = [name for name in self.added_rules if name not in guessed]
        return reduce(Lineup.dropping, reversed(unknown), self).ruleset

    def seating(self, players: Sequence[str], known: Iterable[str]) -> Self:
        """Whoever is `known` keeps their spelling, and with it their score."""
        check_names(tuple(players))
        spellings = {fold(name): name for name in known}
        return replace(self, players=tuple(spellings.get(fold(name), name) for name in players))

    def adopting(self, name: str, ruleset: Ruleset, replaced: dict[str, Rule], author: str) -> Self:
        """With the ruleset in which `with_added` has placed this rule."""
        number, today = self.next_rule_number, datetime.date.today()
        credit = Credit(number=number, author=author, date=today, replaced=replaced)
        credits = {old: one for old, one in self.credits.items() if old != name} | {name: credit}
        added = (*(old for old in self.added if old != name), name)
        return replace(self, ruleset=ruleset, added=added, credits=credits)

    def changing(self, name: str, ruleset: Ruleset, replaced: dict[str, Rule]) -> Self:
        """With the ruleset in which this added rule is another. It keeps its number and author."""
        credit = self.credits[name]
        gone = {old: rule for old, rule in credit.replaced.items() if old not in ruleset.rules}
        gone |= {old: rule for old, rule in replaced.items() if old != name}
        credits = {**self.credits, name: credit.model_copy(update={"replaced": gone})}
        return replace(self, ruleset=ruleset, credits=credits)

    def after_the_turn_of(self, rule_maker: str) -> Self:
        return replace(self, changes=self.changes + 1, changed_by=rule_maker)

    def with_secret_rules(self, count: int, inventor: Inventor) -> Self:
        lineup = self
        for name, rule in invent_rules(self.ruleset, inventor, count).items():
            placed = with_added(lineup.ruleset, name, rule, lineup.added_rules)
            lineup = lineup.adopting(name, *placed, THE_REFEREE)
        return lineup

    def dropping(self, name: str) -> Self:
        self.ruleset.rule(name)  # raises if there is no such rule
        if credit := self.credits.get(name):
            return replace(self, ruleset=without_added(self.ruleset, name, credit))
        return replace(self, ruleset=loader.without_rule(self.ruleset, name))

    def changed(self, changes: Changes, known: Iterable[str]) -> Self:
        lineup = self
        if changes.players:
            check_new_names(changes.players, self.ruleset)
            lineup = lineup.seating(changes.players, known)
        if changes.rules and not _is_played_already(changes.rules, self.ruleset):
            lineup = lineup.moved_to(loader.load_ruleset(changes.rules))
        if not (changes.add or changes.drop or changes.wordings):
            return lineup
        # A secret rule may have a shipped one's id, so only a made-up id can name it.
        own = {name for name in lineup.added_rules if not is_shipped(name)}
        wordings = {rule_id(name): wording for name, wording in changes.wordings.items()}
        for name in own & wordings.keys():
            lineup = replace(lineup, ruleset=lineup.ruleset.rewording(name, wordings.pop(name)))
        for name in own & {*map(rule_id, changes.drop)}:
            lineup = lineup.dropping(name)
        ruleset = lineup.tradition
        for entry in changes.add:
            ruleset = loader.with_rule(ruleset, entry)
        for entry in (one for one in changes.drop if rule_id(one) not in own):
            ruleset = loader.without_rule(ruleset, entry)
        for name, wording in wordings.items():
            ruleset = ruleset.rewording(name, wording)
        return lineup.built_on(ruleset)

    def moved_to(self, ruleset: Ruleset) -> Self:
        if UNDUE_PHRASES in self.tradition.rules:
            ruleset = loader.with_rule(ruleset, UNDUE_PHRASES)
        return self.built_on(ruleset)

    def built_on(self, ruleset: Ruleset) -> Self:
        """Another ruleset, which takes the added rules over."""
        moved: dict[str, Credit] = {}
        for name, credit in self.added_rules.items():
            ruleset, replaced = with_added(ruleset, name, self.ruleset.rules[name], moved)
            moved[name] = credit.model_copy(update={"replaced": replaced})
        return replace(self, ruleset=ruleset, credits={**self.credits, **moved})


def _is_played_already(name: str, ruleset: Ruleset) -> bool:
    """A rule file never is, since it may have been edited."""
    is_shipped = loader.locate(name).parent == loader.SHIPPED
    return is_shipped and loader.load_ruleset(name).customs.name == ruleset.customs.name
