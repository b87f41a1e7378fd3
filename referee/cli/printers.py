"""A session as it happens, for people or for programs."""

import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TextIO

from referee.domain import events
from referee.domain.rulings import Penalty
from referee.domain.words import printable
from referee.engine.round import Round
from referee.errors import RefereeError
from referee.game.announcements import Announcement
from referee.game.as_seen import move_as_first_seen
from referee.game.recap import recap_of
from referee.game.records import Entry, Guessed, Notice, Undone
from referee.game.round_log import RoundLog
from referee.game.session import Session
from referee.game.status import scores
from referee.game.wording import as_shown, timestamp
from referee.script.notation import format_event
from referee.storage.files import is_for_lack_of_space
from referee.transcript.stored_session import StoredSession
from referee.transcript.story import Story


def print_json(**fields: Any) -> None:
    _print_if_there_is_room(json.dumps(fields), sys.stdout)


def warn(text: str) -> None:
    _print_if_there_is_room(printable(text), sys.stderr)


def _show(text: str) -> None:
    _print_if_there_is_room(printable(text), sys.stdout)


def _print_if_there_is_room(line: str, stream: TextIO) -> None:
    """A log on a full disk must not end the game. If it is still full at the end, `run` says so."""
    try:
        print(line, file=stream)
    except OSError as error:
        if not is_for_lack_of_space(error):
            raise


def report_mishaps(stored_sessions: Sequence[StoredSession]) -> None:
    """For closed sessions. Raises if anything is lost, so that the exit status shows it."""
    mishaps = " ".join(mishap for one in stored_sessions for mishap in one.mishaps)
    if not all(one.is_whole for one in stored_sessions):
        raise RefereeError(mishaps)
    if mishaps:
        warn(mishaps)


def summary_of(game: Round, hidden: frozenset[str] = frozenset()) -> dict[str, list[Any]]:
    return {
        "penalties": [_penalty(penalty, hidden) for penalty in game.penalties],
        "winners": game.winners,
    }


def _penalty(penalty: Penalty, hidden: frozenset[str]) -> dict[str, Any]:
    return {
        "at": round(penalty.at, 3),
        "player": penalty.player,
        "offence": penalty.offence,
        "cards": penalty.cards,
        "rule": "" if penalty.rule in hidden else penalty.rule,
    }


class TextPrinter:
    def __init__(self, session: Session, moves: bool = True) -> None:
        self._session, self._moves = session, moves
        self._recapped: RoundLog | None = None

    def __call__(self, entry: Entry) -> None:
        if isinstance(entry, Announcement):
            _show(f"{timestamp(entry.at)}  >> {entry.as_said}")
        elif isinstance(entry, Notice):
            warn(entry.text)
        elif self._moves and isinstance(entry, events.Event | Undone | Guessed):
            evening = self._session.evening
            story = Story(evening, evening.log, unnamed=self._session.doubted_names)
            for line in story.lines_about(entry):
                _show(f"{timestamp(entry.at)}  {line.text}")
        self._show_the_recap(entry)

    def _show_the_recap(self, entry: Entry) -> None:
        """Once the last of the step that ended the round has been told."""
        rounds = self._session.evening.rounds
        for log in (log for log in rounds[-2:] if log.records and log.records[-1].entry is entry):
            if log is not self._recapped and (recap := recap_of(log)) and recap.lines:
                self._recapped = log
                _show("\n".join(recap.lines))

    def finish(self) -> None:
        _show(scores(self._session.evening))


def _without_secrets(event: events.Event, log: RoundLog) -> events.Event:
    """A rule's id may be that of a shipped rule, and so tell all of it."""
    if getattr(event, "rule", None) not in log.secret_rules:
        return event
    blanks: dict[str, Any] = {"rule": "secret"}
    if isinstance(event, events.Adopt):
        blanks["settings"] = "{}"
    return replace(event, **blanks)


class JsonPrinter:
    def __init__(self, session: Session) -> None:
        self._session = session

    def __call__(self, entry: Entry) -> None:
        if isinstance(entry, events.Event):
            log = self._session.evening.log
            seq = next((one.seq for one in reversed(log.records) if one.entry is entry), 0)
            entry = as_shown(move_as_first_seen(seq, entry, log), self._session.doubted_names)
        match entry:
            case events.Play(at, player, cards):
                print_json(type="play", at=at, player=player, cards=[*map(str, cards)])
            case events.Draw(at, player, count) | events.Collect(at, player, count):
                for _ in range(count):
                    print_json(type="draw", at=at, player=player)
            case events.Flip(at, card):
                print_json(type="flip", at=at, card=card and str(card))
            case events.Undo(at, move_at):
                print_json(type="undo", at=at, move_at=move_at)
            case events.Retract(at, decision):
                decision = _without_secrets(decision, self._session.evening.log)
                print_json(type="retract", at=at, line=format_event(decision))
            case Announcement(at):
                print_json(type="announcement", at=at, text=entry.as_said, aloud=entry.aloud)
            case Notice(at, text):
                print_json(type="notice", at=at, text=text)

    def finish(self) -> None:
        rounds = [summary_of(log.game, log.hidden) for log in self._session.evening.rounds]
        whole = {key: [item for one in rounds for item in one[key]] for key in rounds[0]}
        print_json(type="summary", **whole)
