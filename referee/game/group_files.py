"""Each group is one TOML file, which is also what is exported. docs/groups.md gives the format."""

from contextlib import AbstractContextManager
from pathlib import Path

from pydantic import ValidationError

from referee.errors import RefereeError, did_you_mean
from referee.game.group import FORMAT, Group, group_id
from referee.rules import loader
from referee.storage import files, toml_files

LARGEST_GROUP = 2_000_000  # bytes: a weekly evening for a lifetime
_HEADING = "A Mao group, for referee. Its secret rules are written out below."


def groups_folder() -> Path:
    return files.home() / "groups"


def group_file(name: str) -> Path:
    return files.toml_named(groups_folder(), group_id(name))


def group_files() -> list[Path]:
    return sorted(groups_folder().glob("*.toml"))


def load_group(name: str, remedy: str = "") -> Group:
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
        group = Group.model_validate(data)
    except ValidationError as error:
        raise toml_files.describe_invalid(error, text, str(file)) from None
    return _from_format_1(group) if group.format == 1 else group


def _from_format_1(group: Group) -> Group:
    """Its tradition gains two customs, and its list of songs the rest, if it has not changed it."""
    if group.customs.name not in loader.shipped_names():
        return group
    shipped, rules = loader.load_ruleset(group.customs.name), dict(group.rules)
    for name, rule in shipped.rules.items():
        if name in rules and rule.say.startswith(f"{rules[name].say} | "):
            rules[name] = rules[name].model_copy(update={"say": rule.say})
    may_learn = {"may_learn": shipped.customs.next_round.may_learn}
    new = {
        "next_round": group.customs.next_round.model_copy(update=may_learn),
        "rules_in_a_pause": shipped.customs.rules_in_a_pause,
        "sounds_like": shipped.customs.sounds_like | group.customs.sounds_like,
    }
    customs = group.customs.model_copy(update=new)
    return group.model_copy(update={"format": FORMAT, "rules": rules, "customs": customs})


def as_toml(group: Group) -> str:
    return toml_files.whole_file(_HEADING, FORMAT, group)


def save_group(group: Group) -> None:
    files.write_atomically(group_file(group.name), as_toml(group), read_back=read_group)


def holding(name: str) -> AbstractContextManager[None]:
    """Keeps every other referee from changing the group."""
    busy = f"The group {name} is playing now. End that evening first."
    return files.locked(groups_folder() / f".{group_id(name)}.lock", busy)
