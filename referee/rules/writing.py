"""Rules as TOML text, and adding one to a user's file without disturbing what they wrote."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit

from referee.errors import RefereeError
from referee.rules.loader import SHIPPED
from referee.rules.schema import FORMAT, Rule
from referee.storage import files, toml_files


def rules_as_toml(rules: Mapping[str, Rule]) -> str:
    tables = {}
    for name, rule in rules.items():
        data = rule.as_data()
        tables[name] = {key: data[key] for key in ("about", "group") if key in data} | data
    return tomlkit.dumps({"rules": tables})


def new_file_text(extends: str) -> str:
    return tomlkit.dumps({"format": FORMAT, "extends": extends})


def append_rule(file: Path, name: str, rule: Rule, extends: str) -> None:
    """Starts the file from the ruleset `extends` if it does not exist."""
    if file.resolve().parent == SHIPPED.resolve():
        raise RefereeError(
            "Shipped rulesets are not changed.", "Name a file of your own with --to."
        )
    if file.exists():
        text = files.read_text(file, toml_files.LARGEST_TOML)
    else:
        text = new_file_text(extends)
    if name in toml_files.parse_toml(text, str(file)).get("rules", {}):
        text = _without_rule(text, name)
    text = f"{text.rstrip()}\n\n{rules_as_toml({name: rule})}"
    toml_files.parse_toml(text, str(file))  # raises rather than save a file that cannot be read
    files.write_atomically(file, text)


def _without_rule(text: str, name: str) -> str:
    try:
        document: Any = tomlkit.parse(text)
    except ValueError:  # typed with curly quotes
        document = tomlkit.parse(files.straighten(text))
    del document["rules"][name]
    return tomlkit.dumps(document)
