"""The table profile: where the pile, the stock and the seats are in the camera's picture."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationError, field_validator

from referee.domain.words import fold
from referee.storage import files, toml_files
from referee.storage.toml_files import TomlTable

FORMAT = 1

Rectangle = tuple[float, float, float, float]


def _inside_the_picture(zone: Rectangle) -> Rectangle:
    x, y, width, height = zone
    is_inside = x >= 0 and y >= 0 and max(x + width, y + height) <= 1.01
    if not (is_inside and min(width, height) >= 0.02):
        raise ValueError(
            "A zone is [x, y, width, height] in fractions of the picture, and lies inside it. "
            "Change it, or set the table up again."
        )
    return zone


Zone = Annotated[Rectangle, AfterValidator(_inside_the_picture)]
Bearing = Annotated[float, Field(ge=-360, le=720)]  # degrees clockwise from the top, from the pile


class Zones(TomlTable):
    pile: Zone = (0, 0, 1, 1)  # the whole picture stands for "not known"
    stock: Zone | None = None


class TableProfile(TomlTable):
    format: int = FORMAT
    camera: str = ""
    mirrored: bool = False  # if so, zones and seats are in the picture as flipped back
    deck: str = ""  # the file of a taught deck
    zones: Zones = Zones()
    seats: dict[str, Bearing] = Field(default={})

    @field_validator("format")
    @classmethod
    def _is_known(cls, version: int) -> int:
        if version != FORMAT:
            raise ValueError(f"This profile is in format {version}, not {FORMAT}. Update referee.")
        return version

    def seats_of(self, players: tuple[str, ...]) -> dict[str, float]:
        """The bearings of those players who have one."""
        bearings = {fold(name): bearing for name, bearing in self.seats.items()}
        return {player: bearings[fold(player)] for player in players if fold(player) in bearings}

    def save(self, file: Path) -> None:
        text = toml_files.whole_file("A table profile, for referee.", FORMAT, self)
        files.write_atomically(file, text, read_back=load_profile)

    def replace_file(self, file: Path) -> str:
        """Saves the profile, and says where any old one is kept."""
        with files.changing(file):
            kept = files.set_aside(file, ".previous.toml")
            self.save(file)
        return kept


def default_profile_file() -> Path:
    return files.home() / "table.toml"


def learned_deck_file(profile_file: Path | None) -> Path:
    return (profile_file or default_profile_file()).with_suffix(".learned.npz")


def change_profile(
    changes: Mapping[str, Any], file: Path | None = None, if_none: TableProfile | None = None
) -> None:
    """Changes only these parts of a saved profile. One that cannot be read is left as it is."""
    file = file or default_profile_file()
    with files.changing(file):
        saved = load_profile(file) if file.exists() else None
        changed = (saved or if_none or TableProfile()).model_copy(update=changes)
        if changed != (saved or TableProfile()):
            changed.save(file)


def load_profile(file: Path | None) -> TableProfile:
    """With no file, the profile that was last learned or calibrated, or else an empty one."""
    if file is None and not default_profile_file().exists():
        return TableProfile()
    file = file or default_profile_file()
    text = files.read_text(file, toml_files.LARGEST_TOML)
    try:
        profile = TableProfile.model_validate(toml_files.parse_toml(text, str(file)))
    except ValidationError as error:
        raise toml_files.describe_invalid(error, text, str(file)) from None
    if profile.deck:
        return profile.model_copy(update={"deck": str(file.absolute().parent / profile.deck)})
    return profile
