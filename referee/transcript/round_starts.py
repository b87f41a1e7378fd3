"""Tells which round each record belongs to, even if the line that began the round is lost.

Events, rulings and announcements carry their round's number. Older journals lack it, so there the
signs are the announcement "Round 2.", and play from a new first card after the round's end.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from referee.domain import events
from referee.game.session import ROUND_CANCELLED
from referee.script.notation import kind_of
from referee.transcript.lines import DAMAGED
from referee.transcript.records import Record

_ANNOUNCED = re.compile(r"Round ([0-9]{1,6})\. \S+ deals\.")
# After one of these, a round that had ended may be going on again.
_REOPENING = (
    events.Play,
    events.Undo,
    events.Retract,
    events.PlayOn,
    events.TakeBack,
    events.CorrectCard,
    events.CorrectPlayer,
    events.CorrectSeats,
)


def round_numbers(records: Sequence[Record]) -> Iterator[int]:
    """One for each record: 0 before the first round, and one less again after a cancelled round."""
    claims, number = _trusted_claims(records), 0
    has_ended = has_a_card = lacks_a_line = False
    for place, record in enumerate(records):
        kind, claim, before = _kind(record), claims.get(place, 0), number
        if kind == "round":
            number = max(number + 1, claim)
        elif claim > number:
            number = claim
        elif kind == ROUND_CANCELLED or ("round" in record and claim == number - 1):
            # A round that has ended was not cancelled: the lines of the one after it are lost.
            is_possible = not (has_ended if kind == ROUND_CANCELLED else has_a_card)
            number -= number > 1 and is_possible
        elif kind is events.Flip and "round" not in record:
            number += not number or (has_ended and _begins_a_round(records, place, lacks_a_line))
        if number != before:
            has_ended = has_a_card = number < before
        has_a_card |= kind is events.Flip
        ends = kind is events.End or record.get("what") == "won"
        has_ended = ends or (has_ended and kind not in _REOPENING)
        lacks_a_line = has_ended and (lacks_a_line or kind == DAMAGED)  # since the round's end
        yield number


def _kind(record: Record) -> object:
    """The class of an event, and the type of any other record."""
    return kind_of(record["line"]) if record["type"] == "event" else record["type"]


def _trusted_claims(records: Sequence[Record]) -> dict[int, int]:
    """The numbers that records give, by place. A digit may be garbled, so each needs a second."""
    claims = [(place, claim) for place, one in enumerate(records) if (claim := _claim(one))]
    trusted = {}
    for index, (place, claim) in enumerate(claims):
        earlier = claims[index - 1] if index else (-1, 0)
        later = claims[index + 1] if index + 1 < len(claims) else (-1, 0)
        # In an older journal, the announcement is all that is left of a lost line.
        follows_a_start = place and records[place - 1]["type"] == "round"
        is_next = _announced(records[place]) == earlier[1] + 1 and not follows_a_start
        if claim in (earlier[1], later[1]) or is_next:
            trusted[place] = claim
    return trusted


def _claim(record: Record) -> int:
    claim = record.get("number") or record.get("round")
    return claim if isinstance(claim, int) else _announced(record)


def _announced(record: Record) -> int:
    said = record["type"] == "announcement" and _ANNOUNCED.fullmatch(record["text"])
    return int(said[1]) if said else 0


def _begins_a_round(records: Sequence[Record], flip: int, lacks_a_line: bool) -> bool:
    """Players may go on after the end without beginning a round, but then no move is judged."""
    is_played_on = False
    for record in islice(records, flip + 1, None):
        if (kind := _kind(record)) is events.Play:
            is_played_on = True
        elif kind in ("round", *_REOPENING):
            break
        if is_played_on and (lacks_a_line or _judges_a_move(record)):
            return True
    return False


def _judges_a_move(record: Record) -> bool:
    return record.get("what") in ("penalty", "refused", "won") and record.get("offence") != "called"
