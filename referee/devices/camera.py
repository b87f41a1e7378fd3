"""The camera: found by name, number or address, read on its own thread, and reopened."""

import json
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from referee.devices.clock import Clock
from referee.domain.captures import Capture, Frame, Image, Outage
from referee.errors import RefereeError, did_you_mean

MOST_WAITING = 20  # frames: beyond these the oldest is dropped, so that we never lag far behind
# Seconds of identical frames, keyed by whether it is a stream: those repeat a still picture.
FROZEN_AFTER = {False: 3.0, True: 15.0}
REOPEN_EVERY = 1.0
TIMEOUT_MS = 4000


def list_cameras() -> dict[int, str]:
    if sys.platform.startswith("linux"):
        nodes = sorted(Path("/sys/class/video4linux").glob("video*"))
        # A camera's other nodes carry metadata, not pictures.
        first = (node for node in nodes if (node / "index").read_text().strip() == "0")
        return {int(node.name[5:]): (node / "name").read_text().strip() for node in first}
    try:
        return dict(enumerate(_names_from_the_system()))
    except (OSError, ValueError, KeyError, subprocess.SubprocessError):
        return {}


def _names_from_the_system() -> list[str]:
    def output(*command: str) -> str:
        result = subprocess.run(command, capture_output=True, text=True, timeout=10, check=True)
        return result.stdout

    if sys.platform == "darwin":
        listed = json.loads(output("system_profiler", "-json", "SPCameraDataType"))
        return [camera["_name"] for camera in listed["SPCameraDataType"]]
    query = "(Get-PnpDevice -Class Camera -Status OK).FriendlyName"
    return output("powershell", "-NoProfile", "-Command", query).splitlines()


def _source(wanted: str) -> int | str:
    if "://" in wanted:
        return wanted
    if wanted.isdecimal():
        return int(wanted)
    cameras = list_cameras()
    for number, name in cameras.items():
        if wanted.casefold() in name.casefold():
            return number
    if not wanted:
        return 0
    remedy = "Plug it in, or choose another."
    if cameras:
        remedy = did_you_mean(wanted, cameras.values())
    raise RefereeError(f"There is no camera called '{wanted}'. {remedy}")


def _open_stream(address: str) -> cv2.VideoCapture:
    open_timeout = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, TIMEOUT_MS]
    read_timeout = [cv2.CAP_PROP_READ_TIMEOUT_MSEC, TIMEOUT_MS]
    return cv2.VideoCapture(address, cv2.CAP_FFMPEG, open_timeout + read_timeout)


def _open_device(number: int) -> cv2.VideoCapture:
    # Media Foundation, the default on Windows, can take 20 s to open a camera.
    backend = cv2.CAP_DSHOW if sys.platform == "win32" else cv2.CAP_ANY
    capture = cv2.VideoCapture(number, backend)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
    # Uncompressed 720p runs at only 10 fps.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    return capture


class Camera:
    def __init__(self, name: str, clock: Clock) -> None:
        """Call it on the main thread, the only one on which macOS asks for permission."""
        self._name, self._clock = name, clock
        self._waiting: deque[Capture] = deque(maxlen=MOST_WAITING)
        self._closing = threading.Event()
        capture = self._open()
        self._thread = threading.Thread(target=self._keep_capturing, args=(capture,), daemon=True)
        self._thread.start()

    def read(self) -> Iterator[Capture]:
        """Yields the captures that were waiting when it was called."""
        for _ in range(len(self._waiting)):
            yield self._waiting.popleft()

    def close(self) -> None:
        self._closing.set()
        self._thread.join(TIMEOUT_MS / 1000 + 1)

    def _open(self) -> cv2.VideoCapture:
        source = _source(self._name)
        capture = _open_stream(source) if isinstance(source, str) else _open_device(source)
        if not capture.isOpened():
            raise RefereeError(
                f"Cannot open camera {source}. Plug it in, close other programs that use it, allow "
                "the terminal to use it, or choose another.",
                "Use --camera (see referee devices).",
            )
        return capture

    def _keep_capturing(self, first: cv2.VideoCapture) -> None:
        capture: cv2.VideoCapture | None = first
        while not self._closing.is_set():
            if capture:
                why = self._queue_frames(capture)
                capture.release()
                self._waiting.append(Outage(self._clock(), "sight", why))
            if self._closing.wait(REOPEN_EVERY):
                return
            try:
                capture = self._open()
            except RefereeError:
                capture = None
        if capture:
            capture.release()

    def _queue_frames(self, capture: cv2.VideoCapture) -> str:
        """Queues frames until the camera fails, and returns the reason."""
        previous: Image = np.zeros(0)
        changed_at = self._clock()
        while not self._closing.is_set():
            worked, picture = capture.read()
            now = self._clock()
            if not worked:
                break
            # Sensor noise makes live frames differ. An unplugged camera may repeat its last one.
            if not np.array_equal(sample := picture[::16, ::16].copy(), previous):
                previous, changed_at = sample, now
            elif now - changed_at > FROZEN_AFTER["://" in self._name]:
                return "the camera's picture is frozen. I will keep trying to reopen it"
            self._waiting.append(Frame(now, picture))
        return "the camera has gone. I will keep trying to reopen it"
