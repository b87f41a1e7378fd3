"""What each player has mastered, worked out from the transcripts of practice and real play."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from referee.domain.words import fold
from referee.errors import RefereeError
from referee.rules.ruleset import ActiveClause, Ruleset
from referee.transcript.archive import read_ruleset
from referee.transcript.attempts import Tally, affects_turn_order, is_a_standing_rule
from referee.transcript.stored_rules import identity
from referee.transcript.summary import Summary, read_summary, read_tallies

MASTERED_AFTER = 4  # chances in a row with no slip
CURVE_LENGTH = 40  # rounds


def sets_a_duty(clause: ActiveClause) -> bool:
    does = clause.does
    speaks = does.say or does.say_anything or does.must_call or does.choose
    return bool(speaks or does.knock or does.slap)


def learnable(ruleset: Ruleset) -> list[str]:
    """The rules that a player can be seen to keep or break."""
    kinds = (affects_turn_order, sets_a_duty, is_a_standing_rule)
    names = (clause.rule for clause in ruleset.clauses if any(kind(clause) for kind in kinds))
    return list(dict.fromkeys(names))


class Progress:
    """Each question is answered from the latest session back, and reads no more than it needs."""

    def __init__(self, player: str, sessions: dict[Path, Summary]) -> None:
        """`sessions` are those in which they played, the oldest first."""
        self.player = player
        self.syllabus: Ruleset | None = None  # what they last played, or were being taught
        self.today = Tally()  # the rounds of a practice that is still going on
        self._sessions = sessions
        self._tallies: dict[Path, Tally] = {}
        if latest := next(reversed(sessions), None):
            person = sessions[latest].people[fold(player)]
            self.player, self.syllabus = person.name, read_ruleset(latest, person.rules_line)

    @property
    def curve(self) -> list[float]:
        """For each of the latest rounds, the share of chances kept. The oldest comes first."""
        tallies = self._latest_first(self._sessions)
        shares = (share for tally in tallies for share in reversed(tally.curve))
        return list(islice(shares, CURVE_LENGTH))[::-1]

    def record(self, ruleset: Ruleset, name: str) -> list[bool]:
        """Whether they slipped, at every chance to keep the rule. The oldest comes first."""
        return list(self._slips_latest_first(ruleset, name))[::-1]

    def has_mastered(self, ruleset: Ruleset, name: str) -> bool:
        slips = self._slips_latest_first(ruleset, name)
        # A chance that never came counts as a slip.
        return not any(next(slips, True) for _ in range(MASTERED_AFTER))

    def headline(self, ruleset: Ruleset) -> str:
        names = learnable(ruleset)
        mastered = sum(self.has_mastered(ruleset, name) for name in names)
        return f"{mastered} of {len(names)} {'rule' if len(names) == 1 else 'rules'} mastered"

    def _slips_latest_first(self, ruleset: Ruleset, name: str) -> Iterator[bool]:
        rule = identity(ruleset.rules[name])
        in_force = [folder for folder, summary in self._sessions.items() if rule in summary.rules]
        for tally in self._latest_first(in_force):
            yield from reversed(tally.slips.get(rule, []))

    def _latest_first(self, folders: Iterable[Path]) -> Iterator[Tally]:
        yield self.today
        for folder in reversed(list(folders)):
            if folder not in self._tallies:
                self._tallies[folder] = self._read_tally(folder)
            yield self._tallies[folder]

    def _read_tally(self, folder: Path) -> Tally:
        try:
            return read_tallies(folder).get(fold(self.player), Tally())
        except RefereeError:
            return Tally()


def read_progress(player: str, folders: Iterable[Path]) -> Progress:
    """A player's progress over these sessions. Those that cannot be read are skipped."""
    sessions = {}
    for folder in folders:
        with suppress(RefereeError):
            if fold(player) in (summary := read_summary(folder)).people:
                sessions[folder] = summary
    return Progress(player, sessions)
