"""A recording that finds no room says so, and does not stop the game."""

import subprocess
import sys

import pytest

from tests.support.helpers import ROOT

RECORD = """
import sys
from pathlib import Path
import numpy as np
from referee.devices.recorder import Recorder
from referee.domain.captures import RATE, Frame, Sound

recorder = Recorder(Path(sys.argv[1], "game.mp4"))
pictures = np.random.default_rng(0).integers(0, 256, (int(sys.argv[2]), 96, 128, 3), np.uint8)
for number, picture in enumerate(pictures):
    recorder.capture(Frame(number / 15, picture))
recorder.capture(Sound(at=0, samples=np.zeros(int(sys.argv[3]) * RATE, np.int16)))
print("played on")
recorder.close()
"""


@pytest.mark.parametrize(
    ("frames", "seconds_of_sound", "failure"),
    [(200, 0, "stopped early"), (1, 5, "stopped early"), (12, 0, "Cannot make")],
)
def test_a_full_disk_is_named(tmp_path, frames, seconds_of_sound, failure):
    small_disk = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=100k none "$0" && "$@"']
    record = [sys.executable, "-c", RECORD, tmp_path, str(frames), str(seconds_of_sound)]
    done = subprocess.run(
        [*small_disk, tmp_path, *record], cwd=ROOT, capture_output=True, text=True
    )
    assert done.stdout == "played on\n", done.stderr
    error = done.stderr.splitlines()[-1]
    assert "RefereeError" in error and failure in error and "no space left on the disk" in error
