"""Child processes, for work that may crash or hang, and the messages that pass to and from them."""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from referee.errors import RefereeError


def detached() -> dict[str, Any]:
    """Options for `subprocess` that keep Ctrl-C from a child, so that we can close it in order."""
    if sys.platform == "win32":  # where it goes to every process that shares the console
        return {"creationflags": subprocess.CREATE_NO_WINDOW}
    return {"start_new_session": True}


class Worker:
    """One of our modules, run in a process of its own. `failure` is reported if it dies."""

    def __init__(self, module: str, *arguments: str, failure: str) -> None:
        self._command = [sys.executable, "-P", "-m", f"referee.devices.{module}", *arguments]
        self._failure = failure
        self._process = self._start()

    def ask(self, *request: object, timeout: float) -> Any:
        """Returns the answer of a worker that runs `serve`. One that has ended is started again."""
        if self._process.poll() is not None:
            self.close()
            self._process = self._start()
        assert self._process.stdin
        with self.deadline(timeout):
            with contextlib.suppress(OSError):  # it has ended, as `receive` will find
                pickle.dump(request, self._process.stdin)
                self._process.stdin.flush()
            return self.receive()

    def receive(self) -> Any:
        """Returns its next message, or raises the error that it sent."""
        assert self._process.stdout
        try:
            error, message = pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError):
            self.kill()
            raise RefereeError(self._failure) from None
        if error:
            raise RefereeError(error)
        return message

    @contextlib.contextmanager
    def deadline(self, seconds: float) -> Iterator[None]:
        """Kills it if the block lasts any longer, which ends a wait for it."""
        timer = threading.Timer(seconds, self._process.kill)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def kill(self) -> None:
        """Any thread may call this."""
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.kill()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with contextlib.suppress(OSError):
                pipe.close()

    def _start(self) -> subprocess.Popen[bytes]:
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        # With -P and this, it imports what we do, and not a queue.py in the user's folder.
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        return subprocess.Popen(
            self._command, stdin=pipe, stdout=pipe, stderr=nowhere, env=environment, **detached()
        )


def send(message: object = None, error: str = "") -> None:
    """Sends from a worker to the referee."""
    pickle.dump((error, message), sys.stdout.buffer)
    sys.stdout.buffer.flush()


def serve(*functions: Callable[..., object]) -> NoReturn:
    """Answers requests, each a function's name and its arguments, until the referee has gone."""
    by_name = {function.__name__: function for function in functions}
    try:
        while True:
            name, *arguments = pickle.load(sys.stdin.buffer)
            try:
                send(by_name[name](*arguments))
            except RefereeError as error:
                send(error=error.message)
    finally:
        os._exit(1)  # an ordinary exit would wait for PortAudio
