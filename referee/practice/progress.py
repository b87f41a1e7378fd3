"""What each player has mastered, worked out from the transcripts of practice and real play."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from referee.domain import events
from referee.domain.words import fold
from referee.engine.round import Round
from referee.errors import RefereeError
from referee.rules.ruleset import ActiveClause, Ruleset
from referee.transcript.archive import PastRound, read_archive

MASTERED_AFTER = 4  # chances in a row with no slip
_TURN_SLIPS = ("out-of-turn", "too-slow")


@dataclass(frozen=True)
class Attempt:
    rule: str
    slipped: bool


def affects_turn_order(clause: ActiveClause) -> bool:
    """Whether the clause changes who moves next, or what they may play."""
    does = clause.does
    return bool(does.skip or does.reverse or does.again or does.draw or does.wild)


def sets_a_duty(clause: ActiveClause) -> bool:
    does = clause.does
    return bool(does.say or does.knock or does.slap or does.must_call)


def is_a_standing_rule(clause: ActiveClause) -> bool:
    """Whether the clause is a ban or refuses cards, so that every play is a chance to obey it."""
    does = clause.does
    return bool((does.on == "play" and does.refuse) or does.forbid or does.forbid_all_but)


def learnable(ruleset: Ruleset) -> list[str]:
    """The rules that a player can be seen to keep or break."""
    kinds = (affects_turn_order, sets_a_duty, is_a_standing_rule)
    names = (clause.rule for clause in ruleset.clauses if any(kind(clause) for kind in kinds))
    return list(dict.fromkeys(names))


def identity(ruleset: Ruleset, name: str) -> str:
    """A hash of what the rule does. Names will not serve: each evening has its own secret-1."""
    data = {key: value for key, value in ruleset.rules[name].as_data().items() if key != "about"}
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def attempts_in(past: PastRound, player: str) -> Iterator[Attempt]:
    """Each chance that the player had to obey a rule in this round, and whether they slipped."""
    game = Round(past.ruleset, past.setup)
    turning = {clause.rule for clause in past.ruleset.clauses if affects_turn_order(clause)}
    bans = {clause.rule for clause in past.ruleset.on("speech") if is_a_standing_rule(clause)}
    chances: list[tuple[float, str]] = []
    play_times, fired = [], Counter[str]()
    for event in past.steps(game):
        if isinstance(event, events.Play) and not game.refused:
            new, fired = game.times_fired - fired, game.times_fired.copy()
            chances += [(event.at, rule) for rule in sorted(turning & set(new))]
            chances += [(event.at, rule) for rule in sorted(bans) if event.player == player]
            play_times.append(event.at)
    chances += [(c.at, c.rule) for c in game.opportunities if c.player == player]
    chances.sort()
    slips = set()
    for penalty in (penalty for penalty in game.penalties if penalty.player == player):
        earlier = [n for n, (at, _) in enumerate(chances) if at <= penalty.at]
        slips.update([n for n in earlier if chances[n][1] == penalty.rule][-1:])
        if penalty.offence in _TURN_SLIPS or penalty.refused:
            # A wrong move shows that the latest card's effect was not understood.
            latest = max((at for at in play_times if at < penalty.at), default=None)
            slips.update(n for n in earlier if chances[n][0] == latest and chances[n][1] in turning)
    return (Attempt(rule, n in slips) for n, (_, rule) in enumerate(chances))


@dataclass
class Progress:
    player: str
    slips: dict[str, list[bool]] = field(default_factory=lambda: defaultdict(list))  # by identity
    curve: list[float] = field(default_factory=list)  # for each round, the share of chances kept
    syllabus: Ruleset | None = None  # what they last played, or were being taught

    def add_round(self, past: PastRound) -> None:
        same_name = (name for name in past.setup.players if fold(name) == fold(self.player))
        player = next(same_name, None)
        if player and (attempts := list(attempts_in(past, player))):
            keys = {name: identity(past.ruleset, name) for name in past.ruleset.rules}
            for attempt in attempts:
                self.slips[keys[attempt.rule]].append(attempt.slipped)
            self.curve.append(1 - sum(attempt.slipped for attempt in attempts) / len(attempts))
        if player:
            self.player, self.syllabus = player, past.ruleset

    def record(self, ruleset: Ruleset, name: str) -> list[bool]:
        return self.slips.get(identity(ruleset, name), [])

    def has_mastered(self, ruleset: Ruleset, name: str) -> bool:
        latest = self.record(ruleset, name)[-MASTERED_AFTER:]
        return len(latest) == MASTERED_AFTER and not any(latest)

    def headline(self, ruleset: Ruleset) -> str:
        names = learnable(ruleset)
        mastered = sum(self.has_mastered(ruleset, name) for name in names)
        return f"{mastered} of {len(names)} rules mastered"


def read_progress(player: str, folders: Iterable[Path]) -> Progress:
    """Adds up a player's rounds in these sessions. Those that cannot be read are skipped."""
    progress = Progress(player)
    for folder in folders:
        try:
            archive = read_archive(folder)
        except RefereeError:
            continue
        seated = {name for past in archive.rounds for name in past.setup.players}
        people = archive.learners if archive.syllabus else seated  # in practice, the rest are bots
        if fold(player) in map(fold, people):
            for past in archive.rounds:
                progress.add_round(past)
            progress.syllabus = archive.syllabus or progress.syllabus
    return progress
