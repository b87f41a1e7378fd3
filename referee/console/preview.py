"""The camera's picture while a table is being set up."""

from referee.devices.camera import Camera
from referee.devices.clock import Clock
from referee.domain.captures import Frame, Image
from referee.runtime.live_game import card_reader
from referee.storage.table_profile import TableProfile
from referee.vision.calibration import Calibration


class Preview:
    def __init__(self) -> None:
        self.picture: Image | None = None
        self.calibration: Calibration | None = None
        self.guidance: list[str] = []
        self._camera: Camera | None = None

    def open(self, camera: str) -> None:
        self.close()
        self._camera = Camera(camera, Clock())

    def calibrate(self, players: tuple[str, ...]) -> None:
        self.guidance = []
        self.calibration = Calibration(players, card_reader(TableProfile()), self.guidance.append)

    def step(self) -> None:
        captures = self._camera.read() if self._camera else []
        frames = [capture for capture in captures if isinstance(capture, Frame)]
        if frames:
            self.picture = frames[-1].picture
            if self.calibration:
                self.calibration.see(self.picture, frames[-1].at)

    def close(self) -> None:
        if self._camera:
            self._camera.close()
        self._camera = self.picture = self.calibration = None
