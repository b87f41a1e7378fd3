"""What `--record` keeps: a video, and another after each time that the laptop has slept."""

import math
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from referee.devices.recorder import Recorder
from referee.domain.captures import Capture, Frame
from referee.errors import RefereeError
from referee.storage.table_profile import TableProfile
from referee.transcript.stored_session import StoredSession

LONGEST_GAP = 10.0  # seconds with no capture at all. To fill more with black would stall the game


class SessionRecording:
    def __init__(self, stored_session: StoredSession, profile: TableProfile) -> None:
        self._stored_session, self._profile = stored_session, profile
        self._recorder: Recorder | None = self._begin(stored_session.session.now)
        self._latest_at: float | None = None
        self._latest_frame: Frame | None = None
        self._closing = ThreadPoolExecutor(1)  # a long video takes a minute to finish
        self._closed: list[Future[None]] = []

    def capture(self, capture: Capture) -> None:
        # Captures are not in order: an outage is stamped with its start, and sound may come late.
        latest_at = capture.at if self._latest_at is None else self._latest_at
        if capture.at - latest_at > LONGEST_GAP:
            self._begin_again(math.floor(capture.at * 10) / 10)  # as the file's name will have it
        self._latest_at = max(latest_at, capture.at)
        if isinstance(capture, Frame):
            self._latest_frame = capture
        if self._recorder:
            self._recorder.capture(capture)

    def close(self) -> None:
        """A failure is reported at the end, so that it hides neither scores nor transcript."""
        self._end()
        self._closing.shutdown()
        for closed in self._closed:
            try:
                closed.result()
            except RefereeError as error:
                self._note_failure(error)

    def _begin(self, start: float) -> Recorder:
        name = f"recording-{start:.1f}.mp4" if start else "recording.mp4"
        file = self._stored_session.folder / name
        self._profile.save(file.with_suffix(".toml"))
        return Recorder(file, start)

    def _begin_again(self, start: float) -> None:
        self._end()
        try:
            self._recorder = self._begin(start)
        except RefereeError as error:
            self._note_failure(error)
            return
        if self._latest_frame:  # the camera may wake long after the microphone
            self._recorder.capture(Frame(start, np.zeros_like(self._latest_frame.picture)))

    def _end(self) -> None:
        if self._recorder:
            self._closed.append(self._closing.submit(self._recorder.close))
        self._recorder = None

    def _note_failure(self, error: RefereeError) -> None:
        self._stored_session.mishaps.append(str(error))
        self._stored_session.is_whole = False
