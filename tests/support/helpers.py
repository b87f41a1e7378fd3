"""Running the referee as a user does, and writing games briefly."""

import io
import json
import queue
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from unittest import mock

import pytest

from referee.cli import main
from referee.script import parse_script
from simulator.soundtrack import in_blocks

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests/samples"
COMMAND = [sys.executable, "-m", "referee"]
TEXT_COMMANDS = {"group", "judge", "progress", "rules", "transcript"}
PATIENCE = 90  # seconds: only so that a broken test ends. It measures nothing


def spawn(arguments, typed=""):
    return subprocess.run(
        [*COMMAND, *arguments], input=typed, capture_output=True, text=True, timeout=300
    )


def call_main(arguments, typed):
    out, errors = io.StringIO(), io.StringIO()
    streams = {"stdin": io.StringIO(typed), "stdout": out, "stderr": errors}
    with (
        mock.patch.multiple(sys, argv=["referee", *arguments], **streams),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return subprocess.CompletedProcess(
        arguments, ended.value.code, out.getvalue(), errors.getvalue()
    )


def referee(*arguments, typed="", status=0):
    """A command that opens no device runs in this process, which saves a second each time."""
    words = [str(argument) for argument in arguments]
    opens_no_device = words[0] in TEXT_COMMANDS or "--keyboard" in words
    done = (call_main if opens_no_device else spawn)(words, typed)
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done


def refusal(*arguments):
    """The one line with which bad input is refused."""
    [line] = referee(*arguments, status=2).stderr.splitlines()
    return line


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def penalties(summary):
    return [(penalty["player"], penalty["offence"]) for penalty in summary["penalties"]]


def script(events, rules="catalina", players="Ann, Ben, Cy", more=""):
    """Events are parted by semicolons."""
    lines = events.replace(";", "\n")
    return parse_script(f"rules: {rules}\nplayers: {players}\nfirst: Ann\n{more}\n{lines}")


def standing(game):
    return [(penalty.player, penalty.rule) for penalty in game.penalties]


def until(condition):
    give_up = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.05)
    return result


class Running:
    """The referee in a process of its own, with all that it prints."""

    def __init__(self, *arguments, within=()):
        self.process = subprocess.Popen(
            [*within, *COMMAND, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            bufsize=1,
        )
        self.lines = []
        self._unread = queue.Queue()
        self._reading = threading.Thread(target=self._read, daemon=True)
        self._reading.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        print(*self.lines, sep="\n")

    def _read(self):
        for line in self.process.stdout:
            self.lines.append(line.rstrip())
            self._unread.put(line.rstrip())
        self._unread.put(None)

    def expect(self, text):
        """The next line that holds the text."""
        while (line := self._unread.get(timeout=PATIENCE)) is not None:
            if text in line:
                return line
        raise AssertionError(f"it ended without printing {text!r}")

    def type(self, line):
        self.process.stdin.write(f"{line}\n")

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        status = self.process.wait(PATIENCE)
        self._reading.join()
        assert not any("Traceback" in line or "leaked" in line for line in self.lines)
        return status


def stream(listener, samples):
    return [
        *(one for block in in_blocks(samples) for one in listener.hear(block.samples, block.at)),
        *listener.flush(),
    ]
