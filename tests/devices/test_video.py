"""A video whose picture and sound do not begin or end together."""

import re
import subprocess

import cv2
import numpy as np
import pytest

from referee.devices.recordings import SLACK, Video, ffmpeg
from referee.domain.captures import RATE, Frame, Outage, Sound
from referee.errors import RefereeError
from referee.runtime.pipeline import STALLED_AFTER

CONTAINERS = ["mp4", "mkv", "ts"]


def filmed(file, picture=(0, 8), sound=(0, 8)):
    """Each has its start and end. At 4 s the picture turns white, and a quiet tone loud."""
    sources = (
        f"color=black:s=32x32:r=10:d=8,negate=enable='gte(t,4)',trim={picture[0]}:{picture[1]}",
        f"sine=r=44100:d=8,volume=0.05:enable='lt(t,4)',atrim={sound[0]}:{sound[1]}",
    )
    inputs = [word for source in sources for word in ("-f", "lavfi", "-i", source)]
    output = ["-fps_mode", "passthrough", "-c:v", "libx264", "-c:a", "aac", str(file)]
    subprocess.run(ffmpeg("-copyts", *inputs, *output), check=True)
    return Video(file)


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize(
    ("spans", "expected"),
    [
        ({}, {}),
        ({"sound": (0.4, 7.6)}, {}),
        ({"sound": (2, 6)}, {"sound starts": 2, "sound ends": 6}),
        ({"picture": (2, 8)}, {}),
        ({"picture": (0, 5)}, {"picture ends": 5}),
    ],
    ids=["together", "nearly", "short sound", "late picture", "short picture"],
)
def test_sound_keeps_in_step_and_what_is_missing_is_named(tmp_path, container, spans, expected):
    video = filmed(tmp_path / f"v.{container}", **spans)
    captures = list(video.captures())
    white = next(one.at for one in captures if isinstance(one, Frame) and one.picture.mean() > 128)
    loud = next(
        one.at + np.argmax(one.samples > 2000) / RATE
        for one in captures
        if isinstance(one, Sound) and one.samples.max() > 2000
    )
    assert loud == pytest.approx(white, abs=0.05)
    outages = [one.why for one in captures if isinstance(one, Outage)]
    told = (re.fullmatch("the video's (.*) after (.*) seconds", why).groups() for why in outages)
    assert {what: float(at) for what, at in told} == pytest.approx(expected, abs=0.15)
    assert not video.ended_early


def test_an_ending_is_told_before_the_pipeline_would_blame_a_device(tmp_path):
    captures = list(filmed(tmp_path / "v.mp4", sound=(0, 5)).captures())
    [place] = [place for place, one in enumerate(captures) if isinstance(one, Outage)]
    assert captures[place - 1].at - captures[place].at <= SLACK < STALLED_AFTER


def test_an_opencv_with_no_ffmpeg_is_blamed_and_not_the_video(tmp_path, monkeypatch):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda backend: False)
    with pytest.raises(RefereeError, match="has no FFmpeg"):
        filmed(tmp_path / "v.mp4")


def test_only_the_wanted_frames_are_given_and_the_video_still_ends_whole(tmp_path):
    video = Video(filmed(tmp_path / "v.mp4").file, wants=lambda at: 2.95 < at < 3.25)
    captures = list(video.captures())
    assert [one.at for one in captures if isinstance(one, Frame)] == pytest.approx([3, 3.1, 3.2])
    assert not video.ended_early and not any(isinstance(one, Outage) for one in captures)
