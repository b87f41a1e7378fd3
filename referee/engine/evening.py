"""An evening of several rounds: the deal, the scores, and changes between rounds."""

from collections import Counter
from dataclasses import dataclass, field, replace

from referee.engine.round import Round
from referee.engine.setup import Setup, check_names, player_named
from referee.errors import RefereeError
from referee.rules import loader
from referee.rules.ruleset import Ruleset
from referee.rules.schema import Rule


@dataclass
class Evening:
    """`ruleset` and `players` are those of the next round. The round in play keeps its own."""

    ruleset: Ruleset
    players: tuple[str, ...]
    number: int = 0
    added: list[str] = field(default_factory=list)  # rules made tonight, which stay secret
    changes: int = 0  # to the rules, since the round began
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
    def rule_maker(self) -> str | None:
        """Who may change a rule now, by the tradition's custom."""
        custom = self.ruleset.customs.next_round
        if not self.round or not self.round.over or self.changes:
            return None
        if custom.chooser == "dealer":
            return self.next_setup().dealer
        winners = self.round.winners
        return winners[0] if winners and self.wins[winners[0]] % custom.wins_needed == 0 else None

    def scores(self) -> str:
        return "\n".join(
            f"{name}: rounds won {self.wins[name]}, penalties {self.penalties[name]}"
            for name in self.players
        )

    def start_round(self, setup: Setup) -> Round:
        self.earlier_wins, self.earlier_penalties = self.wins, self.penalties
        self.players, self.number, self.changes = setup.players, self.number + 1, 0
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

    def join(self, name: str, left_of: str | None = None) -> None:
        seat = len(self.players)
        if left_of:
            seat = self.players.index(player_named(left_of, self.players)) + 1
        self._seat((*self.players[:seat], name, *self.players[seat:]))

    def leave(self, name: str) -> None:
        leaver = player_named(name, self.players)
        self._seat(tuple(player for player in self.players if player != leaver))

    def add_rule(self, name: str, rule: Rule, by_custom: bool = True) -> None:
        """With `by_custom` false, the table has agreed to it whatever the tradition says."""
        if by_custom:
            self._check_custom(self.ruleset.customs.next_round.may_add, "add")
        self.ruleset = loader.defining(self.ruleset, name, rule)
        self.added.append(name)
        self.changes += by_custom

    def drop_rule(self, name: str, by_custom: bool = True) -> None:
        self.ruleset.rule(name)  # raises if there is no such rule
        if by_custom:
            may_drop = self.ruleset.customs.next_round.may_drop
            allowed = may_drop == "any" or (may_drop == "added" and name in self.added)
            self._check_custom(allowed, "drop")
        self.ruleset = loader.without_rule(self.ruleset, name)
        self.changes += by_custom

    def _check_custom(self, allowed: bool, verb: str) -> None:
        if allowed and self.rule_maker:
            return
        why = "one rule is changed after a win"
        if not allowed:
            why = f"it is not the custom to {verb} rules"
        raise RefereeError(
            f"In {self.ruleset.customs.name}, {why}. If the table agrees: {verb} anyway rule …"
        )

    def _seat(self, players: tuple[str, ...]) -> None:
        check_names(players)
        self.players = players
