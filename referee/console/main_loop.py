"""The main thread's loop. It steps the game and runs the page's requests, so no lock is needed."""

import queue
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from referee.console import past_evenings
from referee.console.phones import Phones, Table
from referee.console.preview import Preview
from referee.console.remembered import Choices, LastTable
from referee.errors import RefereeError
from referee.runtime.live_game import LiveGame
from referee.runtime.practice_game import PracticeGame
from referee.transcript.folders import JOURNAL, list_evenings
from referee.transcript.stored_session import StoredSession
from referee.transcript.summary import read_summary

CARRIES_ON_WITHIN = 3600.0  # seconds after a crash. Later, the host chooses

Activity = LiveGame | PracticeGame
Answer = TypeVar("Answer")
Request = tuple[Callable[[], Any], Future[Any]]


class MainLoop:
    def __init__(self, activity: Activity | None = None) -> None:
        self.activity: Activity | None = None
        self.preview, self.choices = Preview(), Choices.load()
        self.running = self.is_demo = False
        self.result: past_evenings.Result | None = None  # of the evening that has just ended
        self.unsaved: list[StoredSession] = []  # those that ended with a mishap
        self.phones = Phones()
        self._requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
        if activity:
            self.begin(activity)

    @property
    def table(self) -> Table:
        if not self.activity:
            return Table(self.choices.players)
        evening = self.activity.session.evening
        return Table(evening.everyone, evening if isinstance(self.activity, LiveGame) else None)

    def submit(self, work: Callable[[], Answer]) -> Future[Answer]:
        """Queues work for the main thread. Any thread may call this."""
        answer: Future[Answer] = Future()
        self._requests.put((work, answer))
        return answer

    def step(self) -> None:
        for _ in range(self._requests.qsize()):
            work, answer = self._requests.get()
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(work())
                except Exception as error:  # a bad request must never end the game
                    answer.set_exception(error)
        if self.activity and self.running:
            self.running = self.activity.step()
        else:
            self.preview.step()
            time.sleep(0.02)

    def begin(self, activity: Activity, is_demo: bool = False) -> None:
        self.activity, self.running, self.is_demo, self.result = activity, True, is_demo, None
        if isinstance(activity, LiveGame) and not activity.options.video:
            # The journal has the modes.
            options = replace(activity.options, quiet=False, evidence=True)
            LastTable(folder=activity.stored_session.folder.absolute(), options=options).save()

    def carry_on(self) -> None:
        """Takes up the last evening, with its devices, if it has just been interrupted."""
        last = LastTable.load()
        if last.folder and (journal := last.folder / JOURNAL).is_file():
            is_recent = time.time() - journal.stat().st_mtime < CARRIES_ON_WITHIN
            if is_recent and not read_summary(last.folder).is_closed:
                self.begin(LiveGame(StoredSession.resumed(last.folder), last.options, []))

    def current_game(self) -> Activity:
        if not self.activity:
            raise RefereeError("No game is being played. Start one first.")
        return self.activity

    def current_table(self) -> LiveGame:
        if not isinstance(self.activity, LiveGame):
            raise RefereeError("No game is being played at a table. Start an evening first.")
        return self.activity

    def current_practice(self) -> PracticeGame:
        if not isinstance(practice_game := self.current_game(), PracticeGame):
            raise RefereeError("This is a real game. Play your card on the table.")
        return practice_game

    def check_idle(self) -> None:
        if self.activity:
            raise RefereeError("A game is being played. End it first.")

    def folder_of(self, evening: str) -> Path:
        """A page can name only a listed evening, or the one that has just ended."""
        folders = [*([self.result.folder] if self.result else []), *list_evenings()]
        if not (folder := next((one for one in folders if one.name == evening), None)):
            raise RefereeError("That evening is no longer here. Choose another.")
        return folder

    def close(self) -> None:
        self.preview.close()
        activity, self.activity = self.activity, None
        if activity:
            activity.close()
            if activity.stored_session.mishaps:
                self.unsaved.append(activity.stored_session)
        if isinstance(activity, LiveGame) and not self.is_demo:
            self.result = past_evenings.result_of(activity.stored_session)
