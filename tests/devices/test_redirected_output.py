"""Suit signs, where Windows would give a pipe or file its local code page."""

import os
import subprocess

from tests.support.helpers import COMMAND


def test_suit_signs_survive_redirection_both_ways():
    done = subprocess.run(
        [*COMMAND, "play", "--keyboard", "--players", "Zoë,Ben", "--first", "Zoë", "--mute"],
        input="flip 5♥\nZoë plays 9♥\nstatus\n".encode(),
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=True,
    )
    assert "Top card 9♥" in done.stdout.decode()
