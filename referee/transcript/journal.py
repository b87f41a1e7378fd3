"""Appends to a session's journal, so that no crash or full disk loses anything announced."""

import os
import shutil
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from referee.domain.observations import Observation
from referee.errors import RefereeError
from referee.game.announcements import Announcement
from referee.game.records import Closed, Decided, Record, RoundBegan, Settings, Undone
from referee.storage import files
from referee.transcript.folders import JOURNAL, new_folder
from referee.transcript.lines import as_data, signed

MOST_UNWRITTEN = 20_000_000  # bytes held for when a full disk has room again
_FLUSHED = Announcement | Decided | Undone | Settings | Closed


class Journal:
    def __init__(
        self, folder: Path, notify: Callable[[str], None], check: str = "", settings: int = 0
    ) -> None:
        """`check` and `settings` carry on from the lines which the file holds already."""
        self.folder, self._notify, self._check, self._settings = folder, notify, check, settings
        self.failure, self.whole_until = "", 0.0  # why it cannot be written, and since when
        self._unwritten = bytearray()
        try:
            self._file = (folder / JOURNAL).open("a+b", buffering=0)
        except OSError as error:
            raise files.cannot_write(folder / JOURNAL, error) from None
        if self._file.tell():
            self._file.seek(-1, os.SEEK_END)
            if self._file.read(1) != b"\n":
                self._unwritten += b"\n"  # a torn last line stays as it is, on a line of its own

    def write(self, step: Sequence[Record]) -> None:
        if not (was_failing := self.failure):
            self.whole_until = step[0].entry.at
        if len(self._unwritten) > MOST_UNWRITTEN and isinstance(step[0].entry, Observation):
            return  # a replay does not need observations, so they are dropped first
        for record in step:
            if isinstance(record.entry, RoundBegan):
                self._settings = 0
            place = {"round": record.round, "seq": record.seq, "decision": record.decision}
            place |= {"settings": self._settings, "more": record is not step[-1]}
            data = as_data(record.entry) | {name: value for name, value in place.items() if value}
            line, self._check = signed(data, self._check)
            self._unwritten += line
            if isinstance(record.entry, Settings):
                self._settings = record.seq
        try:
            while self._unwritten:
                del self._unwritten[: self._file.write(self._unwritten[:65536])]
            if any(isinstance(record.entry, _FLUSHED) for record in step):
                os.fsync(self._file.fileno())
            self.failure = ""
        except OSError as error:
            self.failure = str(error.strerror)
            if not (was_failing or isinstance(step[-1].entry, Closed)):
                self._notify(
                    f"Cannot write the transcript: {error.strerror}. The game goes on, and I will "
                    "catch up as soon as you free some space."
                )

    def close(self) -> None:
        """If `failure` is set, the file is not whole."""
        with suppress(OSError):  # it would repeat the error of the write
            self._file.close()

    def rescue(self) -> Path | None:
        """The folder of a whole copy, among the sessions or else among the temporary files."""
        for is_listed in (True, False):
            with suppress(OSError, RefereeError):
                copy = new_folder(None) if is_listed else Path(tempfile.mkdtemp(prefix="referee-"))
                try:
                    content = (self.folder / JOURNAL).read_bytes() + self._unwritten
                    files.write_atomically(copy / JOURNAL, content)
                except (OSError, RefereeError):
                    copy.rmdir()
                    raise
                with suppress(OSError):  # there may be none, or no room for it
                    shutil.copytree(self.folder / "evidence", copy / "evidence")
                return copy
        return None
