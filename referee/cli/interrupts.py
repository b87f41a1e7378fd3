"""Ctrl-C as a request to stop between two steps, so that nothing is left half done."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Interruption(threading.Event):
    is_a_shutdown = False  # the system asked for it, and not the user


@contextmanager
def interruption() -> Iterator[Interruption]:
    """Yields an event that the first Ctrl-C sets. A second Ctrl-C stops at once."""
    interrupted = Interruption()

    def interrupt(kind: int, _frame: object) -> None:
        if interrupted.is_set():
            raise KeyboardInterrupt
        interrupted.is_a_shutdown = kind == signal.SIGTERM
        interrupted.set()

    before = {kind: signal.signal(kind, interrupt) for kind in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield interrupted
    finally:
        for kind, handler in before.items():
            signal.signal(kind, handler)
