"""What the views are sent of the players' own calls, and of their disputes with the referee."""

from dataclasses import asdict
from typing import Any

from referee.domain.events import NOBODY
from referee.game.announcements import Announcement
from referee.game.call_commands import call_to_challenge
from referee.game.evening import Evening
from referee.game.recap import recap_of
from referee.game.round_log import RoundLog
from referee.transcript.story import Line, Story

Data = dict[str, Any]


def latest_call(log: RoundLog) -> Data | None:
    """For as long as it may be challenged, with the verdict once it has been."""
    if not (call := call_to_challenge(log.game)):
        return None
    entries = (record.entry for record in reversed(log.records))
    verdicts = (one for one in entries if isinstance(one, Announcement) and one.about == "verdict")
    verdict = next((one.text for one in verdicts if one.at >= call.at), "")
    caller = "" if call.caller == NOBODY else call.caller
    return {"caller": caller, "words": call.in_quotes, "verdict": verdict}


def recap(log: RoundLog) -> Data | None:
    return asdict(found) if (found := recap_of(log)) else None


def disputed_lines(evening: Evening) -> list[tuple[RoundLog, Line]]:
    """The open disputes of any round, and the settled ones of this round and the last."""
    logs = (log for log in evening.rounds if log.disputes)
    return [
        (log, line)
        for log in logs
        if log.open_disputes or log in evening.rounds[-2:]
        for line in Story(evening, log).lines
        if line.disputed_by
    ]


def outcome(line: Line) -> str:
    return "withdrawn" if not line.fouls else "stands" if line.is_upheld else "open"
