"""Runs the listener's calls in order on a second thread, so that no frame waits for Vosk."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from referee.domain.observations import Observation
from referee.speech.listener import Listener

MOST_WAITING = 40  # calls: about two seconds of a microphone's sound
_THREAD = ThreadPoolExecutor(1, "listener")


class ListenerThread:
    def __init__(self, listener: Listener, real_time: bool) -> None:
        """Unless in `real_time`, each call is made at once, so no ruling depends on speed."""
        self.reported_to = 0.0  # as far as results have been taken
        self._listener, self._real_time = listener, real_time
        self._calls: deque[Future[None]] = deque()
        self._results: deque[tuple[list[Observation], float]] = deque()

    def submit(self, call: Callable[..., list[Observation] | None], *arguments: Any) -> None:
        def run() -> None:
            self._results.append((call(*arguments) or [], self._listener.reported_to))

        if self._real_time:
            self._calls.append(_THREAD.submit(run))
        else:
            run()

    def take_results(self, wait: bool = False) -> list[Observation]:
        """What the finished calls have heard. With `wait`, the listener is then idle."""
        heard, calls = [], self._calls
        while calls and (wait or calls[0].done() or len(calls) > MOST_WAITING):
            calls.popleft().result()  # raises what the call raised
        while self._results:
            observations, self.reported_to = self._results.popleft()
            heard += observations
        return heard
