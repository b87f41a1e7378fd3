"""Video, sound and picture files, read as if from devices."""

import heapq
import subprocess
from collections.abc import Iterator
from pathlib import Path

import cv2
import imageio_ffmpeg
import numpy as np

from referee.domain.captures import RATE, Capture, Frame, Image, Outage, Samples, Sound
from referee.errors import RefereeError

BLOCK_BYTES = RATE // 10 * 2  # 100 ms of 16-bit samples


def ffmpeg(*arguments: str) -> list[str]:
    try:
        return [imageio_ffmpeg.get_ffmpeg_exe(), "-nostdin", "-v", "error", "-y", *arguments]
    except RuntimeError:
        raise RefereeError("FFmpeg is missing. Install it, or reinstall imageio-ffmpeg.") from None


def as_argument(file: Path) -> str:
    """The path in a form that FFmpeg cannot mistake for an option or a URL."""
    return f"file:{file.resolve()}"


def read_picture(file: Path) -> Image:
    try:
        # Not imread, which cannot open every path on Windows.
        content = np.frombuffer(file.read_bytes(), np.uint8)
    except OSError as error:
        raise RefereeError(f"Cannot read {file}: {error.strerror}. Check the path.") from None
    picture = cv2.imdecode(content, cv2.IMREAD_COLOR) if content.size else None
    if picture is None:
        raise RefereeError(f"{file} is not a picture that I can read. Save it as JPEG or PNG.")
    return picture


def read_sound(file: Path) -> Samples:
    blocks = [sound.samples for sound in _sound_blocks(file)] if file.is_file() else []
    if not blocks:
        raise RefereeError(f"{file} is missing or holds no sound. Give a WAV, FLAC or MP3 file.")
    return np.concatenate(blocks)


def _sound_blocks(file: Path) -> Iterator[Sound]:
    # Resampling by timestamp keeps a phone's sound in step with its picture.
    output = f"-vn -af aresample=async=1:first_pts=0 -ac 1 -ar {RATE} -f s16le -".split()
    command = ffmpeg("-i", as_argument(file), *output)
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        try:
            at = 0.0
            while len(block := process.stdout.read(BLOCK_BYTES)) > 1:
                yield Sound(round(at, 4), np.frombuffer(block[: len(block) // 2 * 2], np.int16))
                at += len(block) / 2 / RATE
        finally:
            process.kill()


class Video:
    def __init__(self, file: Path) -> None:
        self.file = file
        self.reached = 0.0  # the time of the latest frame read
        if not file.is_file():
            raise RefereeError(f"There is no video {file}. Check the path.")
        one_thread = [cv2.CAP_PROP_N_THREADS, 1]
        self._capture = cv2.VideoCapture(str(file.resolve()), cv2.CAP_FFMPEG, one_thread)
        if not self._capture.isOpened() or not self._capture.grab():
            raise RefereeError(
                f"{file} is not a video that I can read, or is cut short. Save it again as MP4."
            )
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        frame_count = self._capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self.seconds = max(0.0, frame_count / rate) if rate > 0 else 0.0

    @property
    def ended_early(self) -> bool:
        return self.reached < 0.9 * self.seconds - 1

    def captures(self) -> Iterator[Capture]:
        return heapq.merge(self.frames(), self._sound(), key=lambda capture: capture.at)

    def frames(self) -> Iterator[Frame]:
        """Yields each frame with its own timestamp, since phones vary their frame rate."""
        try:
            while True:
                self.reached = max(self.reached, self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000)
                worked, picture = self._capture.retrieve()
                if worked:
                    yield Frame(self.reached, picture)
                if not self._capture.grab():
                    return
        finally:
            self._capture.release()

    def _sound(self) -> Iterator[Capture]:
        blocks = _sound_blocks(self.file)
        silent = True
        for sound in blocks:
            silent = silent and not sound.samples.any()
            yield Outage(sound.at, "hearing", "the video has no sound") if silent else sound
        if silent:
            yield Outage(0.0, "hearing", "the video has no sound")
