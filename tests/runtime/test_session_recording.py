"""What `--record` does when the picture stops, or the laptop sleeps."""

import heapq

import numpy as np
import pytest

from referee.demo import demo_plan
from referee.devices.recorder import FPS
from referee.devices.recordings import Video, read_sound
from referee.domain.captures import RATE, Frame, Outage, Sound, Tick
from referee.runtime.session_recording import SessionRecording
from referee.storage.table_profile import TableProfile
from referee.transcript.folders import delete_session
from referee.transcript.stored_session import StoredSession

WHITE, HUM = np.full((48, 64, 3), 255, np.uint8), np.full(RATE // 10, 3000, np.int16)


def frames(start, end):
    return [Frame(at, WHITE) for at in np.arange(start, end, 1 / FPS)]


def sounds(start, end):
    return [Sound(at, HUM) for at in np.arange(start, end, 0.1)]


def in_order(*streams):
    return [*heapq.merge(*streams, key=lambda capture: capture.at)]


def record(folder, captures):
    """Returns the most frames that any one capture made it write."""
    stored_session = StoredSession.new(demo_plan(folder))
    stored_session.open([])
    recording, most = SessionRecording(stored_session, TableProfile()), 0
    for capture in captures:
        before = recording._recorder._frames
        recording.capture(capture)
        most = max(most, recording._recorder._frames - before)
    recording.close()
    stored_session.close()
    assert stored_session.mishaps == []
    return most


def lit_at(video):
    return [frame.at for frame in Video(video).frames() if frame.picture.mean() > 128]


def test_after_a_sleep_a_new_video_begins_though_the_camera_wakes_late(tmp_path):
    folder = tmp_path / "out"
    late = [Outage(2, "hearing", "some sound was lost"), *sounds(2, 3)]
    waking = [Tick(300.01), *late, Tick(300.06), *in_order(frames(320, 322), sounds(300.1, 322))]
    assert record(folder, in_order(frames(0, 2), sounds(0, 2)) + waking) <= 2 * FPS
    first, second = folder / "recording.mp4", folder / "recording-300.0.mp4"
    assert {*folder.glob("recording*")} == {
        video.with_suffix(suffix) for video in (first, second) for suffix in (".mp4", ".toml")
    }
    assert len(lit_at(first)) == len(lit_at(second)) == 2 * FPS
    assert lit_at(second)[0] == pytest.approx(20, abs=0.1)
    assert len(read_sound(second)) / RATE == pytest.approx(22, abs=0.2)
    delete_session(folder)
    assert not folder.exists()


def test_a_long_outage_of_the_camera_is_black_and_is_written_as_it_goes_on(tmp_path):
    captures = in_order(frames(0, 1) + frames(60, 61), sounds(0, 61))
    captures.insert(400, Outage(1, "sight", "the camera has gone"))
    assert record(tmp_path / "out", captures) <= 2 * FPS
    [video] = tmp_path.glob("out/*.mp4")
    assert lit_at(video) == pytest.approx(
        [one.at for one in frames(0, 1) + frames(60, 61)], abs=0.04
    )
