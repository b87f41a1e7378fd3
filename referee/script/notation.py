"""One event as one line of text. Scripts, the keyboard and the journal all use these lines."""

import json
import re
from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from typing import Any

from rapidfuzz import fuzz, process

from referee.domain import events
from referee.domain.cards import Card, parse_card
from referee.domain.events import NOBODY, RULINGS, UNCALLED, Event
from referee.domain.words import fold, printable, rule_id
from referee.engine.setup import is_clockwise, player_named
from referee.errors import RefereeError, did_you_mean
from referee.rules.ruleset import make_rule
from referee.rules.schema import OFFENCES

LATEST = 1_000_000  # seconds
UNREAD = "??"  # a card that could not be read

_FOUL = (
    "<player> <offence> <cost>[ under <rule>][ <refused>][ as <ruling>] since <since>"
    "[ probability <probability>][ or <rival>]: <reason>"
)
# <field> stands for that field of the event, and [brackets] are optional. Lines that start with
# a keyword come first, so that they are never taken for a player's.
LINES: dict[type[Event], str] = {
    events.Flip: "flip <card>",
    events.Reshuffle: "reshuffle",
    events.End: "end",
    events.TakeBack: "take-back",
    events.Stands: "stands",
    events.AnyoneStarts: "anyone starts",
    events.Undo: "undo[ at <move_at>]",
    events.Retract: "retract <decision>",
    events.Assign: "assign <player>",
    events.Overrule: "overrule <player>",
    events.Withdraw: "withdraw <ruling>",
    events.Confirm: "confirm <ruling> <player>",
    events.Penalise: "penalise <player>[ for <reason>]",
    events.Settle: "verdict <verdict>[ on <call_at>]",
    events.Adopt: "adopt <rule> <settings>",
    events.Pause: "pause",
    events.Resume: "resume",
    events.StopCalling: "stop calling <rule>",
    events.WarmUp: "warm-up",
    events.PlayOn: "play-on",
    events.CorrectCard: "correct card <card>[ at <move_at>]",
    events.CorrectPlayer: "correct player <player>[ at <move_at>]",
    events.CorrectSeats: "correct seats <steps>[ since <since>]",
    events.SetTop: "set top <card>",
    events.SetTurn: "set turn <player>",
    events.SetDirection: "set direction <clockwise>",
    events.SetCount: "set count <player> <count>[ owing <owed>]",
    events.Waive: "waive <player> <rule>",
    events.DoubtCount: "doubt count <player>",
    events.Suspend: "suspend <kind>",
    events.Restore: "restore <kind>",
    events.RefereeSpeaks: "referee speaks until <until>",
    events.Charge: f"charge {_FOUL}",
    events.Suspect: f"suspect {_FOUL}",
    events.Say: "<player> says <text>",
    events.Play: "<player> plays <cards>[ <unsure>]",
    events.Draw: "<player> draws[ <count>]",
    events.Collect: "<player> collects[ <count>]",
    events.CannotDraw: "<player> cannot draw",
    events.Knock: "<player> knocks",
    events.Slap: "<player> slaps",
    events.Call: "<player> calls <accused> <rule>",
    events.Leaves: "<player> leaves",
    events.Wins: "<player> wins",
    events.IsOut: "<player> is out",
}
_PATTERNS = {
    **dict.fromkeys(("text", "reason"), ".*"),
    "verdict": "|".join(events.Verdict),
    "settings": r"\{.*\}",
    **dict.fromkeys(("cards", "card", "rival"), ".+?"),
    **{flag: flag for flag in ("unsure", "refused")},
    "decision": r"[0-9][0-9.]* (?!retract ).+",
    "probability": r"0?\.[0-9]+|[01](?:\.0*)?",
    "since": r"-?[0-9]+(?:\.[0-9]*)?",  # a window may open before the session began
}
_MAY_BE_NOBODY = (
    events.Say | events.Knock | events.Slap | events.Confirm | events.Overrule | events.Charge
)
_MAY_BE_UNREAD = (events.Flip, events.SetTop)


def parse_seconds(text: str) -> float:
    if not re.fullmatch(r"[0-9]*[.,]?[0-9]+s?|[0-9]+\.", text.lower()):
        raise RefereeError(
            f"'{text[:40]}' is not a time. Start the line with seconds, as in '2.5 Ann draws'."
        )
    seconds = float(text.lower().rstrip("s").replace(",", "."))
    if seconds > LATEST:
        raise RefereeError(f"{text[:40]} seconds is too late. Keep times under {LATEST}.")
    return seconds


def without_comment(line: str) -> str:
    """A # starts a comment, unless it has a backslash before it."""
    return re.split(r"(?<!\\)#", line, maxsplit=1)[0].replace("\\#", "#").strip()


def kind_of(line: str) -> type[Event] | None:
    """The kind of event that the line is shaped like, whether or not its names and cards exist."""
    line = " ".join(line.split())
    return next((kind for kind, shape in LINES.items() if _pattern(shape).fullmatch(line)), None)


def starts_with_a_player(line: str, players: Sequence[str]) -> bool:
    return fold("".join(line.split()[:1])) in map(fold, players)


def is_a_players_line(line: str, players: Sequence[str]) -> bool:
    """Such a line is an event even if the player is called Join, or 1."""
    kind = kind_of(line) if starts_with_a_player(line, players) else None
    return kind is not None and LINES[kind].startswith("<player>")


def parse_event(at: float, line: str, players: Sequence[str]) -> Event:
    line = " ".join(line.split())
    for kind, shape in LINES.items():
        if match := _pattern(shape).fullmatch(line):
            given = {name: text for name, text in match.groupdict().items() if text is not None}
            values = {name: _value(kind, name, text, players) for name, text in given.items()}
            return kind(at, **values)
    raise RefereeError(f"Cannot read '{line[:80]}'. {_remedy(line, players)}")


def _remedy(line: str, players: Sequence[str]) -> str:
    """Offers the line whose verb is nearest, since the names and cards say nothing of the shape."""
    shapes = [re.sub(r"\[.*?\]", "", shape) for shape in LINES.values()]
    place = int(starts_with_a_player(line, players))  # of the verb
    fitting = [shape for shape in shapes if shape.startswith("<player>") == bool(place)]
    verb = "".join(line.lower().split()[place : place + 1])
    verbs = [shape.split()[place] for shape in fitting]
    if nearest := process.extractOne(verb, verbs, scorer=fuzz.ratio, score_cutoff=65):
        offered = [shape for shape in fitting if shape.split()[place] == nearest[0]]
        return f"Did you mean {' or '.join(map(repr, offered))}?"
    return "Write an event like 'flip 5H', 'Ann plays 6H', 'Ann says hello' or 'Ann draws'."


def format_event(event: Event) -> str:
    """The event as a line of a script, in which a bare # would start a comment."""
    return f"{_decimal(event.at)} {describe_event(event)}".replace("#", "\\#")


def describe_event(event: Event) -> str:
    """The event's line without its time. Optional parts at their default are left out."""
    usual = {field.name for field in fields(event) if getattr(event, field.name) == field.default}
    optional_part = r"\[(.*?<(\w+)>)\]"
    shape = re.sub(optional_part, lambda p: "" if p[2] in usual else p[1], LINES[type(event)])
    return re.sub(r"<(\w+)>", lambda name: _text(name[1], getattr(event, name[1])), shape)


@cache
def _pattern(shape: str) -> re.Pattern[str]:
    def named_group(field: re.Match[str]) -> str:
        pattern = _PATTERNS.get(field[1], r"\S+")
        return f"(?P<{field[1]}>{pattern})"

    shape = shape.replace("[", "(?:").replace("]", ")?")
    return re.compile(re.sub(r"<(\w+)>", named_group, shape), re.I)


def _value(kind: type[Event], name: str, text: str, players: Sequence[str]) -> Any:
    match name:
        case "player" | "accused":
            is_unknown = text == NOBODY and issubclass(kind, _MAY_BE_NOBODY)
            return NOBODY if is_unknown else player_named(text, players)
        case "card":
            return None if text == UNREAD and kind in _MAY_BE_UNREAD else parse_card(text)
        case "cards":
            return () if text == UNREAD else _cards(text)
        case "decision":
            at, line = text.split(" ", 1)
            return parse_event(parse_seconds(at), line, players)
        case "count" | "owed" | "cost" | "ruling" | "steps":
            least = 0 if kind is events.SetCount or name in ("cost", "steps") else 1
            most = 99_999 if name == "ruling" else 1000
            if not re.fullmatch("[0-9]{1,5}", text) or not least <= int(text) <= most:
                raise RefereeError(
                    f"'{text[:40]}' is not a {name}. Give a whole number from {least} to {most}."
                )
            return int(text)
        case "until" | "move_at" | "call_at":
            return parse_seconds(text)
        case "verdict":
            return events.Verdict(text.lower())
        case "settings":
            return _settings(text)
        case "clockwise":
            return is_clockwise(text)
        case "unsure" | "refused":
            return True
        case "probability" | "since":
            return float(text)
        case "kind" if rule_id(text) in ("all", RULINGS, UNCALLED, NOBODY):
            return rule_id(text)
        case "kind" | "offence" if rule_id(text) not in OFFENCES:
            raise RefereeError(f"'{text}' is not an offence. {did_you_mean(text, OFFENCES)}")
        case "rule" | "kind" | "offence":
            return rule_id(text)
    return text


def _settings(text: str) -> str:
    try:
        make_rule(json.loads(text))
    except json.JSONDecodeError as error:
        raise RefereeError(f'{error.msg}. Write a rule\'s settings like {{"skip": 1}}.') from None
    return text


def _cards(text: str) -> tuple[Card, ...]:
    names = re.findall(r"[^\s,]+ of [^\s,]+|[^\s,]+", text, re.I)
    if not 1 <= len(names) <= 20:
        raise RefereeError("A play is 1 to 20 cards. Write them like 6S 6H.")
    return tuple(map(parse_card, names))


def _text(name: str, value: Any) -> str:
    match name:
        case "card":
            return str(value or UNREAD)
        case "cards":
            return " ".join(map(str, value)) or UNREAD
        case "decision":
            return f"{_decimal(value.at)} {describe_event(value)}"
        case "clockwise":
            return "clockwise" if value else "counterclockwise"
        case "unsure" | "refused":
            return name
        case "until" | "move_at" | "call_at" | "since" | "probability":
            return _decimal(value)
        case "text" | "reason":
            return " ".join(printable(value).split())
    return str(value)


def _decimal(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")
