"""Saves a session elsewhere when its own disk is still full at the end."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from referee.errors import RefereeError
from referee.storage import files
from referee.transcript.journal import JOURNAL, Journal, new_folder


def rescue(journal: Journal) -> Path | None:
    """The folder of a whole copy, among the sessions or else among the temporary files."""
    for make_folder in (_listed_folder, _temporary_folder):
        with suppress(OSError, RefereeError):
            folder = make_folder()
            try:
                content = (journal.folder / JOURNAL).read_bytes() + journal.unwritten
                files.write_atomically(folder / JOURNAL, content)
            except (OSError, RefereeError):
                folder.rmdir()
                raise
            with suppress(OSError):  # there may be none, or no room for it
                shutil.copytree(journal.folder / "evidence", folder / "evidence")
            return folder
    return None


def _listed_folder() -> Path:
    return new_folder(None)


def _temporary_folder() -> Path:
    return Path(tempfile.mkdtemp(prefix="referee-"))
