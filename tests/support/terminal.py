"""Running the referee in a terminal, where it may ask questions."""

import os
import pty
import select
import subprocess
from contextlib import contextmanager

from tests.support.helpers import COMMAND, PATIENCE


@contextmanager
def terminal(*arguments):
    """Gives a function that types, and then returns what is shown up to some text."""
    screen, keyboard = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), keyboard)
    process = subprocess.Popen(
        [*COMMAND, *arguments], env=os.environ | {"TERM": "xterm"}, **streams
    )

    def type_and_read(keys, until):
        os.write(screen, keys.encode())
        shown = b""
        while until.encode() not in shown:
            assert select.select([screen], [], [], PATIENCE)[0], shown
            shown += os.read(screen, 4096)
        return shown.decode(errors="replace")

    try:
        yield type_and_read
    finally:
        process.kill()
        process.wait()
        os.close(screen)
        os.close(keyboard)
