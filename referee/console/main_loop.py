"""The main thread's loop. It steps the game and runs the page's requests, so no lock is needed."""

import queue
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from referee.console.preview import Preview
from referee.console.recent_history import RecentHistory
from referee.errors import RefereeError
from referee.runtime.live_game import LiveGame
from referee.runtime.practice_game import PracticeGame

Activity = LiveGame | PracticeGame
Answer = TypeVar("Answer")
Request = tuple[Callable[[], Any], Future[Any]]


class MainLoop:
    def __init__(self, activity: Activity | None = None) -> None:
        self.activity: Activity | None = None
        self.history: RecentHistory | None = None
        self.preview = Preview()
        self.running = False
        self._requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
        if activity:
            self.begin(activity)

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

    def begin(self, activity: Activity) -> None:
        self.activity, self.running = activity, True
        self.history = RecentHistory(activity.stored_session)

    def current_game(self) -> Activity:
        if not self.activity:
            raise RefereeError("No game is being played. Start one first.")
        return self.activity

    def close(self) -> None:
        self.preview.close()
        activity, self.activity, self.history = self.activity, None, None
        if activity:
            activity.close()
