"""The camera, microphone and voice, tried out while a table is being set up."""

import time
from typing import Any

import cv2
import numpy as np

from referee.console.device_lists import DeviceLists
from referee.devices.camera import Camera
from referee.devices.clock import Clock
from referee.devices.microphone import Microphone
from referee.domain.captures import Frame, Image, Outage, Sound
from referee.errors import RefereeError
from referee.runtime.live_game import card_reader
from referee.speech.audibility import FAINTEST_VOICE
from referee.speech.levels import frame_levels
from referee.storage.table_profile import (
    TableProfile,
    change_profile,
    default_profile_file,
    load_profile,
)
from referee.vision import picture_check
from referee.vision.calibration import Calibration
from referee.vision.overlay import draw_view
from referee.vision.reader import CardReader, FrameReading

READS_EVERY = 0.7  # seconds
STALLED_AFTER = 3.0
UNWATCHED_FOR = (
    10.0  # seconds without a request for the picture, after which the devices are let go
)
SILENCE, FALLS_BY = -70.0, 30.0  # dB at the foot of the meter, and by which it falls in a second
NO_PICTURE = "The camera has stopped sending pictures. Check its cable, or choose another."
NO_SOUND = "The microphone has stopped. Check its cable, or choose another."


class Devices:
    """One opening of the camera and microphone. A failure is shown, and stops nothing."""

    def __init__(self, camera: str, microphone: str) -> None:
        self.picture: Image | None = None
        self.level, self.has_heard_a_voice = SILENCE, False
        self.problems: dict[str, str] = {}
        self._clock = Clock()
        self._open: dict[str, Camera | Microphone] = {}
        self._worked_at: dict[str, float] = {}
        self._wanted = {"camera": camera, "microphone": microphone}
        self._open_if_missing("camera")
        self._open_if_missing("microphone")
        self.lists = DeviceLists()
        self._listed = self.lists.view()

    def read(self) -> Frame | None:
        """Returns the newest frame, if there is one since the last call."""
        self.lists.step()
        before, self._listed = self._listed, self.lists.view()
        for name in self._wanted:
            if self._listed[f"{name}s"] != before[f"{name}s"]:
                self._open_if_missing(name)
        now, frame = self._clock(), None
        for name, device in self._open.items():
            for capture in device.read():
                if isinstance(capture, Frame):
                    frame, self.picture = capture, capture.picture
                elif isinstance(capture, Sound):
                    self._measure(capture, now)
                if not isinstance(capture, Outage):
                    self._worked_at[name] = now
                    self.problems.pop(name, None)
            if isinstance(device, Microphone) and (problem := device.problem):
                self.problems[name] = problem
            elif now - self._worked_at[name] > STALLED_AFTER:
                self.problems[name] = NO_PICTURE if name == "camera" else NO_SOUND
        return frame

    def close(self) -> None:
        for device in self._open.values():
            device.close()
        self.lists.close()

    def _open_if_missing(self, name: str) -> None:
        if name not in self._open:
            kind = Camera if name == "camera" else Microphone
            try:
                self._open[name] = kind(self._wanted[name], self._clock)
                self._worked_at[name] = self._clock()
            except RefereeError as error:
                self.problems[name] = error.message

    def _measure(self, sound: Sound, now: float) -> None:
        fallen = self.level - FALLS_BY * (now - self._worked_at["microphone"])
        self.level = float(np.max(frame_levels(sound.samples), initial=max(SILENCE, fallen)))
        self.has_heard_a_voice |= self.level > FAINTEST_VOICE


class Preview:
    def __init__(self) -> None:
        self._devices: Devices | None = None
        self._calibration: Calibration | None = None
        self._profile, self._reading = TableProfile(), FrameReading()
        self._reader: CardReader | None = None
        self._advice: list[str] = []  # on the picture
        self._guidance = self._profile_problem = ""
        self._read_at = self._watched_at = 0.0

    def open(self, camera: str, microphone: str) -> None:
        self.close()
        self.reload_profile()
        self._devices, self._watched_at = Devices(camera, microphone), time.monotonic()

    def reload_profile(self) -> None:
        try:
            self._profile, self._profile_problem = load_profile(None), ""
            self._reader = card_reader(self._profile)
        except RefereeError as error:
            self._profile, self._profile_problem = TableProfile(), error.message
            self._reader = card_reader(self._profile)

    def calibrate(self, players: tuple[str, ...]) -> None:
        """With no players, it stops."""
        if not (self._devices and self._reader):
            raise RefereeError("The camera is not open. Choose one first.")
        self._guidance, self._calibration = "", None
        if players:  # the page shows only what is being asked now
            self._calibration = Calibration(players, self._reader, say=lambda _: None)

    def step(self) -> None:
        if self._devices and time.monotonic() - self._watched_at > UNWATCHED_FOR:
            self.close()
        if not (self._devices and self._reader and (frame := self._devices.read())):
            return
        if self._calibration:
            self._calibrate(self._calibration, frame)
        elif time.monotonic() - self._read_at > READS_EVERY:
            picture = self._upright(frame.picture)
            self._reading = self._reader.read(picture)
            top = self._reading.top
            found = picture_check.FoundCard(top, mirrored=False) if top else None
            self._advice = picture_check.complaints_about(picture, found)
            self._read_at = time.monotonic()

    def drawn_picture(self) -> Image | None:
        self._watched_at = time.monotonic()
        if not self._devices or self._devices.picture is None:
            return None
        return draw_view(self._upright(self._devices.picture), self._reading)

    def view(self) -> dict[str, Any] | None:
        if not (devices := self._devices):
            return None
        calibration = self._calibration
        return {
            "picture": devices.picture is not None,
            "offered": devices.lists.view(),
            "problems": devices.problems | {"table": self._profile_problem},
            "cards": [card.symbol for card in self._reading.cards],
            "advice": self._advice,
            "level": round(1 - devices.level / SILENCE, 2),
            "has_heard": devices.has_heard_a_voice,
            "calibrating": calibration is not None,
            "guidance": calibration.asked if calibration else self._guidance,
            "profile": self._profile.as_data(),
        }

    def close(self) -> None:
        if self._devices:
            self._devices.close()
        self._devices = self._calibration = None
        self._reading, self._advice, self._guidance = FrameReading(), [], ""

    def _calibrate(self, calibration: Calibration, frame: Frame) -> None:
        calibration.see(frame.picture, frame.at)
        self._reading, self._advice = FrameReading(), calibration.complaints
        if learned := calibration.profile:
            self._calibration, self._guidance = None, "All set."
            try:
                if self._profile_problem:  # calibrating is the remedy for that
                    self._guidance += f" {learned.replace_file(default_profile_file())}"
                change_profile(
                    {"zones": learned.zones, "seats": learned.seats, "mirrored": learned.mirrored}
                )
            except RefereeError as error:
                self._guidance = error.message
            self.reload_profile()

    def _upright(self, picture: Image) -> Image:
        return cv2.flip(picture, 1) if self._profile.mirrored else picture
