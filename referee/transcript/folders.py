"""Where sessions are kept: finding, making, locking and deleting their folders."""

import itertools
import json
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from datetime import datetime
from pathlib import Path

from referee.errors import RefereeError
from referee.storage import files
from referee.transcript.lines import UNREADABLE

JOURNAL = "journal.jsonl"
WATCHED = ("video", "demo")  # the sources of sessions in which nobody played here
_EVIDENCE = r"evidence/[0-9]+-[0-9]+(\.jpg|-pile\.jpg|\.wav)"
_OWN_FILES = re.compile(
    rf"{_EVIDENCE}|recording(-\d+\.\d)?\.(mp4|toml|picture\.mkv|sound\.pcm)"
    r"|learned-table(\.previous)?\.toml|(summary|tallies)\.cache|journal\.jsonl|\.(.+\.)?lock"
)


def sessions_folder() -> Path:
    return files.home() / "sessions"


def list_sessions() -> list[Path]:
    """The folders of the saved sessions, the oldest first. An empty journal is not one."""
    journals = (file for file in sessions_folder().glob(f"*/{JOURNAL}") if file.stat().st_size)
    return [file.parent for file in sorted(journals, key=lambda file: file.stat().st_mtime)]


def list_evenings() -> list[Path]:
    """The sessions played at a table, the latest first. A practice or a video is not one."""
    return [one for one in reversed(list_sessions()) if _source(one) not in ("practice", *WATCHED)]


def find_session(named: Path | None) -> Path:
    """The session that a folder, a journal file or a listed name means. By default, the latest."""
    if not named:
        places = list_sessions()[-1:]
    elif named.name == JOURNAL:
        places = [named, named.parent, sessions_folder() / named]
    else:
        places = [named, sessions_folder() / named]
    for folder in places:
        if (folder / JOURNAL).is_file():
            return folder
    remedy = "List them with referee transcript." if list_sessions() else "None is saved yet."
    raise RefereeError(f"There is no session in {named or sessions_folder()}.", remedy)


def is_listed(folder: Path) -> bool:
    return folder.absolute().parent == sessions_folder().absolute()


def name_of(folder: Path) -> str:
    """What `find_session` takes to find it."""
    return folder.name if is_listed(folder) else str(folder.absolute())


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


def holding(folder: Path) -> AbstractContextManager[None]:
    return files.locked(folder / ".lock", f"Another referee is using {folder}. Stop it first.")


def own_files(folder: Path) -> Iterator[Path]:
    """Not whatever else the user keeps in the folder."""
    for file in [*folder.glob("evidence/*"), *folder.iterdir()]:
        if _OWN_FILES.fullmatch(file.relative_to(folder).as_posix()):
            yield file


def evidence_file(folder: Path, name: str) -> Path | None:
    """A journal may come from anyone, so it can name no file but its own evidence."""
    return folder / name if re.fullmatch(_EVIDENCE, name) and (folder / name).is_file() else None


def delete_session(folder: Path) -> None:
    try:
        with holding(folder):
            for file in own_files(folder):
                if file.name != ".lock":
                    files.when_released(file.unlink)
        files.when_released((folder / ".lock").unlink, missing_ok=True)
    except OSError as error:
        raise RefereeError(
            f"Cannot delete {folder}: {error.strerror}. Delete it yourself."
        ) from None
    for emptied in (folder / "evidence", folder):
        with suppress(OSError):
            emptied.rmdir()


def _source(folder: Path) -> object:
    """None if the first line cannot be read, which does not stop an evening from being resumed."""
    with suppress(OSError, *UNREADABLE), (folder / JOURNAL).open("rb") as lines:
        return json.loads(lines.readline())["source"]
    return None
