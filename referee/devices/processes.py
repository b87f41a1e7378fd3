"""Child processes, for work that is slow, or that may crash or hang."""

import contextlib
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any, TypeVar, cast

from referee.errors import RefereeError

Result = TypeVar("Result")
_ILLEGAL_INSTRUCTION = (-signal.SIGILL, 0xC000001D)  # exit codes, the second on Windows


def detached() -> dict[str, Any]:
    """Options for `subprocess` that keep Ctrl-C from a child, so that we can close it in order."""
    if sys.platform == "win32":  # where it goes to every process that shares the console
        return {"creationflags": subprocess.CREATE_NO_WINDOW}
    return {"start_new_session": True}


class Worker:
    """Calls functions, one at a time, in a process of its own.

    The process starts with the first call, and again after it has crashed or hung. A function
    may keep state in its module from one call to the next.
    """

    def __init__(self, name: str, remedy: str = "") -> None:
        """`name` and `remedy` begin and end the error for a crash or a hang."""
        self._name, self._remedy = name, remedy
        self._running: tuple[multiprocessing.process.BaseProcess, Connection] | None = None
        self._calling, self._starting = threading.Lock(), threading.Lock()
        self._is_closed = False

    def call(
        self, function: Callable[..., Result], *arguments: object, timeout: float = 3600
    ) -> Result:
        """Returns what the function returns. Every kind of failure raises a RefereeError."""
        with self._calling:
            answer = self._exchange((function, arguments), timeout)
            if isinstance(answer, _Crash):
                self.restart()
                raise RefereeError(f"{self._name} failed: {answer}. {self._remedy}".strip())
        if isinstance(answer, RefereeError):
            raise answer
        return cast(Result, answer)

    def restart(self) -> None:
        """Ends the process, and any call that is waiting for it. The next call starts another."""
        with self._starting:
            if self._running:
                process, self._running = self._running[0], None
                process.kill()
                process.join()

    def close(self) -> None:
        """Any thread may call this."""
        self._is_closed = True
        self.restart()

    def _exchange(self, request: object, timeout: float) -> object:
        try:
            process, connection = self._started()
        except OSError as error:
            return _Crash(f"its process cannot start ({error.strerror})")
        began, deadline = time.monotonic(), threading.Timer(timeout, process.kill)
        deadline.daemon = True
        deadline.start()
        try:
            connection.send(request)  # which waits too, if the request is long
            return connection.recv()
        except (EOFError, OSError):
            if time.monotonic() - began >= timeout:
                return _Crash(f"it gave no answer in {timeout:.0f} seconds")
            process.join(1)
            return _Crash(_describe_exit(process.exitcode))
        finally:
            deadline.cancel()

    def _started(self) -> tuple[multiprocessing.process.BaseProcess, Connection]:
        with self._starting:
            if self._is_closed:
                raise RefereeError(f"{self._name} has been closed.")
            if not (self._running and self._running[0].is_alive()):
                # Or it would import a queue.py or the like from the user's folder.
                os.environ["PYTHONSAFEPATH"] = "1"
                spawn = multiprocessing.get_context("spawn")
                ours, theirs = spawn.Pipe()
                process = spawn.Process(target=_serve, args=(theirs,), daemon=True)
                with theirs, _ctrl_c_held():
                    process.start()
                self._running = process, ours
            return self._running


class _Crash(str):
    """Why a worker can no longer be trusted."""


@contextlib.contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A child inherits this, so that Ctrl-C cannot interrupt its imports with a traceback."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # whose start would let Ctrl-C through again
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _describe_exit(code: int | None) -> str:
    if code in _ILLEGAL_INSTRUCTION:
        return "a library uses instructions that this processor lacks"
    return f"it crashed with status {code}"


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the referee closes it in order
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        for stream in (1, 2):  # or a library's warnings would land in the referee's output
            os.dup2(nowhere.fileno(), stream)
    threading.Thread(target=_end_with_the_referee, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while True:
            connection.send(_answer(connection))
    os._exit(0)  # an ordinary exit would wait for PortAudio


def _answer(connection: Connection) -> object:
    request = connection.recv_bytes()
    try:
        function, arguments = pickle.loads(request)
        return function(*arguments)
    except RefereeError as error:
        return error
    except Exception as error:
        return _Crash(f"{type(error).__name__}: {error}".rstrip(". "))


def _end_with_the_referee() -> None:
    """Even if the referee is killed while a call hangs."""
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)
