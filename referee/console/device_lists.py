"""The devices that are plugged in, kept up to date while a table is being set up."""

import threading
import time

from referee.devices import soundcard
from referee.devices.camera_sources import list_cameras
from referee.errors import RefereeError

LOOKS_EVERY = 3.0  # seconds


class DeviceLists:
    """A list that cannot be made is empty. Opening the device gives the cause."""

    def __init__(self) -> None:
        self.cameras: list[str] = []
        self._sound_devices: dict[soundcard.Direction, dict[int, str]] = {}
        self._worker, self._closed = soundcard.SoundWorker(), threading.Event()
        self._list_cameras()
        threading.Thread(target=self._keep_listing_sound_devices, daemon=True).start()

    def step(self) -> None:
        """Call it on the main thread, the only one to which macOS reports on its cameras."""
        if time.monotonic() - self._listed_at > LOOKS_EVERY:
            self._list_cameras()

    def view(self) -> dict[str, list[str]]:
        return {
            "cameras": self.cameras,
            "microphones": [*self._sound_devices.get("input", {}).values()],
            "speakers": [*self._sound_devices.get("output", {}).values()],
        }

    def close(self) -> None:
        self._closed.set()
        self._worker.close()

    def _list_cameras(self) -> None:
        try:
            self.cameras = [*list_cameras().values()]
        except RefereeError:
            self.cameras = []
        self._listed_at = time.monotonic()

    def _keep_listing_sound_devices(self) -> None:
        while True:
            try:
                self._sound_devices = self._worker.rescan(soundcard.device_names)
            except RefereeError:
                self._sound_devices = {}
            if self._closed.wait(LOOKS_EVERY):
                return
