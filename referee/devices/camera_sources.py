"""Which camera the user means, and how to open that same one again."""

import sys
from typing import TYPE_CHECKING

import cv2

from referee.devices import macos
from referee.errors import RefereeError, did_you_mean
from referee.libraries import loading

if TYPE_CHECKING:
    from cv2_enumerate_cameras import CameraInfo

TIMEOUT_MS = 4000
# Each backend numbers the cameras in its own way, so one must both list and open them.
# Media Foundation, the default on Windows, can take 20 s to open one.
_BACKENDS = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION, "linux": cv2.CAP_V4L2}
_CHOOSE = "Use --camera (see referee devices)."


def list_cameras() -> dict[int, str]:
    return {camera.index: camera.name for camera in _plugged_in()}


def lasting_name(wanted: str) -> str:
    """What to store for next time. A number lasts only until a camera comes or goes."""
    if not wanted.isdecimal():
        return wanted
    cameras = list_cameras()
    name = cameras.get(int(wanted), "")
    return name if [*cameras.values()].count(name) == 1 else wanted


class Stream:
    frozen_after = 15.0  # seconds of identical frames. A stream may repeat a still picture

    def __init__(self, address: str) -> None:
        self.name = address

    def open(self) -> cv2.VideoCapture | None:
        open_timeout = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, TIMEOUT_MS]
        read_timeout = [cv2.CAP_PROP_READ_TIMEOUT_MSEC, TIMEOUT_MS]
        capture = cv2.VideoCapture(self.name, cv2.CAP_FFMPEG, open_timeout + read_timeout)
        return capture if capture.isOpened() else None


class Webcam:
    """One physical camera. Its number changes whenever any camera comes or goes."""

    frozen_after = 3.0

    def __init__(self, wanted: str) -> None:
        """`wanted` is a number or part of a name. If it is empty, the first camera is taken."""
        cameras = _plugged_in()
        self._chosen = _choose(wanted, cameras)
        self._other_paths = {camera.path for camera in cameras} - {self._chosen.path}
        self.name = self._chosen.name
        macos.wait_for_camera_permission()

    def open(self) -> cv2.VideoCapture | None:
        if (number := self._number()) is None:
            return None
        capture = cv2.VideoCapture(number, self._chosen.backend)
        # A loose plug may have passed the number on to another camera meanwhile.
        if not capture.isOpened() or self._number() != number:
            capture.release()
            return None
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
        # Uncompressed 720p runs at only 10 fps.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        return capture

    def _number(self) -> int | None:
        """Its path changes with the socket, so the path only tells it from others of its model."""
        chosen = self._chosen
        alike = [camera for camera in _plugged_in() if _model(camera) == _model(chosen)]
        in_place = [camera for camera in alike if camera.path == chosen.path]
        moved = [camera for camera in alike if camera.path not in self._other_paths]
        return next((camera.index for camera in in_place + moved), None)


def open_source(wanted: str) -> tuple[Stream | Webcam, cv2.VideoCapture]:
    source = Stream(wanted) if "://" in wanted else Webcam(wanted)
    if not (capture := source.open()):
        raise RefereeError(
            f"Cannot open camera {source.name}. Plug it in, close other programs that use it, "
            "allow the terminal to use it, or choose another.",
            _CHOOSE,
        )
    return source, capture


def _plugged_in() -> list["CameraInfo"]:
    with loading("The list of cameras"):
        from cv2_enumerate_cameras import enumerate_cameras  # late, since on a Mac it loads Cocoa

        macos.deliver_events()
        cameras = enumerate_cameras(_BACKENDS.get(sys.platform, cv2.CAP_ANY))
    return sorted(cameras, key=lambda camera: camera.index)


def _model(camera: "CameraInfo") -> tuple[str, int | None, int | None]:
    return camera.name, camera.vid, camera.pid


def _choose(wanted: str, cameras: list["CameraInfo"]) -> "CameraInfo":
    text = wanted.casefold()
    exact = [one for one in cameras if text in (one.name.casefold(), str(one.index))]
    partial = [one for one in cameras if text in one.name.casefold() and not text.isdecimal()]
    if matches := (exact + partial if wanted else cameras):
        return matches[0]
    if not wanted:
        raise RefereeError("No camera was found. Plug one in.", _CHOOSE)
    remedy = "Plug it in, or choose another."
    if cameras:
        remedy = did_you_mean(wanted, (camera.name for camera in cameras))
    raise RefereeError(f"There is no camera called '{wanted}'. {remedy}", _CHOOSE)
