"""Reading files as people type them, writing them safely, and where the user's files live."""

import errno
import os
import re
from pathlib import Path

import ftfy
import platformdirs

from referee.errors import RefereeError

_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
# Line endings, accents and terminal colours are tidied. What the user typed is left alone.
_TIDYING = ftfy.TextFixerConfig(
    fix_encoding=False,
    unescape_html=False,
    uncurl_quotes=False,
    fix_character_width=False,
    fix_latin_ligatures=False,
)
# Zero-width spaces and code fences, which come with text pasted from a chat or a web page.
_PASTE_ARTEFACTS = re.compile(r"\u200b|^```\w*$", re.M)


def home() -> Path:
    """Sessions, the table profile and house rules are kept here."""
    return Path(os.environ.get("REFEREE_HOME") or platformdirs.user_data_dir("referee", False))


def cache() -> Path:
    """Downloaded models are kept here."""
    return Path(os.environ.get("REFEREE_CACHE") or platformdirs.user_cache_dir("referee", False))


def straighten(text: str) -> str:
    """Replaces curly quotes with straight ones."""
    return text.translate(_STRAIGHT_QUOTES)


def read_text(file: Path, most_bytes: int) -> str:
    """The text of a file as any common editor saves it."""
    try:
        if file.exists() and not file.is_file():
            raise RefereeError(f"{file} is not a file. Give the path of a text file.")
        if file.stat().st_size > most_bytes:
            limit = f"{most_bytes // 1000} kB"
            raise RefereeError(f"{file} is larger than {limit}. Shorten or split it.")
        text, _ = ftfy.guess_bytes(file.read_bytes())
    except OSError as error:
        raise RefereeError(f"Cannot read {file}: {error.strerror}. Check the path.") from None
    except UnicodeError:
        raise RefereeError(f"{file} is not plain text. Save it again as UTF-8.") from None
    return _PASTE_ARTEFACTS.sub("", ftfy.fix_text(text, _TIDYING).replace("\u00a0", " "))


def write_atomically(file: Path, content: str | bytes) -> None:
    """A crash or a power cut leaves the old file or the new one, never half of each."""
    draft = file.with_name(f".{file.name}.draft")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as stream:
                stream.write(content.encode() if isinstance(content, str) else content)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(file, error) from None


def is_for_lack_of_space(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def cannot_write(place: Path | str, error: OSError) -> RefereeError:
    remedy = (
        "Free some space on that disk." if is_for_lack_of_space(error) else "Choose another place."
    )
    return RefereeError(f"Cannot write {place}: {error.strerror}. {remedy}")


def write_new(file: Path, content: str) -> None:
    if file.exists():
        raise RefereeError(f"{file} exists already. Choose another name, or delete it first.")
    write_atomically(file, content)
