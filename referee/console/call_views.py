"""What the views are sent of the players' own calls."""

from dataclasses import asdict
from typing import Any

from referee.domain.events import NOBODY
from referee.game.announcements import Announcement
from referee.game.call_commands import call_to_challenge
from referee.game.recap import recap_of
from referee.game.round_log import RoundLog

Data = dict[str, Any]


def latest_call(log: RoundLog) -> Data | None:
    """For as long as it may be challenged, with the verdict once it has been."""
    if not (call := call_to_challenge(log)):
        return None
    entries = (record.entry for record in reversed(log.records))
    verdicts = (one for one in entries if isinstance(one, Announcement) and one.about == "verdict")
    verdict = next((one.text for one in verdicts if one.at >= call.at), "")
    caller = "" if call.caller == NOBODY else call.caller
    return {"caller": caller, "words": call.in_quotes, "verdict": verdict}


def recap(log: RoundLog) -> Data | None:
    return asdict(found) if (found := recap_of(log)) else None
