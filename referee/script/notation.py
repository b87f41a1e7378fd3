"""One event as one line of text. Scripts, the keyboard and the journal all use these lines."""

import re
from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from typing import Any

from referee.domain import events
from referee.domain.cards import Card, parse_card
from referee.domain.events import NOBODY, RULINGS, Event
from referee.domain.words import rule_id
from referee.engine.setup import is_clockwise, player_named
from referee.errors import RefereeError, did_you_mean
from referee.rules.schema import OFFENCES

LATEST = 1_000_000  # seconds
UNREAD = "??"  # a card that could not be read

_FOUL = (
    "<player> <offence> <cost>[ under <rule>][ <refused>] since <since>"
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
    events.Assign: "assign <player>",
    events.Overrule: "overrule <player>",
    events.Withdraw: "withdraw <ruling>",
    events.Confirm: "confirm <ruling> <player>",
    events.Penalise: "penalise <player>",
    events.Pause: "pause",
    events.Resume: "resume",
    events.StopCalling: "stop calling <rule>",
    events.WarmUp: "warm-up",
    events.PlayOn: "play-on",
    events.CorrectCard: "correct card <card>[ at <move_at>]",
    events.CorrectPlayer: "correct player <player>[ at <move_at>]",
    events.SetTop: "set top <card>",
    events.SetTurn: "set turn <player>",
    events.SetDirection: "set direction <clockwise>",
    events.SetCount: "set count <player> <count>",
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
    **dict.fromkeys(("cards", "card", "rival"), ".+?"),
    **{flag: flag for flag in ("unsure", "refused")},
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


def parse_event(at: float, line: str, players: Sequence[str]) -> Event:
    line = " ".join(line.split())
    for kind, shape in LINES.items():
        if match := _pattern(shape).fullmatch(line):
            given = {name: text for name, text in match.groupdict().items() if text is not None}
            values = {name: _value(kind, name, text, players) for name, text in given.items()}
            return kind(at, **values)
    shapes = [re.sub(r"\[.*?\]", "", shape) for shape in LINES.values()]
    starts_with_a_player = line and line.split()[0] in players
    as_a_shape = re.sub(r"^\S+", "<player>", line) if starts_with_a_player else line
    remedy = did_you_mean(as_a_shape.lower(), shapes[::-1], most=8)
    raise RefereeError(f"Cannot read '{line[:80]}'. {remedy}")


def format_event(event: Event) -> str:
    return f"{_decimal(event.at)} {describe_event(event)}"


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
        case "count" | "cost" | "ruling":
            least = 0 if kind is events.SetCount or name == "cost" else 1
            most = 99_999 if name == "ruling" else 1000
            if not re.fullmatch("[0-9]{1,5}", text) or not least <= int(text) <= most:
                raise RefereeError(
                    f"'{text[:40]}' is not a {name}. Give a whole number from {least} to {most}."
                )
            return int(text)
        case "until" | "move_at":
            return parse_seconds(text)
        case "clockwise":
            return is_clockwise(text)
        case "unsure" | "refused":
            return True
        case "probability" | "since":
            return float(text)
        case "kind" if rule_id(text) in ("all", RULINGS, NOBODY):
            return rule_id(text)
        case "kind" | "offence" if rule_id(text) not in OFFENCES:
            raise RefereeError(f"'{text}' is not an offence. {did_you_mean(text, OFFENCES)}")
        case "rule" | "kind" | "offence":
            return rule_id(text)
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
        case "clockwise":
            return "clockwise" if value else "counterclockwise"
        case "unsure" | "refused":
            return name
        case "until" | "move_at" | "since" | "probability":
            return _decimal(value)
        case "text" | "reason":
            return " ".join(value.replace("#", " ").split())
    return str(value)


def _decimal(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")
