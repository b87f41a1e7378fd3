"""A process for slow work on rules. A thread would take Python's lock from the camera's thread."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

from referee.errors import RefereeError

Result = TypeVar("Result")


class Worker:
    """The process starts with the first piece of work."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._starting = threading.Lock()  # each network is served from its own thread

    async def run(self, work: Callable[[], Result]) -> Result:
        spawn = multiprocessing.get_context("spawn")
        with self._starting:
            pool = self._pool = self._pool or ProcessPoolExecutor(1, spawn, _follow_the_parent)
        try:
            return await asyncio.wrap_future(pool.submit(work))
        except BrokenExecutor:
            self._pool = None
            raise RefereeError("I was interrupted while working that out. Try it again.") from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _follow_the_parent() -> None:
    """Leaves Ctrl-C to the referee, and ends if the referee is killed."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
