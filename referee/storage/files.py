"""Reading files as people type them, writing them safely, and where the user's files live."""

import errno
import os
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

import ftfy
import platformdirs
import tenacity
from filelock import FileLock, Timeout

from referee.errors import RefereeError

HELD_FOR_AT_MOST = 2.0  # seconds
# Windows takes these for devices, whatever the folder and the ending.
_RESERVED_NAME = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.I)
_IN_THE_HOME = re.compile(r"sessions|groups|learners|rulesets|console|\.?table\.[\w.]+")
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


def toml_named(folder: Path, name: str) -> Path:
    """The file for a name that the user chose, in a form that every system allows."""
    file = folder / f"{name}.toml"
    if _RESERVED_NAME.fullmatch(name) and not file.is_file():
        return folder / f"_{name}.toml"
    return file


def name_of(file: Path) -> str:
    """The name from which `toml_named` makes this file."""
    plain = file.stem.removeprefix("_")
    return plain if _RESERVED_NAME.fullmatch(plain) else file.stem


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


def write_atomically(
    file: Path, content: str | bytes, read_back: Callable[[Path], object] | None = None
) -> None:
    """A crash or a power cut leaves the old file or the new one, never half of each.

    The old one also stays if `read_back` refuses the new.
    """
    draft = file.with_name(f".{file.name}.draft")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as stream:
                stream.write(content.encode() if isinstance(content, str) else content)
                stream.flush()
                os.fsync(stream.fileno())
            if read_back:
                read_back(draft)
            when_released(draft.replace, file)
        finally:
            when_released(draft.unlink, missing_ok=True)
    except OSError as error:
        raise cannot_write(file, error) from None
    except RefereeError as error:
        raise RefereeError(
            f"{file} was left as it was, since I could not read the new one. {error}"
        ) from None


def set_aside(file: Path, suffix: str) -> str:
    """Copies a file that is about to be replaced, and says where to. Empty if there is none."""
    if not file.is_file():
        return ""
    write_atomically(copy := file.with_suffix(suffix), file.read_bytes())
    return f"The one before is kept as {copy}."


@contextmanager
def locked(lock_file: Path, when_busy: str, wait: float = 0) -> Iterator[None]:
    """Keeps every other referee out. A crash lets go of it too."""
    lock = FileLock(lock_file, mode=0o600)
    try:
        lock.acquire(timeout=wait)
    except Timeout:
        raise RefereeError(when_busy) from None
    except OSError as error:
        raise cannot_write(f"in {lock_file.parent}", error) from None
    try:
        yield
    finally:
        lock.release()


def changing(file: Path) -> AbstractContextManager[None]:
    """For reading a file and saving it again, with no other referee's change in between."""
    busy = f"Another referee is changing {file}. Try again."
    return locked(file.with_name(f".{file.name}.lock"), busy, HELD_FOR_AT_MOST)


def keep_private(folder: Path, own: Iterable[Path]) -> None:
    """Makes these its owner's alone, and the folder too unless it holds anything else."""
    own = set(own)
    own |= {file.parent for file in own} - {folder}
    with suppress(OSError):  # it may be somebody else's, or on a disk that has no owners
        for path in own | ({folder} if own.issuperset(folder.iterdir()) else set()):
            if not path.is_symlink() and (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)


def keep_home_private() -> None:
    """All that is written from now on is private. Earlier releases left their files open."""
    os.umask(0o077)
    with suppress(OSError):
        own = [path for path in home().iterdir() if _IN_THE_HOME.fullmatch(path.name)]
        is_open = os.name == "posix" and any(path.lstat().st_mode & 0o077 for path in own)
        keep_private(
            home(), [*own, *(inner for path in own if is_open for inner in path.rglob("*"))]
        )


@tenacity.retry(
    retry=tenacity.retry_if_exception_type(PermissionError),
    wait=tenacity.wait_exponential(0.01, max=0.2),
    stop=tenacity.stop_after_delay(HELD_FOR_AT_MOST),
    reraise=True,
)
def when_released(change: Callable[..., object], *arguments: object, **named: object) -> None:
    """Moves or deletes a file. On Windows, a virus scanner may hold it for a moment."""
    change(*arguments, **named)


@contextmanager
def scratch_folder(within: Path | None = None) -> Iterator[Path]:
    """A temporary folder. A file that is still held at the end is left behind."""
    with tempfile.TemporaryDirectory(dir=within, ignore_cleanup_errors=True) as folder:
        yield Path(folder)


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
