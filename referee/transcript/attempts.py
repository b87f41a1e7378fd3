"""Each chance that a player had to obey a rule in a stored round, and whether they slipped."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from referee.domain import events
from referee.engine.round import Round
from referee.rules.ruleset import ActiveClause
from referee.transcript.archive import PastRound

_TURN_SLIPS = ("out-of-turn", "too-slow")


@dataclass(frozen=True)
class Attempt:
    rule: str  # its identity, not its name
    slipped: bool


@dataclass
class Tally:
    """One player's attempts over some rounds."""

    slips: dict[str, list[bool]] = field(default_factory=dict)  # by rule identity, oldest first
    curve: list[float] = field(default_factory=list)  # for each round, the share of chances kept

    def add_round(self, attempts: list[Attempt]) -> None:
        for attempt in attempts:
            self.slips.setdefault(attempt.rule, []).append(attempt.slipped)
        if attempts:
            self.curve.append(1 - sum(attempt.slipped for attempt in attempts) / len(attempts))


def affects_turn_order(clause: ActiveClause) -> bool:
    """Whether the clause changes who moves next, or what they may play."""
    return clause.changes_the_turn or clause.does.wild


def is_a_standing_rule(clause: ActiveClause) -> bool:
    """Whether the clause is a ban or refuses cards, so that every play is a chance to obey it."""
    does = clause.does
    return bool((does.on == "play" and does.refuse) or does.forbid or does.forbid_all_but)


def attempts_in(past: PastRound) -> dict[str, list[Attempt]]:
    """Every player's attempts, oldest first, from one replay of the round."""
    replay = _Replay(past)
    return {player: list(replay.attempts_of(player)) for player in past.setup.players}


class _Replay:
    def __init__(self, past: PastRound) -> None:
        ruleset = past.ruleset
        self._game = game = Round(ruleset, past.setup)
        self._identities = past.identities
        self._turning = {clause.rule for clause in ruleset.clauses if affects_turn_order(clause)}
        self._bans = {clause.rule for clause in ruleset.on("speech") if is_a_standing_rule(clause)}
        self._plays: list[tuple[events.Play, set[str]]] = []  # each with the rules that it fired
        fired = Counter[str]()
        for event in past.steps(game):
            if isinstance(event, events.Play) and not game.refused:
                self._plays.append((event, set(game.times_fired - fired)))
                fired = game.times_fired

    def attempts_of(self, player: str) -> Iterator[Attempt]:
        chances = self._chances(player)
        slips = self._slips(player, chances)
        for place, (_, rule) in enumerate(chances):
            yield Attempt(self._identities[rule], place in slips)

    def _chances(self, player: str) -> list[tuple[float, str]]:
        """When each rule bore on the player."""
        chances = [(one.at, one.rule) for one in self._game.opportunities if one.player == player]
        for play, fired in self._plays:
            chances += [(play.at, rule) for rule in self._turning & fired]
            chances += [(play.at, rule) for rule in self._bans if play.player == player]
        return sorted(chances)

    def _slips(self, player: str, chances: list[tuple[float, str]]) -> set[int]:
        """The places among the chances of those that the player was penalised for missing."""
        slips: set[int] = set()
        for penalty in (penalty for penalty in self._game.penalties if penalty.player == player):
            earlier = [(n, at, rule) for n, (at, rule) in enumerate(chances) if at <= penalty.at]
            slips.update([n for n, _, rule in earlier if rule == penalty.rule][-1:])
            if penalty.offence in _TURN_SLIPS or penalty.refused:
                # A wrong move shows that the latest card's effect was not understood.
                times = (play.at for play, _ in self._plays if play.at < penalty.at)
                latest = max(times, default=None)
                slips.update(n for n, at, rule in earlier if at == latest and rule in self._turning)
        return slips
