"""Game scripts: one round as plain text. docs/scripts.md gives the format."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import tomlkit

from referee.domain.events import Event
from referee.domain.words import rule_id
from referee.engine.round import Round
from referee.engine.setup import Setup, is_clockwise, player_named, split_names
from referee.errors import RefereeError, did_you_mean
from referee.rules import loader
from referee.rules.ruleset import Ruleset, make_rule
from referee.script.notation import format_event, parse_event, parse_seconds, without_comment
from referee.storage import files, toml_files

FORMAT = 3
KNOWN_FORMATS = ("1", "2", str(FORMAT))  # each only adds kinds of event
LARGEST_SCRIPT = 5_000_000  # bytes
HEADERS = "format rules with without phrase rule players dealer first direction hand leeway".split()
_REPEATABLE = ("with", "without", "phrase", "rule", "leeway")


@dataclass(frozen=True)
class Script:
    ruleset: Ruleset
    setup: Setup
    events: tuple[Event, ...]

    def judge(self) -> Round:
        game = Round(self.ruleset, self.setup)
        for event in self.events:
            game.apply(event)
        return game


def read_script(file: Path) -> Script:
    return parse_script(files.read_text(file, LARGEST_SCRIPT), str(file), file.parent)


def parse_script(text: str, source: str = "script", folder: Path = Path()) -> Script:
    headers: list[tuple[int, str, str]] = []
    lines: list[tuple[int, str]] = []
    for number, raw in enumerate(text.splitlines(), 1):
        # A rule's own text may hold a #.
        line = raw.strip() if re.match(r"\s*rule\s*:", raw, re.I) else without_comment(raw)
        if header := re.fullmatch(r"([A-Za-z][\w -]*?)\s*:\s*(.*)", line):
            headers.append((number, header[1].lower(), header[2]))
        elif line:
            lines.append((number, line))
    ruleset, setup = _read_headers(headers, source, folder)
    events: list[Event] = []
    for number, line in lines:
        try:
            time, *rest = line.split(None, 1)
            events.append(parse_event(parse_seconds(time), "".join(rest), setup.players))
            if len(events) > 1 and events[-1].at < events[-2].at:
                raise RefereeError(
                    "This event is earlier than the one before. Put them in time order."
                )
        except RefereeError as error:
            raise RefereeError(f"{source}:{number}: {error}") from None
    return Script(ruleset, setup, tuple(events))


def _read_headers(
    headers: list[tuple[int, str, str]], source: str, folder: Path
) -> tuple[Ruleset, Setup]:
    keys = [key for _, key, _ in headers]
    for place, (number, key, _) in enumerate(headers):
        if key not in HEADERS:
            raise RefereeError(
                f"{source}:{number}: '{key}' is not a header. {did_you_mean(key, HEADERS)}"
            )
        if key in keys[:place] and key not in _REPEATABLE:
            raise RefereeError(f"{source}:{number}: '{key}' is given twice. Keep one.")
    for key, example in (("rules", "catalina"), ("players", "Ann, Ben")):
        if key not in keys:
            raise RefereeError(
                f"{source}:1: There is no '{key}' header. Add a line like '{key}: {example}'."
            )
    ruleset, setup = Ruleset(), Setup(("a", "b"))
    for number, key, value in sorted(headers, key=lambda header: HEADERS.index(header[1])):
        try:
            if HEADERS.index(key) < HEADERS.index("players"):
                # A rule is TOML, whose strings may hold curly quotes.
                value = value if key == "rule" else files.straighten(value)
                ruleset = _rules_header(ruleset, key, value, folder)
            else:
                setup = _seating_header(setup, key, value)
        except RefereeError as error:
            raise RefereeError(f"{source}:{number}: {error}") from None
    return ruleset, setup


def _rules_header(ruleset: Ruleset, key: str, value: str, folder: Path) -> Ruleset:
    if key == "format" and value not in KNOWN_FORMATS:
        raise RefereeError(f"This script is in format {value}, not {FORMAT}. Update referee.")
    if key == "rules":
        return loader.load_ruleset(value.strip("\"'"), folder=folder)
    if key == "phrase":
        name, *wording = value.split(None, 1) or [""]
        if not wording:
            raise RefereeError(
                "A phrase needs a rule and its wording, as in 'phrase: uno one left'."
            )
        return ruleset.rewording(rule_id(name), wording[0].strip('"'))
    if key == "rule":
        for name, data in toml_files.parse_toml(value, "rule").items():
            if not isinstance(data, dict):
                raise RefereeError('Write a rule as name = { when = "…", say = "…" }.')
            ruleset = ruleset.adding(rule_id(name), make_rule(data))
    elif key != "format":
        for entry in split_names(re.sub(r"\s*=\s*", "=", value)):
            ruleset = (loader.with_rule if key == "with" else loader.without_rule)(ruleset, entry)
    return ruleset


def _seating_header(setup: Setup, key: str, value: str) -> Setup:
    if key == "players":
        return Setup(split_names(value))
    changed: dict[str, Any] = {}
    if key in ("dealer", "first"):
        changed[key] = player_named(value, setup.players)
    elif key == "direction":
        changed["clockwise"] = is_clockwise(value)
    elif key == "hand":
        if not re.fullmatch("[0-9]{1,3}", value):
            raise RefereeError(f"'{value}' is not a number of cards. Write it like 'hand: 7'.")
        changed["hand"] = int(value)
    else:
        pairs = (entry.partition("=") for entry in split_names(value))
        extra = {player_named(name, setup.players): parse_seconds(time) for name, _, time in pairs}
        changed["leeway"] = {**setup.leeway, **extra}
    return replace(setup, **changed)


def format_script(ruleset: Ruleset, setup: Setup, events: Iterable[Event]) -> str:
    """A script that needs no other file: rules that are not shipped are written into it."""
    name = ruleset.customs.name
    name = name if name in loader.shipped_names() else loader.BASE.stem.lstrip("_")
    base = loader.load_ruleset(name).rules
    dropped = [rule for rule in base if rule not in ruleset.rules]
    lines = [f"format: {FORMAT}", f"rules: {name}"]
    if dropped:
        lines.append(f"without: {', '.join(dropped)}")
    for key, rule in ruleset.rules.items():
        if rule != base.get(key):
            lines.append(f"rule: {tomlkit.key(key).as_string()} = {_inline(rule.as_data())}")
    clockwise = setup.starts_clockwise(ruleset.customs)
    seating = {
        "players": ", ".join(setup.players),
        "dealer": setup.dealer,
        "first": setup.first,
        "direction": "clockwise" if clockwise else "counterclockwise",
        "hand": setup.cards_each(ruleset.customs),
        "leeway": ", ".join(f"{player}={seconds:g}" for player, seconds in setup.leeway.items()),
    }
    lines += [f"{key}: {value}" for key, value in seating.items() if value]
    return "\n".join([*lines, "", *map(format_event, events), ""])


def _inline(value: object) -> str:
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {_inline(item)}" for key, item in value.items())
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return str(tomlkit.item(value).as_string())
