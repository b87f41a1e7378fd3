"""The story of the round in play, less whatever one view of the console may not see."""

from typing import Any

from referee.domain import events
from referee.game.session import Session
from referee.transcript.story import Line, Story

Data = dict[str, Any]
_CORRECTABLE = events.Flip | events.CardMove


def timeline(session: Session, is_host: bool) -> list[Data]:
    """The latest comes first. Each entry has a `key` that stays the same as the round goes on."""
    confirmable = {foul.id for foul in session.round.confirmable}

    def is_shown(line: Line) -> bool:
        if line.kind == "suspicion":
            return is_host and line.ruling in confirmable
        is_a_sound = line.kind == "speech" or isinstance(line.event, events.Knock | events.Slap)
        return not is_a_sound and (is_host or line.kind != "rethink")

    story = Story(session.evening, session.evening.log, unnamed=session.doubted_names)
    return [_entry(line, is_host) for line in reversed(story.lines) if is_shown(line)]


def _entry(line: Line, is_host: bool) -> Data:
    entry: Data = {"kind": line.kind, "key": f"{line.seq} {line.text}"}
    entry |= {"at": line.at, "text": line.text, "player": line.player}
    if isinstance(line.event, _CORRECTABLE):
        has_a_card = isinstance(line.event, events.Flip | events.Play)
        player = getattr(line.event, "player", None)
        entry |= {"key": line.seq, "move": line.seq, "has_a_card": has_a_card, "player": player}
    if line.ruling:
        # The whole picture may show the cards in a hand.
        shown = ("pile", "sound", "heard", "doubt", *(["picture"] if is_host else []))
        evidence = line.evidence and {name: getattr(line.evidence, name) for name in shown}
        entry |= {"key": line.seq, "ruling": line.ruling, "evidence": evidence}
    if line.ruling and line.kind != "suspicion":
        entry |= {"kind": "penalty", "standing": [foul.id for foul in line.fouls]}
        entry |= {"disputed_by": line.disputed_by, "upheld": line.is_upheld}
    return entry
