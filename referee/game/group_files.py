"""Each group is one TOML file, which is also what is exported. docs/groups.md gives the format."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import tomlkit
from filelock import FileLock, Timeout
from pydantic import ValidationError

from referee.errors import RefereeError, did_you_mean
from referee.game.group import FORMAT, Group, group_id
from referee.rules.added import numbered
from referee.storage import files, toml_files

LARGEST_GROUP = 2_000_000  # bytes: a weekly evening for a lifetime
_HEADING = "# A Mao group, for referee. Its secret rules are written out below.\n"


def groups_folder() -> Path:
    return files.home() / "groups"


def group_file(name: str) -> Path:
    return files.toml_named(groups_folder(), group_id(name))


def group_files() -> list[Path]:
    return sorted(groups_folder().glob("*.toml"))


def load_group(name: str, remedy: str = "Start it with: referee group new") -> Group:
    file = group_file(name)
    if not file.exists():
        known = [files.name_of(other) for other in group_files()]
        nearest = f"{did_you_mean(group_id(name), known)} " if known else ""
        raise RefereeError(f"There is no group '{name}'. {nearest}".strip(), remedy)
    group = read_group(file)
    # A file that was copied under a new name is a new group, and must not be saved over the old.
    return group if group_file(group.name) == file else group.model_copy(update={"name": name})


def read_group(file: Path) -> Group:
    text = files.read_text(file, LARGEST_GROUP)
    data = toml_files.parse_toml(text, str(file))
    if not {"players", "format"} <= {key.lower() for key in data}:
        raise RefereeError(
            f"{file} is not a group: it needs a format and players.",
            "Give a file that referee group export wrote.",
        )
    try:
        return Group.model_validate(data)
    except ValidationError as error:
        raise toml_files.describe_invalid(error, text, str(file)) from None


def as_toml(group: Group) -> str:
    return _HEADING + tomlkit.dumps({"format": FORMAT} | group.as_data())


def save_group(group: Group) -> None:
    files.write_atomically(group_file(group.name), as_toml(group))


def remove_rule(name: str, number: int) -> str:
    """Says whose rule it was, and not what."""
    with holding(name):
        group = load_group(name)
        credit = group.added[numbered(number, group.added)]
        save_group(group.without_rule(number))
    return f"Removed {credit.label}, from {group.name}."


@contextmanager
def holding(name: str) -> Iterator[None]:
    """Keeps every other referee from changing the group. A crash lets go of it too."""
    lock = FileLock(groups_folder() / f".{group_id(name)}.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise RefereeError(f"The group {name} is playing now. End that evening first.") from None
    except OSError as error:
        raise RefereeError(
            f"Cannot write in {groups_folder()}: {error.strerror}. Make room, or allow it.",
            "Or set REFEREE_HOME elsewhere.",
        ) from None
    try:
        yield
    finally:
        lock.release()
