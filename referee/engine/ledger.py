"""The record of a round's rulings, and the ids that stay the same when it is replayed."""

from collections import Counter
from collections.abc import Set
from copy import copy
from dataclasses import dataclass, field, replace

from referee.domain.events import NOBODY, RULINGS, UNCALLED
from referee.domain.rulings import Eliminated, Penalty, Ruling
from referee.engine.accusation import Accusation
from referee.rules.call_wordings import UNDONE, UNSAID

MOST_PENALTIES = 2000  # in one round: no ruleset can keep the engine busy for ever
NO_REASON_GIVEN = "a foul that the table saw"

Given = tuple[str, int]  # "penalty" or "suspicion", and its id


@dataclass
class Ledger:
    standing: dict[int, Penalty] = field(default_factory=dict)
    suspicions: dict[int, Penalty] = field(default_factory=dict)
    # Suspicions that became penalties. They are the table's rulings, and outlast any correction.
    confirmed: dict[int, Penalty] = field(default_factory=dict)
    suspended: set[str] = field(default_factory=set)
    accusations: tuple[Accusation, ...] = ()
    # The suspicions that lack nothing but a player's call, each with the plays made before it.
    uncalled: dict[int, int] = field(default_factory=dict)
    callable: tuple[int, ...] = ()  # those of them from which play has not moved on
    warm_up: bool = False
    new_rulings: list[Ruling] = field(default_factory=list)  # not yet returned to the caller
    # What would have been ruled, were rulings not suspended.
    findings: list[Penalty | Eliminated] = field(default_factory=list)
    allowed: Set[Given] | None = None  # while a round is replayed, only these may be given again
    charged: set[int] = field(default_factory=set)  # every penalty given, even if withdrawn since
    _ids: dict[tuple[float, str, str, int], int] = field(default_factory=dict)
    _repeats: Counter[tuple[float, str, str]] = field(default_factory=Counter)

    @property
    def full(self) -> bool:
        return len(self._ids) >= MOST_PENALTIES

    @property
    def defers(self) -> bool:
        """Whether fouls go to `findings` for the interpreter to rule on."""
        return RULINGS in self.suspended

    @property
    def players_call(self) -> bool:
        return UNCALLED in self.suspended

    @property
    def suspected(self) -> dict[int, Penalty]:
        return self.confirmed | self.suspicions

    def id_for(self, at: float, player: str, rule: str) -> int:
        self._repeats[at, player, rule] += 1
        key = (at, player, rule, self._repeats[at, player, rule])
        return self._ids.setdefault(key, max(self._ids.values(), default=0) + 1)

    def reserve(self, penalty: Penalty) -> None:
        """Keeps the id that it came with from being given to another."""
        self._ids[penalty.at, penalty.player, penalty.rule, -penalty.id] = penalty.id

    def holds_back(self, penalty: Penalty) -> bool:
        """Whether a suspension makes this penalty only a suspicion."""
        kinds = {penalty.offence, "all", NOBODY if penalty.player == NOBODY else "all"}
        return penalty.offence != "called" and bool(self.suspended & kinds)

    def card_went_back(self, foul: Penalty) -> bool:
        """Whether its card was refused for a foul that was called, this one or another."""
        refused = (one for one in self.standing.values() if one.refused)
        return foul.refused and any(one.since == foul.since for one in refused)

    def calls_of(self, penalty: Penalty) -> list[Accusation]:
        """The players' calls that this penalty would answer, the earliest first."""
        quoted = [one for one in self.accusations if one.in_quotes == penalty.reason][-1:]
        still_open = (one for one in self.accusations if one.is_open(penalty.at))
        named = [one for one in still_open if one.names(penalty) and one not in quoted]
        return sorted(named + quoted, key=lambda one: one.at)

    def credit(self, penalty: Penalty) -> Penalty:
        """Answers every call of it, and returns it with the first caller."""
        self.callable = tuple(number for number in self.callable if number != penalty.id)
        for one in (made := self.calls_of(penalty)):
            self.replace_accusation(one, replace(one, rulings=(*one.rulings, penalty.id)))
        first = made[0] if made else None
        if self.players_call and _reason_tells_more(penalty, first):
            penalty = replace(penalty, reason=first.in_quotes if first else NO_REASON_GIVEN)
        if not first:
            return penalty
        player = first.spoken.accused if penalty.player == NOBODY else penalty.player
        return replace(penalty, player=player, caller=first.caller)

    def replace_accusation(self, old: Accusation, new: Accusation) -> None:
        self.accusations = tuple(new if one is old else one for one in self.accusations)

    @property
    def given(self) -> frozenset[Given]:
        penalties = (("penalty", number) for number in self.charged)
        return frozenset([*penalties, *(("suspicion", number) for number in self.suspected)])

    def may_give(self, kind: str, penalty: Penalty) -> bool:
        return self.allowed is None or (kind, penalty.id) in self.allowed

    def begin_a_replay(self, latest: "Ledger", allowed: Set[Given]) -> None:
        self._ids, self.allowed = latest._ids, allowed  # noqa: SLF001
        self.confirmed = {n: one for n, one in latest.suspected.items() if n in latest.charged}

    def fork(self) -> "Ledger":
        return Ledger(**{name: copy(value) for name, value in vars(self).items()})


def _reason_tells_more(penalty: Penalty, call: Accusation | None) -> bool:
    """Whether the referee's words would give away a phrase or an action that no caller named."""
    is_quoted = call is not None and penalty.rule in call.spoken.rules
    return penalty.offence in (UNSAID, UNDONE) and not is_quoted
