"""Keeps a group's file up to date with its evening. Where the file is behind, the journal wins."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from referee.domain.events import Event
from referee.domain.rulings import Ruling
from referee.engine.setup import MOST_PLAYERS
from referee.errors import RefereeError
from referee.game.evening import Evening, totals
from referee.game.group import Group, PastEvening
from referee.game.group_files import group_file, holding, load_group, save_group
from referee.game.records import LineupChanged, Modes, Record, RoundBegan
from referee.game.session import Session
from referee.rules.added import numbered
from referee.transcript import folders
from referee.transcript.archive import Archive
from referee.transcript.summary import read_summary


class GroupKeeper:
    """Use it only while `holding` the group."""

    def __init__(self, group: Group) -> None:
        self.group = group
        self._problem = ""  # for as long as the group cannot be saved

    def follow(self, session: Session, transcript: str) -> None:
        """Saves it after each step that changes its rules, its players or tonight's scores."""

        def save_if_changed(step: Sequence[Record]) -> None:
            entries, evening, problem = [one.entry for one in step], session.evening, self._problem
            is_due = any(isinstance(entry, LineupChanged | RoundBegan | Modes) for entry in entries)
            if not (is_due or problem) and any(isinstance(e, Event | Ruling) for e in entries):
                past = self.group.evening(evening.header.evening)
                is_due = not past or past != _as_past(evening, transcript, past.followed_to)
            new_problem = self.save(evening, transcript) if is_due else ""
            if new_problem and not problem:
                session.notify(f"{new_problem} The game goes on, and I will try again each round.")

        session.after_storing = save_if_changed

    def save(self, evening: Evening, transcript: str) -> str:
        """Returns why it could not, if so."""
        self.group = _with_evening(self.group, evening, transcript)
        try:
            save_group(self.group)
            self._problem = ""
        except RefereeError as error:
            self._problem = str(error)
        return self._problem


def current_group(name: str, remedy: str = "Start it with: referee group new") -> Group:
    """With whatever a crash or a full disk kept out of its file."""
    group, saved_at = load_group(name, remedy), _changed_at(group_file(name))
    evenings = [one for one in folders.list_sessions() if _journalled_at(one) > saved_at]
    latest = [past for past in group.evenings[-1:] if past.transcript]
    with suppress(RefereeError):  # its transcript may have been deleted
        evenings += [folders.find_session(Path(past.transcript)) for past in latest]
    for folder in dict.fromkeys(evenings):
        with suppress(RefereeError):
            summary = read_summary(folder)
            if not summary.group or group_file(summary.group) != group_file(name):
                continue
            past = group.evening(summary.evening)
            if not past or 0 < past.followed_to < summary.seq:
                archive = Archive(folder)
                group = caught_up(group, archive) if past or _is_unsaved(group, archive) else group
    return group


def group_to_resume(name: str, archive: Archive) -> Group:
    """One whose file is gone is made again."""
    first = archive.evening.changes[0].after
    group = current_group(name) if group_file(name).exists() else Group.of(name, first)
    return caught_up(group, archive)


def caught_up(group: Group, archive: Archive) -> Group:
    evening = archive.evening
    if _is_unsaved(group, archive):  # it may have begun with other rules than the group's
        group = group.following(group.lineup, evening.changes[0].after)
    return _with_evening(group, evening, folders.name_of(archive.folder))


def remove_rule(name: str, number: int) -> str:
    """Says whose rule it was, and not what."""
    with holding(name):
        group = current_group(name)
        credit = group.added[numbered(number, group.added)]
        save_group(group.without_rule(number))
    return f"Removed {credit.label}, from {group.name}."


def _with_evening(group: Group, evening: Evening, transcript: str) -> Group:
    """The group with this evening's scores, and those of its changes that it has not yet had."""
    past = group.evening(evening.header.evening)
    followed_to = (past.followed_to or evening.seq) if past else 0  # format 1 does not say
    changes = [one for one in evening.changes if one.record.seq > followed_to]
    for change in changes:
        if change is evening.changes[0]:  # it has the rules already, but for those just invented
            group = group.following(replace(change.after, credits={}), change.after)
        elif not getattr(change.record.entry, "only_tonight", False):
            group = group.following(change.before, change.after)
    later = group.evenings[group.evenings.index(past) + 1 :] if past else ()
    if is_latest := not any(one.rounds for one in later):
        group = group.model_copy(update={"players_call": evening.modes.quiet})
    if changes and is_latest:
        everyone = evening.everyone  # whoever went home early is expected next week
        players = everyone if len(everyone) <= MOST_PLAYERS else evening.lineup.players
        group = group.model_copy(update={"players": players})
    tonight = _as_past(evening, transcript, evening.seq)
    by_id = {one.id: one for one in (*group.evenings, tonight)}
    return group.model_copy(update={"evenings": tuple(by_id.values())})


def _as_past(evening: Evening, transcript: str, followed_to: int) -> PastEvening:
    rows = [row for row in totals(evening.rounds) if row.rounds]
    return PastEvening.model_construct(
        id=evening.header.evening,
        date=evening.header.date,
        transcript=transcript,
        followed_to=followed_to,
        rounds=sum(log.is_played for log in evening.rounds),
        players=tuple(name for name in evening.everyone if any(name == row.player for row in rows)),
        wins={row.player: row.wins for row in rows if row.wins},
        penalties={row.player: row.penalties for row in rows if row.penalties},
        catches={row.player: row.catches for row in rows if row.catches},
        bad_calls={row.player: row.bad_calls for row in rows if row.bad_calls},
    )


def _is_unsaved(group: Group, archive: Archive) -> bool:
    """Whether the evening began after the group's last save, and every save since has failed."""
    header, saved_at = archive.evening.header, _changed_at(group_file(group.name))
    if group.evening(header.evening) or not header.started:
        return False
    began = datetime.fromisoformat(header.started).timestamp()  # in whole seconds
    return saved_at < min(began + 1, _journalled_at(archive.folder))


def _journalled_at(folder: Path) -> float:
    return _changed_at(folder / folders.JOURNAL)


def _changed_at(file: Path) -> float:
    return file.stat().st_mtime if file.exists() else 0
