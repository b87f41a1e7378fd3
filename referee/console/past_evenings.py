"""Evenings that are over: their list, scores, transcripts and groups."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from referee.errors import RefereeError
from referee.game.evening import Evening, totals
from referee.game.group import Group
from referee.game.group_files import group_files, load_group
from referee.rules.added import Credit
from referee.transcript.archive import Archive
from referee.transcript.exports import Format, export
from referee.transcript.folders import list_evenings
from referee.transcript.group_keeper import caught_up, current_group
from referee.transcript.resuming import group_name
from referee.transcript.stored_session import StoredSession
from referee.transcript.summary import read_summary

Data = dict[str, Any]


@dataclass(frozen=True)
class Result:
    folder: Path
    view: Data


def result_of(stored_session: StoredSession) -> Result:
    group = stored_session.keeper.group if stored_session.keeper else None
    warning = " ".join(stored_session.mishaps)
    return _result(stored_session.folder, stored_session.session.evening, group, warning)


def read_result(folder: Path) -> Result:
    archive, group = Archive(folder), None
    with suppress(RefereeError):  # the home screen reports a group that cannot be read
        if name := group_name(archive):
            group = caught_up(load_group(name), archive)
    return _result(folder, archive.evening, group, archive.damage)


def _result(folder: Path, evening: Evening, group: Group | None, warning: str) -> Result:
    view = _listed(folder) | {"scores": scores(evening), "group": group and _group_view(group)}
    return Result(folder, view | {"warning": warning})


def scores(evening: Evening) -> list[Data]:
    return [asdict(row) for row in totals(evening.rounds)]


def transcript(folder: Path, kind: Format, number: int | None, reveal: bool) -> str:
    return kind.for_a_file(export(Archive(folder), kind, number, reveal))


def evenings(most: int | None = None) -> list[Data]:
    return [_listed(folder) for folder in list_evenings()[:most]]


def _listed(folder: Path) -> Data:
    try:
        summary = read_summary(folder)
    except RefereeError as error:
        return {"name": folder.name, "problem": error.message}
    return {
        "name": folder.name,
        "group_name": summary.group,
        "started": summary.started,
        "rounds": summary.rounds,
        "last_round": summary.last_round,
        "players": summary.players,
        "interrupted": not summary.is_closed,
    }


def groups() -> Data:
    """The group that played last comes first."""
    found, problems = [], []
    for file in sorted(group_files(), key=lambda file: -file.stat().st_mtime):
        try:
            found.append(_group_view(current_group(file.stem)))
        except RefereeError as error:
            problems.append(error.message)
    return {"groups": found, "problems": problems}


def by_author(credits: dict[str, Credit]) -> list[Data]:
    """It gives no rule away, and not even its id."""
    shown = {"number", "author", "date"}
    return [credit.model_dump(mode="json", include=shown) for credit in credits.values()]


def _group_view(group: Group) -> Data:
    return {
        "name": group.name,
        "players": group.players,
        "players_call": group.players_call,
        "ruleset": group.customs.name,
        "hand": group.customs.hand,
        "evenings": len(group.played),
        "league": [asdict(row) for row in group.league()],
        "added": by_author(group.added),
    }
