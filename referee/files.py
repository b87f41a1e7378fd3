"""Reading files as people type them, writing them safely, and where the user's files live."""

import codecs
import os
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

import platformdirs
from pydantic import ValidationError

from referee.errors import RefereeError

LARGEST_TOML = 200_000  # bytes
LONGEST_LINE = 4000
DEEPEST_NESTING = 12
_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')


def home() -> Path:
    """Sessions, the table profile and house rules are kept here."""
    return Path(os.environ.get("REFEREE_HOME") or platformdirs.user_data_dir("referee", False))


def cache() -> Path:
    """Downloaded models are kept here."""
    return Path(os.environ.get("REFEREE_CACHE") or platformdirs.user_cache_dir("referee", False))


def straighten(text: str) -> str:
    return text.translate(_STRAIGHT_QUOTES)


def read_text(file: Path, most_bytes: int) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with any line ending."""
    try:
        if file.exists() and not file.is_file():
            raise RefereeError(f"{file} is not a file. Give the path of a text file.")
        with file.open("rb") as stream:
            raw = stream.read(most_bytes + 1)
    except OSError as error:
        raise RefereeError(f"Cannot read {file}: {error.strerror}. Check the path.") from None
    if len(raw) > most_bytes:
        raise RefereeError(f"{file} is larger than {most_bytes // 1000} kB. Shorten or split it.")
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = raw.decode("utf-16", "replace")
    else:
        try:
            text = raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = raw.decode("cp1252", "replace")
    text = re.sub("\r\n?", "\n", text).replace("\u00a0", " ")
    # What comes along when text is pasted from a chat, a web page or a terminal.
    text = re.sub(r"[\u200b\ufeff\x1a]|\x1b\[[0-9;]*m|^```\w*$", "", text, flags=re.M)
    return unicodedata.normalize("NFC", text)


def write_atomically(file: Path, content: str | bytes) -> None:
    """A crash leaves the old file or the new one, never half of each."""
    draft = file.with_name(f".{file.name}.draft")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(file)
    except OSError as error:
        raise RefereeError(
            f"Cannot write {file}: {error.strerror}. Choose another place."
        ) from None


def write_new(file: Path, content: str) -> None:
    if file.exists():
        raise RefereeError(f"{file} exists already. Choose another name, or delete it first.")
    write_atomically(file, content)


def parse_toml(text: str, source: str) -> dict[str, Any]:
    if not text.strip():
        raise RefereeError(f"{source}:1: It is empty. Write its settings, or save it again.")
    _check_nesting(text, source)
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            # Only as a second try: curly quotes inside a well-formed string are plain text.
            return tomllib.loads(straighten(text))
    except (ValueError, RecursionError) as error:
        place = re.search(r" \(at line (\d+).*", str(error))
        line = place[1] if place else text.count("\n") + 1
        cause = re.sub(r" \(at .*", "", str(error))[:200]
        raise RefereeError(
            f'{source}:{line}: {cause}. Write each setting once, as name = "text in quotes", '
            "a number, true or false."
        ) from None


def _check_nesting(text: str, source: str) -> None:
    depth = 0
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            raise RefereeError(
                f"{source}:{number}: over {LONGEST_LINE} characters. Shorten the line."
            )
        bare = re.sub(r"\"[^\"]*\"|'[^']*'|#.*", "", line)
        for sign in re.findall(r"[\[\]{}]", bare):
            depth = depth + 1 if sign in "[{" else max(0, depth - 1)
            if depth > DEEPEST_NESTING:
                break
        if (
            max(depth, bare.partition("=")[0].count(".") if "=" in bare or "[" in bare else 0)
            > DEEPEST_NESTING
        ):
            raise RefereeError(
                f"{source}:{number}: nested over {DEEPEST_NESTING} deep. Flatten it."
            )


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
