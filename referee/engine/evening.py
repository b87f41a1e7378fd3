"""An evening of several rounds: the deal, the scores, and changes between rounds."""

import datetime
from collections import Counter
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any

from referee.domain.words import fold, plural
from referee.engine.round import Round
from referee.engine.setup import Setup, check_names, player_named
from referee.errors import RefereeError
from referee.rules import loader
from referee.rules.added import THE_REFEREE, Credit, with_added, without_added
from referee.rules.ruleset import Ruleset
from referee.rules.schema import Rule


@dataclass
class Evening:
    """`ruleset` and `players` are those of the next round. The round in play keeps its own."""

    ruleset: Ruleset
    players: tuple[str, ...]
    number: int = 0
    added: list[str] = field(default_factory=list)  # the table's own rules, which stay secret
    credits: dict[str, Credit] = field(default_factory=dict)  # kept when a rule is dropped
    changes: int = 0  # to the rules, since the round began
    owed_a_rule: str | None = None  # the last round's rule maker, if this one began without it
    dealt_in: tuple[str, ...] = ()  # whoever has been in a round tonight, clockwise
    earlier_wins: Counter[str] = field(default_factory=Counter)
    earlier_penalties: Counter[str] = field(default_factory=Counter)
    round: Round | None = None

    @property
    def wins(self) -> Counter[str]:
        return self.earlier_wins + Counter(self.round.winners[:1] if self.round else [])

    @property
    def penalties(self) -> Counter[str]:
        standing = self.round.penalties if self.round else []
        return self.earlier_penalties + Counter(penalty.player for penalty in standing)

    @property
    def everyone(self) -> tuple[str, ...]:
        """The players, with those who have left back in their seats."""
        names, seat = list(self.players), 0
        for name in self.dealt_in:
            if name not in names:
                names.insert(seat, name)
            seat = names.index(name) + 1
        return tuple(names)

    @property
    def added_rules(self) -> dict[str, Credit]:
        """The added rules that the next round will have."""
        return {name: one for name, one in self.credits.items() if name in self.ruleset.rules}

    @property
    def new_rules(self) -> dict[str, Credit]:
        """Those of them that are not yet in play."""
        in_play = self.round.ruleset.rules if self.round else {}
        return {name: one for name, one in self.added_rules.items() if name not in in_play}

    @property
    def next_rule_number(self) -> int:
        return max((credit.number for credit in self.credits.values()), default=0) + 1

    @property
    def may_add(self) -> bool:
        return self.ruleset.customs.next_round.may_add

    @property
    def rule_maker(self) -> str | None:
        """Who may change a rule now, by the tradition's custom."""
        chooser = self._chooser()
        # A rule by somebody whose win was then taken back does not use up the real winner's.
        by_others = {credit.author for credit in self.new_rules.values()} & set(self.everyone)
        return None if self.changes > len(by_others - {chooser}) else chooser

    @property
    def rule_adder(self) -> str | None:
        """The rule maker, where the custom is to add rules and not only to drop them."""
        return self.rule_maker if self.may_add else None

    def snapshot(self) -> dict[str, Any]:
        """Its fields as they stand. The round is the same object, and goes on changing."""
        return {
            name: copy(value) if isinstance(value, list | dict) else value
            for name, value in vars(self).items()
        }

    def scores(self) -> str:
        wins, penalties = self.wins, self.penalties
        return "\n".join(
            f"{name}: rounds won {wins[name]}, penalties {penalties[name]}"
            + ("" if name in self.players else " (left)")
            for name in self.everyone
        )

    def start_round(self, setup: Setup) -> Round:
        self.owed_a_rule = self.rule_adder
        self.earlier_wins, self.earlier_penalties = self.wins, self.penalties
        self.players, self.number, self.changes = setup.players, self.number + 1, 0
        self.dealt_in = self.everyone
        self.round = Round(self.ruleset, setup)
        return self.round

    def next_setup(self) -> Setup:
        if not self.round:
            return Setup(self.players)
        last, winners = self.round.setup, self.round.winners
        seat = last.players.index(self.round.dealer)
        clockwise_from_dealer = [*last.players[seat + 1 :], *last.players[: seat + 1]]
        by_winning = winners[:1] if self.ruleset.customs.next_round.dealer == "winner" else []
        candidates = (*by_winning, *clockwise_from_dealer, *self.players)
        dealer = next(name for name in candidates if name in self.players)
        usual = min(last.leeway.get(name, 0.0) for name in last.players)
        leeway = {name: extra for name in self.players if (extra := last.leeway.get(name, usual))}
        return replace(last, players=self.players, dealer=dealer, first=None, leeway=leeway)

    def seat(self, players: tuple[str, ...]) -> None:
        """Whoever has played tonight keeps their spelling, and with it their score."""
        check_names(players)
        spellings = {fold(name): name for name in self.dealt_in}
        self.players = tuple(spellings.get(fold(name), name) for name in players)

    def join(self, name: str, left_of: str | None = None) -> None:
        seat = len(self.players)
        if left_of:
            seat = self.players.index(player_named(left_of, self.players)) + 1
        self.seat((*self.players[:seat], name, *self.players[seat:]))

    def leave(self, name: str) -> None:
        leaver = player_named(name, self.players)
        staying = tuple(player for player in self.players if player != leaver)
        if len(staying) < 2:
            raise RefereeError(
                f"Only {staying[0]} would be left. End the evening, or let somebody join first."
            )
        self.seat(staying)

    def add_rule(
        self,
        name: str,
        rule: Rule,
        by_custom: bool = True,
        signed: tuple[str, datetime.date] | None = None,
    ) -> None:
        """With `by_custom` false, the table has agreed to it whatever the tradition says.

        `signed` is its author and the date. No later rule replaces one that is signed.
        """
        if by_custom:
            self.check_custom(self.may_add, "add")
        ruleset, replaced = with_added(self.ruleset, name, rule, self.added_rules)
        self.adopt(name, ruleset, replaced, signed)
        self.changes += by_custom

    def adopt(
        self,
        name: str,
        ruleset: Ruleset,
        replaced: dict[str, Rule],
        signed: tuple[str, datetime.date] | None,
    ) -> None:
        """Takes on the ruleset in which `with_added` has placed this rule."""
        self.ruleset = ruleset
        if signed:
            (author, date), number = signed, self.next_rule_number
            self.credits.pop(name, None)  # so that the credits stay in order
            self.credits[name] = Credit(number=number, author=author, date=date, replaced=replaced)
        self.added.append(name)

    def drop_rule(self, name: str, by_custom: bool = True) -> None:
        self.ruleset.rule(name)  # raises if there is no such rule
        if by_custom:
            may_drop = self.ruleset.customs.next_round.may_drop
            allowed = may_drop == "any" or (may_drop == "added" and name in self.added)
            self.check_custom(allowed, "drop")
        if credit := self.credits.get(name):
            self.ruleset = without_added(self.ruleset, name, credit)
        else:
            self.ruleset = loader.without_rule(self.ruleset, name)
        self.changes += by_custom

    def cancel_rule(self) -> None:
        """Takes back the latest rule that was typed and is not yet in play."""
        for name, credit in reversed(self.new_rules.items()):
            if credit.author != THE_REFEREE:
                self.drop_rule(name, by_custom=False)
                del self.credits[name]
                if credit.author == self._chooser():
                    self.changes = 0
                return
        raise RefereeError(
            "No new rule is waiting for the next round.", "Type 'rules' to list all."
        )

    def check_custom(self, allowed: bool, verb: str) -> None:
        if allowed and self.rule_maker:
            return
        customs = self.ruleset.customs
        why = f"one rule is changed after {plural(customs.next_round.wins_needed, 'win')}"
        if not allowed:
            why = f"it is not the custom to {verb} rules"
        raise RefereeError(
            f"In {customs.name}, {why}.", f"If the table agrees: {verb} anyway rule …"
        )

    def _chooser(self) -> str | None:
        custom = self.ruleset.customs.next_round
        if not self.round or not self.round.over:
            return None
        if custom.chooser == "dealer":
            return self.next_setup().dealer
        winners = self.round.winners
        return winners[0] if winners and self.wins[winners[0]] % custom.wins_needed == 0 else None
