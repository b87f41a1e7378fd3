"""Runs slow work in other processes, so that nobody's waits for anybody else's."""

import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext
from typing import Any

from referee.devices.processes import Worker
from referee.errors import RefereeError

MOST_WAITING = 8  # requests of one asker
MOST_FOR_PHONES = 6  # processes at once, for memory's sake. The host has one more
KEPT_IDLE_FOR = 120.0  # seconds. One process is always kept, since starting one is slow
PHONES_TIMEOUT, HOSTS_TIMEOUT = 120.0, 3600.0

Asker = str | None  # a phone's id, or None for the host


class Workers:
    """Each asker has one piece of work done at a time, in the order asked."""

    def __init__(self) -> None:
        self._lock, self._for_phones = threading.Lock(), threading.Semaphore(MOST_FOR_PHONES)
        self._queues: dict[Asker, ThreadPoolExecutor] = {}
        self._unfinished = Counter[Asker]()
        self._idle: dict[Worker, threading.Timer] = {}
        self._busy: set[Worker] = set()
        self._is_closed = False

    def is_working_for(self, asker: Asker) -> bool:
        return asker in self._queues

    def submit(self, asker: Asker, work: Callable[[], Any]) -> Future[Any]:
        with self._lock:
            if self._unfinished[asker] >= MOST_WAITING:
                raise RefereeError("I am still working on what you asked before. Wait a moment.")
            self._unfinished[asker] += 1
            if asker not in self._queues:
                self._queues[asker] = ThreadPoolExecutor(1)
            answer = self._queues[asker].submit(self._run, asker, work)
        answer.add_done_callback(lambda _: self._finished(asker))
        return answer

    def close(self) -> None:
        """Ends all work at once. Any thread may call this."""
        with self._lock:
            self._is_closed, workers = True, [*self._idle, *self._busy]
        for worker in workers:
            worker.close()

    def _run(self, asker: Asker, work: Callable[[], Any]) -> Any:
        is_host = asker is None
        with nullcontext() if is_host else self._for_phones:
            worker = self._take()
            try:
                return worker.call(work, timeout=HOSTS_TIMEOUT if is_host else PHONES_TIMEOUT)
            finally:
                self._put_back(worker)

    def _finished(self, asker: Asker) -> None:
        with self._lock:
            self._unfinished[asker] -= 1
            if not self._unfinished[asker]:
                del self._unfinished[asker]
                self._queues.pop(asker).shutdown(wait=False)

    def _take(self) -> Worker:
        with self._lock:
            if self._is_closed:
                raise RefereeError("The referee has stopped.")
            if self._idle:
                worker, retirement = self._idle.popitem()
                retirement.cancel()
            else:
                worker = Worker("Working that out", "Try it again.")
            self._busy.add(worker)
            return worker

    def _put_back(self, worker: Worker) -> None:
        retirement = threading.Timer(KEPT_IDLE_FOR, self._retire, [worker])
        retirement.daemon = True
        with self._lock:
            self._busy.remove(worker)
            self._idle[worker] = retirement
        retirement.start()

    def _retire(self, worker: Worker) -> None:
        with self._lock:
            if len(self._idle) < 2 or worker not in self._idle:
                return
            del self._idle[worker]
        worker.close()
