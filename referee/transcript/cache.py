"""Keeps what was worked out from a journal in a file beside it, which may be deleted at any time.

A cache is a checksum on one line, and then JSON. The checksum also covers the journal's size and
date and this program's code, so one comparison finds a cache that is half written, stale or
another version's.
"""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter

from referee.transcript.archive import unreadable
from referee.transcript.journal import JOURNAL

Value = TypeVar("Value")


def _code_version() -> str:
    """A hash of the code that a replay runs, so that nobody need remember to raise a number."""
    root, packages = (
        Path(__file__).parents[1],
        ("domain", "rules", "engine", "bots", "game", "script", "transcript"),
    )
    sources = sorted(file for name in packages for file in (root / name).glob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in sources)).hexdigest()


_CODE_VERSION = _code_version()  # taken now, as an update may come while a game is running


def cached(file: Path, layout: TypeAdapter[Value], work_out: Callable[[Path], Value]) -> Value:
    """What `work_out` makes of the session that holds the file, from the file if that is sound."""
    try:
        # Taken first, so that a line written meanwhile makes the new cache stale.
        journal = file.with_name(JOURNAL).stat()
    except OSError as error:
        raise unreadable(file.parent, error) from None
    with suppress(OSError, ValueError):
        checksum, content = file.read_bytes().split(b"\n", 1)
        if checksum == _checksum(content, journal):
            return layout.validate_json(content)
    value = work_out(file.parent)
    with suppress(OSError, ValueError):  # a read-only folder or a full disk only costs time
        content = layout.dump_json(value)
        file.unlink(missing_ok=True)  # a session may come from anyone, so a link is not followed
        file.touch(0o600, exist_ok=False)
        file.write_bytes(_checksum(content, journal) + b"\n" + content)
    return value


def _checksum(content: bytes, journal: os.stat_result) -> bytes:
    made_from = f"{_CODE_VERSION} {journal.st_size} {journal.st_mtime_ns} {journal.st_mode} "
    return hashlib.sha256(made_from.encode() + content).hexdigest().encode()
