"""A Mac or Windows laptop's cameras, beneath the real backends of cv2-enumerate-cameras.

The stand-ins follow OpenCV's `cap_avfoundation_mac.mm` and the library's `_windows_backend.cpp`.
"""

import importlib.util
import sys
import threading
import time
from dataclasses import dataclass
from types import SimpleNamespace

import cv2
import cv2_enumerate_cameras
import numpy as np

from referee.devices import camera_sources, macos

NOT_ASKED, RESTRICTED, DENIED, ALLOWED = range(4)


@dataclass(frozen=True)
class Webcam:
    name: str
    product: int
    socket: int
    shade: int  # of its picture's first channel, by which a test tells who took a frame


class Laptop:
    """A subclass says which backend is to be used, and how that numbers the cameras."""

    def __init__(self, monkeypatch, *cameras):
        self.cameras, self.opened = list(cameras), []
        self.while_opening = lambda: None
        self.empty_reads = ()  # by their number since each opening
        monkeypatch.setitem(sys.modules, *self.native_module())
        spec = importlib.util.find_spec(f"cv2_enumerate_cameras.{self.library_backend}")
        backend = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(backend)
        for name in ("supported_backends", "cameras_generator"):
            monkeypatch.setattr(cv2_enumerate_cameras, name, getattr(backend, name))
        for module in (camera_sources, macos):
            monkeypatch.setattr(module, "sys", SimpleNamespace(platform=self.platform))
        monkeypatch.setattr(cv2, "VideoCapture", self._open)

    def _open(self, number, backend=cv2.CAP_ANY):
        self.while_opening()
        camera = dict(enumerate(self.numbered_by(backend))).get(number)
        self.opened.append(camera)
        return Capture(self, camera)


class Capture:
    def __init__(self, laptop, camera):
        self._laptop, self._camera, self._count = laptop, camera, 0

    def isOpened(self):
        return self._camera in self._laptop.cameras

    def read(self):
        time.sleep(0.005)
        if not self.isOpened():
            return False, None
        self._count += 1
        if self._count in self._laptop.empty_reads:
            return False, None
        return True, np.full((16, 16, 3), (self._camera.shade, self._count % 256, 0), np.uint8)

    def set(self, *_):
        return True

    def release(self):
        self._camera = None


class Windows(Laptop):
    platform, library_backend = "win32", "windows_backend"

    def numbered_by(self, backend):
        """DirectShow and Media Foundation, the default, each have an order of their own."""
        in_order = sorted(self.cameras, key=lambda camera: camera.socket)
        return in_order if backend == cv2.CAP_DSHOW else in_order[::-1]

    def native_module(self):
        def listing(backend):
            return lambda: [
                (one.name, rf"\\?\usb#vid_046d&pid_{one.product:04x}&mi_00#{one.socket}")
                for one in self.numbered_by(backend)
            ]

        return "cv2_enumerate_cameras._windows_backend", SimpleNamespace(
            DSHOW_enumerate_cameras=listing(cv2.CAP_DSHOW),
            MSMF_enumerate_cameras=listing(cv2.CAP_MSMF),
        )


class Mac(Laptop):
    """It learns of a plug, and of the user's answer, only as the main thread's run loop turns."""

    platform, library_backend = "darwin", "macos_backend"

    def __init__(self, monkeypatch, *cameras):
        self._known = cameras
        self.permission, self.answer, self.prompts = ALLOWED, NOT_ASKED, 0
        self._turns_since_prompt = 0
        super().__init__(monkeypatch, *cameras)

    def numbered_by(self, _backend):
        return sorted(self._known, key=self._unique_id) if self.permission == ALLOWED else []

    def native_module(self):
        session = SimpleNamespace(devices=lambda: [self._device(one) for one in self._known])
        run_loop = SimpleNamespace(runUntilDate_=self._turn)
        return "AVFoundation", SimpleNamespace(
            AVMediaTypeVideo="vide",
            AVCaptureDeviceTypeBuiltInWideAngleCamera="built in",
            AVCaptureDeviceTypeExternalUnknown="external",
            AVCaptureDevicePositionUnspecified=0,
            AVCaptureDeviceDiscoverySession=SimpleNamespace(
                discoverySessionWithDeviceTypes_mediaType_position_=lambda *_: session
            ),
            AVCaptureDevice=SimpleNamespace(
                authorizationStatusForMediaType_=lambda _: self.permission,
                requestAccessForMediaType_completionHandler_=self._prompt,
            ),
            NSRunLoop=SimpleNamespace(currentRunLoop=lambda: run_loop),
            NSDate=SimpleNamespace(dateWithTimeIntervalSinceNow_=float),
        )

    def _unique_id(self, camera):
        return f"0x{camera.socket}00000046d{camera.product:04x}"

    def _device(self, camera):
        return SimpleNamespace(
            uniqueID=lambda: self._unique_id(camera),
            localizedName=lambda: camera.name,
            modelID=lambda: f"UVC Camera VendorID_1133 ProductID_{camera.product}",
        )

    def _prompt(self, _media, _handler):
        self.prompts += 1

    def _turn(self, _until):
        if threading.current_thread() is threading.main_thread():
            self._known = tuple(self.cameras)
            self._turns_since_prompt += bool(self.prompts)
            if self._turns_since_prompt == 4:
                self.permission = self.answer
