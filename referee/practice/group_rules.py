"""The rules that a learner practises, and how much they may be told of those a group has added."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from referee.domain.words import forms_of
from referee.game.lineup import Lineup
from referee.practice.gestures import acted_out
from referee.practice.learner_file import Discovery
from referee.practice.notebook import key_of
from referee.rules.added import Credit
from referee.rules.ruleset import Ruleset


class GroupRules:
    """With no group, the lineup has a tradition and nothing is added."""

    def __init__(self, lineup: Lineup) -> None:
        rules, self._credits = lineup.ruleset.rules, lineup.added_rules
        self.added = tuple(self._credits)
        self._keys = {name: key_of(rules[name]) for name in self.added}
        acted = {name: rule for name in self.added if (rule := acted_out(rules[name]))}
        self.gestures = {" ".join(form) for rule in acted.values() for form in forms_of(rule.say)}
        self.as_written = lineup.ruleset  # which is what a guess is about
        self.as_played = replace(lineup.ruleset, rules={**rules, **acted})
        self._lineup = replace(lineup, ruleset=self.as_played)

    def credits_of(self, names: Iterable[str]) -> list[Credit]:
        return [self._credits[name] for name in names if name in self._credits]

    def guessed(self, notebook: Sequence[Discovery]) -> list[str]:
        """A later rule that repeats one in the notebook is a secret like any other."""
        found = {(one.rule, number) for one in notebook for number in one.numbers}
        return [n for n, one in self._credits.items() if (self._keys[n], one.number) in found]

    def as_known(self, notebook: Sequence[Discovery]) -> Ruleset:
        """Whether an added rule can be mastered is part of its secret, until it is guessed."""
        return self._lineup.as_known_by_guessing(self.guessed(notebook))

    def labelled(self, entry: Discovery) -> Discovery:
        """If it is about an added rule, its reading starts with the number and the author."""
        credits = self.credits_of(self.guessed([entry]))
        labels = "".join(f"Rule {one.number}, by {one.author}: " for one in credits)
        return entry.model_copy(update={"reading": labels + entry.reading})
