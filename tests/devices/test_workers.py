"""Whatever a worker's libraries do, the referee hears of it and carries on."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from referee.devices.processes import Worker
from referee.errors import RefereeError
from tests.support.helpers import ROOT, until


@pytest.fixture
def worker():
    with closing(Worker("The driver", "Plug it in again.")) as worker:
        yield worker


def test_what_a_library_prints_spoils_neither_the_answer_nor_our_output(worker, capfd):
    assert [worker.call(os.write, stream, b"Warning\n") for stream in (1, 2)] == [8, 8]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ((os._exit, 3), "it crashed with status 3"),
        ((signal.raise_signal, signal.SIGILL), "a library uses instructions that this processor"),
        ((int, "seven"), "ValueError: invalid literal"),
    ],
)
def test_a_failure_gives_its_cause_and_the_next_call_has_a_new_process(worker, call, cause):
    first = worker.call(os.getpid)
    with pytest.raises(RefereeError, match=f"^The driver failed: {cause}.* Plug it in again.$"):
        worker.call(*call)
    assert worker.call(os.getpid) != first and not psutil.pid_exists(first)


def test_a_call_that_hangs_is_ended(worker):
    first = worker.call(os.getpid)
    with pytest.raises(RefereeError, match="gave no answer"):
        worker.call(time.sleep, 1000, timeout=0.1)
    assert not psutil.pid_exists(first)


def test_a_long_request_to_a_frozen_worker_is_ended_too(worker):
    os.kill(worker.call(os.getpid), signal.SIGSTOP)
    with pytest.raises(RefereeError, match="gave no answer"):
        worker.call(len, bytes(10_000_000), timeout=0.1)


def test_ctrl_c_as_a_worker_starts_prints_no_traceback(worker, capfd):
    process, _ = worker._started()
    for _ in range(20):
        time.sleep(0.005)
        os.kill(process.pid, signal.SIGINT)
    assert worker.call(os.getpid) == process.pid and capfd.readouterr().err == ""


def test_ctrl_c_is_left_to_the_referee_and_a_closed_worker_stays_closed(worker):
    first = worker.call(os.getpid)
    worker.call(signal.raise_signal, signal.SIGINT)
    assert worker.call(os.getpid) == first
    worker.close()
    with pytest.raises(RefereeError, match="closed"):
        worker.call(os.getpid)


HANGS = """
import os, threading, time
from referee.devices.processes import Worker
worker = Worker("It")
print(worker.call(os.getpid), flush=True)
threading.Timer(0.5, os.kill, (os.getpid(), 9)).start()
worker.call(time.sleep, 1000)
"""


def test_a_hung_worker_ends_when_the_referee_is_killed():
    done = subprocess.run([sys.executable, "-c", HANGS], cwd=ROOT, capture_output=True, text=True)

    def has_ended():
        try:
            return psutil.Process(int(done.stdout)).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(has_ended)
