"""The command line. It holds no game logic, and loads a library only when a command needs it."""

import gc
import io
import os
import sys
from contextlib import suppress

from referee.errors import RefereeError
from referee.libraries import cannot_load

BAD_INPUT, INTERRUPTED = 2, 130


def main() -> None:
    # Thread pools that spin while idle would cost more than the work itself.
    for pool in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(pool, "1")
    gc.set_threshold(100_000)  # the default has the beam's many small objects scanned too often
    os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows a pipe or file would get the local code page, which has no suit signs.
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    try:
        from referee.cli.app import run

        sys.exit(run())
    except RefereeError as error:
        _fail(str(error))
    except ImportError as error:
        _fail(str(cannot_load("A library", error)))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _fail(message: str) -> None:
    for stream, text in ((sys.stdout, ""), (sys.stderr, " ".join(message.split()) + "\n")):
        try:
            print(text, end="", file=stream, flush=True)
        except OSError:  # a full disk
            with suppress(OSError):
                stream.close()  # or Python would try again as it exits
    sys.exit(BAD_INPUT)
