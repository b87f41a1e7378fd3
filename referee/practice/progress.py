"""What each player has mastered, worked out from the transcripts of practice and real play."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, tee
from pathlib import Path

from referee.domain.words import fold
from referee.errors import RefereeError
from referee.game.lineup import Lineup
from referee.rules.learnable import learnable
from referee.rules.ruleset import Ruleset, identity
from referee.rules.schema import Rule
from referee.transcript.archive import Archive
from referee.transcript.attempts import Attempt, Tally
from referee.transcript.summary import Summary, read_summary, read_tallies

BY_LUCK = 1 / 500  # a run of right choices that is less likely than this shows mastery
FORGIVEN = 1  # slips after such a run. Everybody has one
USUAL_SLIPS, RECALLED = 3, 30  # slips that it takes to learn a rule, in the choices before a run
CURVE_LENGTH = 40  # rounds


class Progress:
    """Each question is answered from the latest session back, and reads no more than it needs."""

    def __init__(self, player: str, sessions: dict[Path, Summary]) -> None:
        """`sessions` are those in which they played, the oldest first."""
        self.player = player
        self.today: list[Tally] = []  # the rounds of a practice that is still going on
        self._sessions = sessions
        self._tallies: dict[Path, list[Tally]] = {}
        if latest := next(reversed(sessions.values()), None):
            self.player = latest.people[fold(player)]

    def last_lineup(self) -> Lineup | None:
        """What they last played, or were being taught. None if they have never played."""
        if not self._sessions:
            return None
        evening = Archive(next(reversed(self._sessions)), moves=False).evening
        if evening.syllabus:
            return Lineup(evening.syllabus, evening.lineup.players)
        lineups = (log.lineup for log in reversed(evening.rounds))
        return next((one for one in lineups if self.player in one.players), evening.lineup)

    @property
    def curve(self) -> list[float]:
        """For each of the latest rounds, the share of chances kept. The oldest comes first."""
        shares = (tally.share_kept for tally in self._latest_first(self._sessions))
        return list(islice((one for one in shares if one is not None), CURVE_LENGTH))[::-1]

    def record(self, rule: Rule) -> list[Attempt]:
        """The oldest comes first."""
        return list(self._attempts_latest_first(rule))[::-1]

    def has_mastered(self, rule: Rule) -> bool:
        return shows_mastery(self._attempts_latest_first(rule))

    def headline(self, ruleset: Ruleset) -> str:
        """A player is shown it, so the ruleset must hold no rule that is secret from them."""
        names = learnable(ruleset)
        mastered = sum(self.has_mastered(ruleset.rules[name]) for name in names)
        return f"{mastered} of {len(names)} {'rule' if len(names) == 1 else 'rules'} mastered"

    def lessons(self, rule: Rule) -> Iterator[list[Attempt]]:
        """The attempts in each round for which the curriculum chose the rule, the latest first."""
        return self._rounds_with(rule, only_lessons=True)

    def _attempts_latest_first(self, rule: Rule) -> Iterator[Attempt]:
        return (one for attempts in self._rounds_with(rule) for one in reversed(attempts))

    def _rounds_with(self, rule: Rule, only_lessons: bool = False) -> Iterator[list[Attempt]]:
        key = identity(rule)
        folders = [
            folder
            for folder, summary in self._sessions.items()
            if key in summary.rules and (summary.is_a_lesson or not only_lessons)
        ]
        tallies = self._latest_first(folders)
        return (tally.attempts.get(key, []) for tally in tallies if key in tally.in_force)

    def _latest_first(self, folders: Iterable[Path]) -> Iterator[Tally]:
        """A round that was dealt and left is passed over."""
        yield from (tally for tally in reversed(self.today) if tally.has_moved)
        for folder in reversed(list(folders)):
            if folder not in self._tallies:
                self._tallies[folder] = self._read_tallies(folder)
            yield from (tally for tally in reversed(self._tallies[folder]) if tally.has_moved)

    def _read_tallies(self, folder: Path) -> list[Tally]:
        try:
            return read_tallies(folder).get(fold(self.player), [])
        except RefereeError:
            return []


def shows_mastery(latest_first: Iterator[Attempt]) -> bool:
    """Each slip starts a new run, so after many of them a lucky run is to be expected."""
    for _ in range(1 + FORGIVEN):
        luck = 1.0
        while attempt := next(latest_first, None):
            luck *= attempt
            if luck * RECALLED / USUAL_SLIPS <= BY_LUCK:
                return True  # whatever came before, which need not be read
        if luck <= BY_LUCK:
            latest_first, earlier = tee(latest_first)
            slips = 1 + [*islice(earlier, RECALLED - 1)].count(None)
            if luck * max(1, slips / USUAL_SLIPS) <= BY_LUCK:
                return True
    return False


def read_progress(player: str, folders: Iterable[Path]) -> Progress:
    """A player's progress over these sessions. Those that cannot be read are skipped."""
    sessions = {}
    for folder in folders:
        with suppress(RefereeError):
            if fold(player) in (summary := read_summary(folder)).people:
                sessions[folder] = summary
    return Progress(player, sessions)
