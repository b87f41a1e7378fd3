"""What listing and progress need of a session, cached in two files beside its journal.

The summary is read without the moves. The tallies need a replay, so they are asked for only where
the summary shows that they matter. Neither holds a rule, only hashes of them.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter

from referee.domain.words import fold
from referee.errors import RefereeError
from referee.game.evening import Evening
from referee.game.round_log import RoundLog
from referee.transcript.archive import Archive, unreadable
from referee.transcript.attempts import Tally, tallies_of
from referee.transcript.folders import JOURNAL, WATCHED, list_evenings, sessions_folder

# Raise it with any change to what the caches hold. tests/transcript/test_summary.py has a reminder.
VERSION = 5

Value = TypeVar("Value")


@dataclass(frozen=True)
class Summary:
    source: str
    group: str
    evening: str  # its id in that group
    started: str
    rounds: int  # that were played
    last_round: int
    is_closed: bool  # or else it was interrupted, or is still going on
    seq: int  # of the last record
    players: tuple[str, ...]  # of the last round
    people: dict[str, str]  # as last spelt, by folded name. No bot, and nobody in a video
    is_a_lesson: bool  # a practice in which the curriculum chose the rules
    rules: frozenset[str]  # the identity of every rule that was ever in force


_SUMMARY, _TALLIES = TypeAdapter(Summary), TypeAdapter(dict[str, list[Tally]])


def read_summary(folder: Path) -> Summary:
    return _cached(folder / "summary.cache", _SUMMARY, _summarise)


def read_tallies(folder: Path) -> dict[str, list[Tally]]:
    """Each person's rounds, by folded name."""
    return _cached(folder / "tallies.cache", _TALLIES, _replay)


def renew_caches(folder: Path) -> None:
    """For the end of a session, so that the next command need not replay it."""
    with suppress(RefereeError):
        read_summary(folder)
        read_tallies(folder)


def latest_evening() -> Path:
    """It passes over those on which nothing was played, if there is any other."""
    if not (evenings := list_evenings()):
        raise RefereeError(
            f"There is no session to carry on in {sessions_folder()}: a practice or a video does "
            "not count. Start an evening.",
            "Or give its folder with --out.",
        )
    for folder in evenings:
        with suppress(RefereeError):
            if not read_summary(folder).rounds:
                continue
        return folder
    return evenings[0]


def _summarise(folder: Path) -> Summary:
    archive = Archive(folder, moves=False)
    evening, header, rounds = archive.evening, archive.evening.header, archive.rounds
    people = {fold(name): name for log in rounds for name in _people(evening, log)}
    return Summary(
        header.source,
        header.group or "",
        header.evening or "",
        header.began,
        sum(log.is_played for log in rounds),
        evening.number,
        evening.is_closed,
        evening.seq,
        evening.round.setup.players,
        people,
        bool(evening.syllabus and not header.all_rules),
        frozenset(rule for log in rounds for rule in log.game.ruleset.identities.values()),
    )


def _replay(folder: Path) -> dict[str, list[Tally]]:
    evening, tallies = Archive(folder).evening, dict[str, list[Tally]]()
    for log in evening.rounds:
        for name, tally in tallies_of(log, _people(evening, log)).items():
            tallies.setdefault(fold(name), []).append(tally)
    return tallies


def _people(evening: Evening, log: RoundLog) -> list[str]:
    players = () if evening.header.source in WATCHED else log.game.setup.players
    return [name for name in players if not evening.syllabus or name in evening.learners]


def _cached(file: Path, layout: TypeAdapter[Value], work_out: Callable[[Path], Value]) -> Value:
    """A cache is a checksum on one line, and then JSON.

    The checksum also covers `VERSION` and the journal's size and date, so one comparison finds a
    cache that is half written or stale.
    """
    try:
        # Taken first, so that a line written meanwhile makes the new cache stale.
        journal = file.with_name(JOURNAL).stat()
    except OSError as error:
        raise unreadable(file.parent, error) from None

    def checksum(content: bytes) -> bytes:
        made_from = f"{VERSION} {journal.st_size} {journal.st_mtime_ns} ".encode()
        return hashlib.sha256(made_from + content).hexdigest().encode()

    with suppress(OSError, ValueError):
        stored, content = file.read_bytes().split(b"\n", 1)
        if stored == checksum(content):
            return layout.validate_json(content)
    value = work_out(file.parent)
    with suppress(OSError, ValueError):  # a read-only folder or a full disk only costs time
        content = layout.dump_json(value)
        file.unlink(missing_ok=True)  # a session may come from anyone, so a link is not followed
        file.touch(0o600, exist_ok=False)
        file.write_bytes(checksum(content) + b"\n" + content)
    return value
