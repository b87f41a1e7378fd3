"""Reads a journal back into the evening that it records."""

import re
from contextlib import suppress
from pathlib import Path

from referee.domain.events import Event
from referee.domain.observations import Spoke
from referee.domain.rulings import Ruling
from referee.errors import RefereeError
from referee.game.evening import Evening
from referee.game.lineup import Lineup
from referee.game.records import (
    DamageReported,
    Entry,
    LineupChanged,
    Modes,
    Overruled,
    Record,
    RoundBegan,
    RoundCancelled,
)
from referee.game.round_log import RoundLog
from referee.transcript.announced import Announced
from referee.transcript.folders import JOURNAL
from referee.transcript.lines import UNREADABLE, JournalLine, Lines, as_entry, read_lines


class NoRoundError(RefereeError):
    """The journal is empty, or too damaged to be of any use."""


class Archive:
    def __init__(self, folder: Path, moves: bool = True) -> None:
        """Without `moves` it is quick, and each round has only its players, rules and start."""
        self.folder, self.lines = folder, read_journal(folder)
        self._first = _first_round(folder, self.lines)
        self.evening = Evening(Lineup(self._first.ruleset, self._first.setup.players))
        # These two are about the round in play, and what the table has not yet been told.
        self.settings_are_lost = False  # a change of rules, players or modes is on a lost line
        self._doubted: set[RoundLog] = set()
        self.settings = 0  # the `seq` of this round's latest such change
        self.lines_read = 0
        self._announced: dict[RoundLog, Announced] = {}
        self._moves, self._ended = moves, 0.0
        for line in self.lines.sound:
            self._read(line)
        if self.lines.ends_in_a_gap:
            self._note_a_loss()
        self._advance(self._ended, is_the_end=True)
        self.evening.seq = self.lines.seq

    @property
    def rounds(self) -> list[RoundLog]:
        return self.evening.rounds

    @property
    def is_in_doubt(self) -> bool:
        """The latest round may not stand as the table left it."""
        return self.evening.log in self._doubted

    @property
    def damage(self) -> str:
        """A warning that names the damaged lines and rounds. Empty if there are none."""
        lines = _listed("line", sorted(set(self.lines.damaged)))
        rounds = _listed("Round", [log.number for log in self.rounds if log.is_damaged])
        if not (lines or rounds):
            return ""
        where = f"{self.folder / JOURNAL} is damaged{lines and f' at {lines}'}."
        if not rounds:
            return f"{where} Everything else was read."
        return f"{where} {rounds} may lack moves, and only the announced penalties stand."

    def round(self, number: int | None) -> RoundLog:
        """The round with this number, or the last one if it is None."""
        for log in reversed(self.rounds):
            if number in (log.number, None):
                return log
        raise RefereeError(f"There is no round {number}. Choose 1 to {self.rounds[-1].number}.")

    def _read(self, line: JournalLine) -> None:
        evening, data = self.evening, line.data
        if line.follows_a_gap:
            self._note_a_loss()
        self.settings_are_lost |= data.get("settings", 0) > self.settings
        try:
            if data["type"] != "round":
                self._turn_to_round(line)
            if entry := self._entry_in(line):
                self._add(Record(line.seq, entry, evening.number, data.get("decision", 0)))
        except (*UNREADABLE, RefereeError):
            self.lines.damaged.append(line.number)
            self._note_a_loss()
        self._ended = max(self._ended, data["at"])
        self.lines_read += data["type"] != "crashed"

    def _note_a_loss(self) -> None:
        for log in self.rounds[-1:]:
            log.is_damaged = True
            self._doubted.add(log)

    def _entry_in(self, line: JournalLine) -> Entry | None:
        data, rounds = line.data, self.evening.rounds
        if data["type"] == "observation" and not self._needs_observation(data.get("what")):
            return None
        if data["type"] == "event" and not self._moves and rounds and rounds[-1].is_under_way:
            return None
        return as_entry(data, rounds[-1].game.setup.players if rounds else ())

    def _needs_observation(self, what: str | None) -> bool:
        """Most are only evidence, and would be slow to read."""
        has_a_secret = any(log.secret_rules for log in self.rounds[-1:])
        return self._moves and (what == "heard" or (what == "landed" and has_a_secret))

    def _add(self, record: Record) -> None:
        evening, entry = self.evening, record.entry
        if evening.rounds:
            if isinstance(entry, Event | RoundBegan | DamageReported):
                self._advance(entry.at, is_the_end=not isinstance(entry, Event))
            if isinstance(entry, Ruling) and entry.at > evening.round.now:
                self._ended = max(self._ended, round(entry.at + 1e-6, 6))  # a deadline had passed
            self._announced[evening.log].read(entry)
            if isinstance(entry, Overruled) and (log := evening.earlier(entry.of_round)):
                self._announced[log].read(entry)
        found = evening.add(record)
        match entry:
            case RoundBegan():
                self._announced[evening.log], self.settings = Announced(evening.log), 0
                self.settings_are_lost &= not record.seq  # it says them all, unless it stands in
            case Modes() | LineupChanged():
                self.settings = record.seq
            case DamageReported(lines_read=self.lines_read):
                self.settings_are_lost = False
                self._doubted.discard(evening.log)
        if found:
            self._announced[evening.log].found(found)

    def _advance(self, moment: float, is_the_end: bool) -> None:
        if self._moves and self._announced[self.evening.log].advance(moment, is_the_end):
            self._doubted.add(self.evening.log)

    def _turn_to_round(self, line: JournalLine) -> None:
        """Each line names its round, so one is kept apart even if its own line is lost."""
        evening = self.evening
        lacks_a_round = not evening.rounds and line.data["type"] == "event"
        number = line.data.get("round", 1 if lacks_a_round else evening.number)  # format 1 has none
        if number == evening.number + 1 or (line.follows_a_gap and number > evening.number):
            self._stand_in(number, line)
        elif line.follows_a_gap and number < evening.number and not evening.log.is_played:
            self._add(Record(0, RoundCancelled(line.data["at"])))
            self._note_a_loss()

    def _stand_in(self, number: int, line: JournalLine) -> None:
        evening, lineup = self.evening, self.evening.lineup
        setup = evening.next_setup() if evening.rounds else self._first.setup
        hidden = self._first.hidden | evening.hidden_in(lineup)
        began = RoundBegan(line.data["at"], number, setup, lineup.ruleset, hidden, lineup.added)
        self._add(Record(0, began, number))
        self._note_a_loss()


def read_journal(folder: Path) -> Lines:
    try:
        return read_lines((folder / JOURNAL).read_bytes())
    except OSError as error:
        raise unreadable(folder, error) from None
    except RefereeError as error:
        raise RefereeError(f"Cannot read {folder}. {error}") from None


def unreadable(folder: Path, error: OSError) -> RefereeError:
    return RefereeError(f"Cannot read {folder / JOURNAL}: {error.strerror}. Check the path.")


def own_voice_in(video: Path) -> list[Spoke]:
    """When the referee itself speaks in a session's recording. Empty for any other video."""
    name = re.fullmatch(r"recording(?:-([0-9.]+))?", video.stem)
    if not name or not (video.parent / JOURNAL).is_file():
        return []
    start, spoken = float(name[1] or 0), list[Entry | None]()
    for line in read_journal(video.parent).sound:
        with suppress(*UNREADABLE):
            if line.data.get("what") == "spoke" and line.data["at"] >= start:
                spoken.append(as_entry(line.data))
    return [Spoke(s.at - start, s.until - start, s.text) for s in spoken if isinstance(s, Spoke)]


def _listed(noun: str, numbers: list[int]) -> str:
    plural = "s" if len(numbers) > 1 else ""
    return f"{noun}{plural} {', '.join(map(str, numbers[:5]))}" if numbers else ""


def _first_round(folder: Path, lines: Lines) -> RoundBegan:
    for line in (line for line in lines.sound if line.data["type"] == "round"):
        with suppress(*UNREADABLE, RefereeError):
            if isinstance(began := as_entry(line.data), RoundBegan):
                return began
    if any(line.data["type"] == "event" for line in lines.sound):
        raise NoRoundError(
            f"{folder / JOURNAL} is damaged: it has lost the line with its players and rules, so "
            "it cannot be replayed. A text editor shows the moves and announcements that are left."
        )
    why = "holds no round that can be read" if lines.damaged or lines.seq else "is empty"
    raise NoRoundError(f"{folder / JOURNAL} {why}, so nothing is left of that session.")
