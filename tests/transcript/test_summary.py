"""The caches that make listing and progress quick."""

import hashlib
import shutil

import pytest

from referee.transcript import summary
from referee.transcript.folders import list_sessions
from tests.support.helpers import SAMPLES, referee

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
    referee("play", "--keyboard", "--resume", typed="join Cy\nnew round\nflip 5H\n")
    assert "two rounds: Ann, Ben, Cy" in referee("transcript").stdout


def test_a_cache_is_kept_until_its_version_is_raised(tmp_path, monkeypatch):
    shutil.copytree(SAMPLES / "session-2", folder := tmp_path / "session")
    before = summary.read_summary(folder)
    monkeypatch.setattr(summary, "Archive", None)
    assert summary.read_summary(folder) == before
    monkeypatch.setattr(summary, "VERSION", summary.VERSION + 1)
    with pytest.raises(TypeError):
        summary.read_summary(folder)


def test_the_version_is_raised_with_any_change_to_what_is_cached(tmp_path):
    """If this fails, raise `summary.VERSION`, and put both new values here."""
    worked_out = []
    for sample in sorted(SAMPLES.glob("session-*")):
        shutil.copytree(sample, folder := tmp_path / sample.name)
        tallies = summary.read_tallies(folder).items()
        worked_out += [(name, [one.attempts for one in rounds]) for name, rounds in tallies]
        fields = vars(summary.read_summary(folder))
        worked_out.append(fields | {"rules": sorted(fields["rules"])})
    digest = hashlib.sha256(repr(worked_out).encode()).hexdigest()[:8]
    assert (summary.VERSION, digest) == (5, "6398bb98")
