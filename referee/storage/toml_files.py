"""TOML as people type it, with errors that name the line."""

import re
from contextlib import suppress
from typing import Any

import tomli
import tomlkit
from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, model_validator

from referee.domain.words import rule_id
from referee.errors import RefereeError, did_you_mean
from referee.storage.files import straighten

LARGEST_TOML = 200_000  # bytes
LONGEST_LINE = 4000
DEEPEST_NESTING = 12
_TOO_DEEP = f"nested over {DEEPEST_NESTING} deep. Flatten it."
LENIENT = {
    "unknown keys": "ignored"
}  # a context for validation: a journal may be a later release's
# A file that the referee writes begins and ends with these, so that a cut shows.
_OPENING, _ENDING = "# Keep the line at the end, which shows that this file is whole.", "# The end."
_STRINGS_AND_COMMENTS = re.compile(r"\"(?:[^\"\\]|\\.)*\"|'[^']*'|#.*")


def whole_file(heading: str, version: int, table: "TomlTable") -> str:
    data = {"format": version} | {
        key: one for key, one in table.as_data().items() if key != "format"
    }
    return f"{_OPENING}\n# {heading}\n{tomlkit.dumps(data)}\n{_ENDING}\n"


def parse_toml(text: str, source: str) -> dict[str, Any]:
    if not text.strip():
        raise RefereeError(f"{source}:1: It is empty. Write its settings, or save it again.")
    if _OPENING.startswith(text.strip()[: len(_OPENING)]) and f"\n{_ENDING}" not in text:
        raise RefereeError(
            f"{source} is cut short: it lacks its last line, '{_ENDING}' Copy or export it again, "
            "or add that line if nothing else is missing."
        )
    _check_nesting(text, source)
    with suppress(tomli.TOMLDecodeError, RecursionError):
        return tomli.loads(text)
    try:
        # Only as a second try: curly quotes inside a well-formed string are plain text.
        return tomli.loads(straighten(text))
    except tomli.TOMLDecodeError as error:
        raise RefereeError(
            f"{source}:{error.lineno}: {error.msg[:200]}. Write each setting once, as "
            'name = "text in quotes", a number, true or false.'
        ) from None
    except RecursionError:
        raise RefereeError(f"{source}:1: {_TOO_DEEP}") from None


def _check_nesting(text: str, source: str) -> None:
    depth = 0
    for number, line in enumerate(text.split("\n"), 1):
        place = f"{source}:{number}"
        if len(line) > LONGEST_LINE:
            raise RefereeError(f"{place}: over {LONGEST_LINE} characters. Shorten the line.")
        bare = _STRINGS_AND_COMMENTS.sub("", line)
        for sign in re.findall(r"[\[\]{}]", bare):
            depth = depth + 1 if sign in "[{" else max(0, depth - 1)
            if depth > DEEPEST_NESTING:
                break
        has_a_key = "=" in bare or "[" in bare
        dots_in_key = bare.partition("=")[0].count(".") if has_a_key else 0
        if max(depth, dots_in_key) > DEEPEST_NESTING:
            raise RefereeError(f"{place}: {_TOO_DEEP}")


def line_of(text: str, path: tuple[str | int, ...]) -> int:
    """The line of a TOML text on which a key such as ("rules", "x", "when") is written."""
    lines = text.lower().replace("_", "-").split("\n")
    found = 0
    for place, key in enumerate(path):
        if isinstance(key, int):
            continue
        pattern = re.compile(rf"(^\s*|[\[.{{,]\s*)[\"']?{re.escape(key.lower())}[\"']?\s*[\].=]")
        hits = [n for n in range(found, len(lines)) if pattern.search(lines[n].partition("#")[0])]
        after = path[place + 1] if place + 1 < len(path) else 0
        wanted = after if isinstance(after, int) and after < len(hits) else 0
        found = hits[wanted] if hits else found
    return found + 1


def describe_invalid(error: ValidationError, text: str, source: str) -> RefereeError:
    """The first thing that pydantic found wrong with a TOML file, with its line."""
    problem = error.errors()[0]
    key = next((part for part in reversed(problem["loc"]) if isinstance(part, str)), "")
    message = problem["msg"].removeprefix("Value error, ")
    if problem["type"] != "value_error":
        message = f"'{key}' is not right: {message[0].lower()}{message[1:]}. Change it."
    unknown = re.match(r"'([^']+)' is not a setting", message)
    path = (*problem["loc"], unknown[1]) if unknown else problem["loc"]
    return RefereeError(f"{source}:{line_of(text, path)}: {message}")


class TomlTable(BaseModel):
    """A TOML table whose keys may be typed in any case, with dashes or underscores."""

    model_config = ConfigDict(
        defer_build=True,
        frozen=True,
        alias_generator=lambda name: name.rstrip("_").replace("_", "-"),
    )

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, values: Any, info: ValidationInfo) -> Any:
        if not isinstance(values, dict):
            return values
        known = [field.alias or name for name, field in cls.model_fields.items()]
        normalised = {
            rule_id(key).replace("penalize", "penalise").replace("offense", "offence"): value
            for key, value in values.items()
        }
        for key in normalised:
            if key not in known and info.context != LENIENT:
                raise ValueError(f"'{key}' is not a setting here. {did_you_mean(key, known)}")
        return cls.with_defaults(normalised)

    @classmethod
    def with_defaults(cls, values: dict[str, Any]) -> dict[str, Any]:
        return values

    def as_data(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True)
