"""Rules as TOML text, and changing a user's file without disturbing what they wrote.

Each `with_…` function takes the text of a rule file and returns the new text.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import InlineTable

from referee.domain.words import rule_id
from referee.errors import RefereeError
from referee.rules import loader
from referee.rules.deals import FIXED_FROM, check_for_any_table
from referee.rules.options import PLAIN_JOKER
from referee.rules.ruleset import Ruleset
from referee.rules.schema import FORMAT, Rule
from referee.rules.situation import CardView, Situation
from referee.storage import files

# A large table is usually dealt fewer cards from more decks. These settings stop that, so that
# a number which was asked for holds.
WHATEVER_THE_TABLE = {"hand": ("small-hand", 0), "decks": ("players-per-deck", FIXED_FROM)}
_HEADING = re.compile(r"^(?:\s*(?:format|extends)\s*=.*\n)+", re.M | re.I)


def rules_as_toml(rules: Mapping[str, Rule]) -> str:
    return tomlkit.dumps({"rules": {name: _as_table(rule) for name, rule in rules.items()}})


def new_file_text(extends: str) -> str:
    return tomlkit.dumps({"format": FORMAT, "extends": extends})


def append_rule(file: Path, name: str, rule: Rule, extends: str) -> None:
    """Starts the file from the ruleset `extends` if it does not exist."""
    _change_file(file, extends, lambda text: with_rule(without_rule(text, name), name, rule))


def set_customs(file: Path, deal: Mapping[str, Any], extends: str) -> None:
    """`deal` has any of hand, decks, jokers and direction. Starts the file as `append_rule`."""

    def dealt(text: str) -> str:
        check_for_any_table(loader.load_text(text := with_deal(text, deal, file), file).customs)
        return text

    _change_file(file, extends, dealt)


def with_settings(text: str, settings: Mapping[str, Any]) -> str:
    """None removes a setting."""
    document, new = _parse(text), {}
    for name, value in settings.items():
        if _key(document, name) in document:
            _set(document, name, value)
        elif value is not None:
            new[name] = value
    text = _keeping_comments(text, document)
    # tomlkit would put these between the first table and the comment that heads it.
    place = heading.end() if (heading := _HEADING.search(text)) else 0
    return text[:place] + tomlkit.dumps(new) + text[place:]


def with_deal(text: str, deal: Mapping[str, Any], file: Path) -> str:
    """None leaves a custom to the ruleset that the file extends."""
    document, settings = _parse(text), dict(deal)
    for custom in (custom for custom in WHATEVER_THE_TABLE if custom in deal):
        name, value = WHATEVER_THE_TABLE[custom]
        if document.get(_key(document, name), value) == value:
            settings[name] = None if deal[custom] is None else value
    text = with_settings(text, settings)
    if deal.get("jokers") and not lets_jokers_be_played(loader.load_text(text, file)):
        text = with_names(text, "with", [*loader.parse_rule_file(text, file).with_, PLAIN_JOKER])
    return text


def lets_jokers_be_played(ruleset: Ruleset) -> bool:
    """If not, whoever is dealt one can never go out."""
    joker = Situation(pile=(CardView(joker=True), CardView("five", "clubs")))
    return any(ruleset.firing("play", joker, "wild"))


def with_names(text: str, setting: str, names: Sequence[str]) -> str:
    """Sets `with` or `without`. Names that stay keep their places, and their comments."""
    document = _parse(text)
    written = document.get(_key(document, setting))
    if not (names and isinstance(written, list)):
        return with_settings(text, {setting: list(names) or None})
    for place in reversed(range(len(written))):
        if rule_id(written[place]) not in names:
            del written[place]
    written.extend([name for name in names if name not in map(rule_id, written)])
    return _keeping_comments(text, document)


def with_rule(text: str, name: str, rule: Rule) -> str:
    """A rule of that name is changed where it stands. A new one comes last."""
    document, settings = _parse(text), _as_table(rule)
    rules = document.get(section := _key(document, "rules"), {})
    if (table := rules.get(_key(rules, name))) is not None:
        for key in dict.fromkeys([*map(rule_id, table), *settings]):
            _set(table, key, settings.get(key))
    elif isinstance(rules, InlineTable):
        _set(rules, name, settings)
    else:
        return f"{tomlkit.dumps(document).rstrip()}\n\n{tomlkit.dumps({section: {name: settings}})}"
    return _keeping_comments(text, document)


def without_rule(text: str, name: str) -> str:
    document = _parse(text)
    _set(document.get(_key(document, "rules"), {}), name, None)
    return _keeping_comments(text, document)


def _change_file(file: Path, extends: str, change: Callable[[str], str]) -> None:
    if file.resolve().parent == loader.SHIPPED.resolve():
        raise RefereeError(
            "Shipped rulesets are not changed.", "Name a file of your own with --to."
        )
    text = change(loader.read_rule_file(file)[1] if file.exists() else new_file_text(extends))
    loader.load_text(text, file)  # raises rather than save a file that cannot be played
    files.write_atomically(file, text)


def _as_table(rule: Rule) -> dict[str, Any]:
    data = rule.as_data()
    return {key: data[key] for key in ("about", "group") if key in data} | data


def _parse(text: str) -> Any:
    text = f"{text.rstrip()}\n"
    try:
        return tomlkit.parse(text)
    except ValueError:  # typed with curly quotes
        return tomlkit.parse(files.straighten(text))


def _key(table: Mapping[str, Any], name: str) -> str:
    """The name as this table spells it."""
    return next((key for key in table if rule_id(key) == name), name)


def _set(table: Any, name: str, value: Any) -> None:
    key = _key(table, name)
    if value is None:
        if key in table:
            del table[key]
    elif table.get(key) != value:
        holder = tomlkit.array()  # whatever is put in an array is written on one line
        holder.append(value)
        table[key] = holder[0]


def _keeping_comments(before: str, document: Any) -> str:
    """tomlkit removes the comments after a table with it, though they may head the next one."""
    old, new = before.split("\n"), tomlkit.dumps(document).split("\n")
    lines = []
    for change, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        lines += new[new_start:new_end]
        if change != "equal":
            lines += [one for one in old[start:end] if one.lstrip()[:1] == "#" and one not in new]
    return "\n".join(lines)
