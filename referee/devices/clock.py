"""The clock that stamps every capture of a live session."""

import time


class Clock:
    """Monotonic seconds from a chosen start. All of a session's devices share one."""

    def __init__(self, start: float = 0.0) -> None:
        self.set(start)

    def set(self, now: float) -> None:
        self._zero = time.monotonic() - now

    def __call__(self) -> float:
        return time.monotonic() - self._zero
