"""Appends to a session's journal, so that no crash loses anything that was announced."""

import itertools
import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from referee.domain.events import Event
from referee.domain.observations import Observation
from referee.domain.rulings import Ruling
from referee.errors import RefereeError
from referee.game.announcements import Announcement
from referee.game.session import Entry, Note, Session
from referee.storage import files
from referee.transcript.records import CRASHED, FORMAT, Record, to_record

JOURNAL = "journal.jsonl"
MOST_UNWRITTEN = 20_000_000  # bytes held for when a full disk has room again
EVIDENCE_NAME = r"evidence/[0-9]+-[0-9]+(\.jpg|-pile\.jpg|\.wav)"
_OWN_FILES = re.compile(
    rf"{EVIDENCE_NAME}|recording(-\d+\.\d)?\.(mp4|toml|picture\.mkv|sound\.pcm)"
    r"|learned-table(\.previous)?\.toml|(summary|tallies)\.cache|journal\.jsonl"
)


def sessions_folder() -> Path:
    return files.home() / "sessions"


def list_sessions() -> list[Path]:
    """The folders of the saved sessions, the oldest first. An empty journal is not one."""
    journals = (file for file in sessions_folder().glob(f"*/{JOURNAL}") if file.stat().st_size)
    return [file.parent for file in sorted(journals, key=lambda file: file.stat().st_mtime)]


def new_folder(named: Path | None) -> Path:
    stamp = datetime.now().strftime("%Y-%m-%d-%H%M%S")
    for attempt in itertools.count(1):
        folder = named or sessions_folder() / (stamp if attempt == 1 else f"{stamp}-{attempt}")
        try:
            folder.mkdir(parents=True, exist_ok=bool(named))
            break
        except OSError as error:
            if named or not folder.is_dir():
                raise RefereeError(
                    f"Cannot make the folder {folder}: {error.strerror}. Make room, or allow it.",
                    "Or choose another with --out.",
                ) from None
    return folder


def delete_session(folder: Path) -> None:
    """Whatever else the user keeps in the folder stays."""
    lock = FileLock(folder / ".lock")
    try:
        with lock.acquire(timeout=0):
            for file in [*folder.glob("evidence/*"), *folder.iterdir()]:
                if _OWN_FILES.fullmatch(file.relative_to(folder).as_posix()):
                    files.when_released(file.unlink)
        files.when_released(Path(lock.lock_file).unlink, missing_ok=True)
    except Timeout:
        raise RefereeError(f"Another referee is using {folder}. Stop it first.") from None
    except OSError as error:
        raise RefereeError(
            f"Cannot delete {folder}: {error.strerror}. Delete it yourself."
        ) from None
    for emptied in (folder / "evidence", folder):
        with suppress(OSError):
            emptied.rmdir()


@dataclass(frozen=True)
class Failure:
    cause: str
    since: float


class Journal:
    def __init__(self, folder: Path, session: Session) -> None:
        self.folder, self._session = folder, session
        self.failure: Failure | None = None  # for as long as it cannot be written
        self._lock = FileLock(folder / ".lock")
        self._unwritten = bytearray()
        try:
            self._lock.acquire(timeout=0)
            self._file = (folder / JOURNAL).open("a+b", buffering=0)
        except Timeout:
            raise RefereeError(f"Another referee is using {folder}. Stop it first.") from None
        except OSError as error:
            raise RefereeError(
                f"Cannot write in {folder}: {error.strerror}. Make room, or allow it.",
                "Or choose another with --out.",
            ) from None
        if self._file.tell():
            self._file.seek(-1, os.SEEK_END)
            if self._file.read(1) != b"\n":
                self._unwritten += b"\n"  # a torn last line stays as it is, on a line of its own
                self._append(to_record(Note(session.now, CRASHED, {})), sync=False)

    @property
    def unwritten(self) -> bytes:
        return bytes(self._unwritten)

    def begin(self, **details: Any) -> None:
        started = datetime.now().astimezone().isoformat(timespec="seconds")
        self.write({"type": "session", "at": 0, "format": FORMAT, "started": started, **details})

    def __call__(self, entry: Entry) -> None:
        backlog_is_full = self.failure and len(self._unwritten) > MOST_UNWRITTEN
        if backlog_is_full and isinstance(entry, Observation):
            return  # a replay does not need observations, so they are dropped first
        record = to_record(entry)
        if isinstance(entry, Event | Ruling | Announcement):
            record["round"] = self._session.evening.number  # in case the round's own line is lost
        self.write(record, sync=isinstance(entry, Announcement))

    def write(self, record: Record, sync: bool = False) -> None:
        was_failing = self.failure
        self._append(record, sync)
        if self.failure and not was_failing:
            self._session.notify(
                f"Cannot write the transcript: {self.failure.cause}. The game goes on, and I will "
                "catch up as soon as you free some space."
            )

    def close(self) -> None:
        """If `failure` is set afterwards, the file is not whole."""
        if self._file.closed:
            return
        self._append(to_record(Note(self._session.now, "closed", {})), sync=True)
        with suppress(OSError):  # it would repeat the error of the write
            self._file.close()
        self._lock.release()

    def _append(self, record: Record, sync: bool) -> None:
        self._unwritten += json.dumps(record, ensure_ascii=False).encode(errors="replace") + b"\n"
        try:
            while self._unwritten:
                del self._unwritten[: self._file.write(self._unwritten[:65536])]
            if sync:
                os.fsync(self._file.fileno())
            self.failure = None
        except OSError as error:
            self.failure = self.failure or Failure(str(error.strerror), record["at"])
