"""A round as the console lists it: every move as it now stands, with the rulings between."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from referee.console.main_loop import Table
from referee.console.round_log import Remarks
from referee.domain import events
from referee.engine.round import Round
from referee.game.announcements import culprit, reason_for
from referee.game.session import Session
from referee.transcript.records import latest_calls
from referee.transcript.wording import describe_correction, describe_move, describe_undoing

Data = dict[str, Any]
_CORRECTABLE = events.Flip | events.Play | events.Draw | events.Collect


def timeline(table: Table, is_host: bool) -> list[Data]:
    """The latest comes first. Each entry has a `key` that stays the same as the round goes on."""
    game, remarks = table.game.session.round, table.log.current
    entries = [*_moves(table.game.session), *calls(game, remarks, is_host), *_corrections(table)]
    if is_host:
        entries += [*_suspicions(table), *_notices(remarks)]
    return sorted(entries, key=lambda entry: entry["at"])[::-1]


def _entry(kind: str, key: object, at: float, text: str, **more: Any) -> Data:
    return {"kind": kind, "key": f"{kind} {key}", "at": at, "text": text, **more}


def _moves(session: Session) -> Iterator[Data]:
    at_once = Counter[float]()
    for event in map(session.as_shown, session.round.history):
        at_once[event.at] += 1
        key, player = f"{event.at} {at_once[event.at]}", getattr(event, "player", None)
        if isinstance(event, _CORRECTABLE):
            has_a_card = isinstance(event, events.Flip | events.Play)
            text = describe_move(event)
            yield _entry("move", key, event.at, text, player=player, has_a_card=has_a_card)
        elif isinstance(event, events.TakeBack | events.Reshuffle | events.Leaves):
            yield _entry("remark", key, event.at, describe_move(event))


def calls(game: Round, remarks: Remarks, is_host: bool) -> Iterator[Data]:
    standing = {penalty.id: penalty for penalty in game.penalties}
    last_call = latest_calls(remarks.calls)
    for place, call in enumerate(remarks.calls):
        if not call["rulings"]:
            yield _entry("said", place, call["at"], call["text"])
            continue
        first = call["rulings"][0]
        stand = [n for n in call["rulings"] if n in standing and last_call[n] is call]
        named = culprit(standing[stand[0]]) if stand else ""  # it may have been "whoever" at first
        yield _entry(
            "penalty",
            place,
            call["at"],
            f"{named}:{call['text'].partition(':')[2]}" if named else call["text"],
            standing=stand,
            player=standing[stand[0]].player if stand else None,
            disputed_by=remarks.disputes.get(first, []),
            upheld=first in remarks.upheld,
            ruling=first,
            evidence=_evidence(remarks, first, is_host),
        )


def _suspicions(table: Table) -> Iterator[Data]:
    session = table.game.session
    for foul in session.round.confirmable:
        reason = reason_for(foul, session.round.ruleset.customs, session.learners)
        yield _entry(
            "suspicion",
            foul.id,
            foul.at,
            f"{culprit(foul)}: {reason}?",
            ruling=foul.id,
            player=foul.player,
            evidence=_evidence(table.log.current, foul.id, is_host=True),
        )


def _corrections(table: Table) -> Iterator[Data]:
    for decision in table.undo_stack.of_this_round:
        match [event for event in decision.events if not isinstance(event, events.CorrectSeats)]:
            case [events.Undo() | events.CorrectCard() | events.CorrectPlayer() as event, *_]:
                yield _entry("correction", event.at, event.at, describe_move(event))
            case [event, *_] if text := describe_correction(event, secret=True):
                yield _entry("correction", event.at, event.at, text)
    for place, note in enumerate(table.log.current.undone):
        yield _entry("correction", place, note["at"], describe_undoing(note["text"]))


def _notices(remarks: Remarks) -> Iterator[Data]:
    for notice in remarks.notices:
        yield _entry("notice", f"{notice['at']} {notice['text']}", notice["at"], notice["text"])


def _evidence(remarks: Remarks, ruling: int, is_host: bool) -> Data | None:
    """The whole picture may show the cards in a hand."""
    shown = ("pile", "sound", "heard", "doubt", *(["picture"] if is_host else []))
    record = remarks.evidence.get(ruling)
    return record and {key: record.get(key) for key in shown}
