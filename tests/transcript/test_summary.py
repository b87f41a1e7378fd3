"""The caches that make listing and progress quick."""

import pytest

from referee.transcript.journal import list_sessions
from tests.support.helpers import referee

A_SLIP = "flip 5H\nAnn plays 5S\n\nAnn says thank you\n"


@pytest.mark.parametrize("damage", [b"", b"0\n{}", None], ids=["empty", "wrong", "gone"])
def test_a_cache_that_is_not_sound_is_made_again(damage):
    referee("play", "--keyboard", "--players", "Ann,Ben", typed=A_SLIP)
    before = referee("progress", "Ann", "--reveal").stdout
    caches = list(list_sessions()[0].glob("*.cache"))
    assert len(caches) == 2
    for file in caches:
        file.unlink() if damage is None else file.write_bytes(damage)
    assert referee("progress", "Ann", "--reveal").stdout == before


def test_a_resumed_evening_is_listed_as_it_now_stands():
    referee("play", "--keyboard", "--players", "Ann,Ben", typed=A_SLIP)
    assert "one round: Ann, Ben" in referee("transcript").stdout
    referee("play", "--keyboard", "--resume", typed="join Cy\nnew round\n")
    assert "two rounds: Ann, Ben, Cy" in referee("transcript").stdout
