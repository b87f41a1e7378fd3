"""What the views are sent of a round's story, with its disputes and its evidence.

A phone gets no id of a record or a ruling, since the gaps between those would count the suspicions.
It knows a penalty by its place among those that were announced.
"""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from referee.domain import events
from referee.game.evening import Evening
from referee.game.round_log import RoundLog
from referee.game.session import Session
from referee.transcript.story import Line, Story

Data = dict[str, Any]


def timeline(session: Session, is_host: bool) -> list[Data]:
    """The latest comes first. Each entry has a `key` that stays the same as the round goes on."""
    log, lines = session.evening.log, _shown_lines(session, is_host)
    return [{"key": place} | _entry(line, log, is_host) for place, line in enumerate(lines)][::-1]


def disputes(evening: Evening, is_host: bool) -> list[Data]:
    return [
        _entry(line, log, is_host) | {"round": log.number, "outcome": _outcome(line)}
        for log, line in _disputed_lines(evening)
    ]


def evidence_offered(session: Session, is_host: bool) -> dict[str, str]:
    """The file behind each address that this view has been given."""
    lines = [(session.evening.log, line) for line in _shown_lines(session, is_host)]
    return {
        address: getattr(line.evidence, kind)
        for log, line in (*lines, *_disputed_lines(session.evening))
        for kind, address in _addresses(line, log, is_host).items()
    }


def _shown_lines(session: Session, is_host: bool) -> list[Line]:
    confirmable = {foul.id for foul in session.round.confirmable}
    may_see_doubts = is_host and not session.round.players_call  # the host plays too

    def is_shown(line: Line) -> bool:
        if line.kind == "suspicion":
            return may_see_doubts and line.ruling in confirmable
        if line.kind == "rethink":
            return may_see_doubts
        is_a_sound = isinstance(line.event, events.Knock | events.Slap)
        return not (is_a_sound or line.kind in ("speech", "talk", "escaped"))

    story = Story(session.evening, session.evening.log, unnamed=session.doubted_names)
    return [line for line in story.lines if is_shown(line)]


def _disputed_lines(evening: Evening) -> Iterator[tuple[RoundLog, Line]]:
    """The open disputes of any round, and the settled ones of this round and the last."""
    for log in evening.rounds:
        if log.disputes and (log.open_disputes or log in evening.rounds[-2:]):
            yield from ((log, line) for line in Story(evening, log).lines if line.disputed_by)


def _outcome(line: Line) -> str:
    return "withdrawn" if not line.fouls else "stands" if line.is_upheld else "open"


def _entry(line: Line, log: RoundLog, is_host: bool) -> Data:
    entry: Data = {"kind": line.kind, "at": line.at, "text": line.text, "player": line.player}
    if is_host:
        entry["key"] = f"{line.seq} {line.text}"
    if is_host and isinstance(line.event, events.Flip | events.CardMove):
        has_a_card = isinstance(line.event, events.Flip | events.Play)
        player = getattr(line.event, "player", None)
        entry |= {"key": line.seq, "move": line.seq, "has_a_card": has_a_card, "player": player}
    if not line.ruling:
        return entry
    ruling, *standing = (
        number if is_host else log.announced.index(number) + 1
        for number in (line.ruling, *(foul.id for foul in line.fouls))
    )
    kept = line.evidence
    evidence = kept and {"heard": kept.heard, "doubt": kept.doubt} | _addresses(line, log, is_host)
    key = line.seq if is_host else f"{log.number} {ruling} {line.at}"
    entry |= {"key": key, "ruling": ruling, "evidence": evidence}
    if line.kind != "suspicion":
        entry |= {"kind": "penalty", "standing": standing}
        entry |= {"disputed_by": line.disputed_by, "upheld": line.is_upheld}
    return entry


def _addresses(line: Line, log: RoundLog, is_host: bool) -> dict[str, str]:
    """The whole picture may show the cards in a hand, so a phone gets only the pile's."""
    if not line.evidence:
        return {}
    kinds = ("pile", "sound", *(["picture"] if is_host else []))
    files = {kind: file for kind in kinds if (file := getattr(line.evidence, kind))}
    if is_host:
        return files
    stem = f"evidence/{log.number}-{log.announced.index(line.ruling) + 1}"
    return {kind: f"{stem}-{kind}{PurePosixPath(file).suffix}" for kind, file in files.items()}
