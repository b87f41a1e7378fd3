"""Video, sound and picture files, read as if from devices."""

import heapq
import itertools
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import imageio_ffmpeg
import numpy as np

from referee.domain.captures import RATE, Capture, Frame, Image, Outage, Samples, Sound
from referee.errors import RefereeError

BLOCK_BYTES = RATE // 10 * 2  # 100 ms of 16-bit samples
# Seconds of picture without sound, or sound without picture, that are worth a notice. It is less
# than the pipeline waits before it blames a device.
SLACK = 0.8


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


def _first_frame_timestamp(file: Path) -> float:
    """In seconds, as the file stores it."""
    output = "-map 0:v:0 -frames:v 1 -enc_time_base 1:1000 -f framecrc -".split()
    command = ffmpeg("-copyts", "-threads", "1", "-i", as_argument(file), *output)
    lines = subprocess.run(command, capture_output=True, check=False).stdout.splitlines()
    # After the comments, each frame has a line: stream, decoding time, presentation time, ...
    return next((int(line.split(b",")[2]) / 1000 for line in lines if line[:1] != b"#"), 0.0)


def _sound_blocks(file: Path, zero: float | None = None) -> Iterator[Sound]:
    """Times count from the stored timestamp `zero`, or else from the start of the sound."""
    # Resampling by timestamp keeps a phone's sound in step with its picture.
    shift = "STARTPTS" if zero is None else f"({zero})/TB"
    filters = f"asetpts=PTS-{shift},aresample=async=1:first_pts=0"
    filters += f",asetnsamples={2 * RATE}:p=0"  # FFmpeg's threads wake once for each packet
    output = f"-vn -af {filters} -ac 1 -ar {RATE} -f s16le -".split()
    command = ffmpeg("-copyts", "-i", as_argument(file), *output)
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
    def __init__(self, file: Path, wants: Callable[[float], bool] = lambda _: True) -> None:
        """`wants` is asked about each frame's time, since converting a frame is costly."""
        self.file, self._wants = file, wants
        self.reached = 0.0  # the time of the latest frame read
        self._sound_reached = 0.0
        if not file.is_file():
            raise RefereeError(f"There is no video {file}. Check the path.")
        if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
            raise RefereeError(
                f"This build of OpenCV {cv2.__version__} has no FFmpeg, so it cannot read videos. "
                "Install referee again, in an environment of its own."
            )
        one_thread = [cv2.CAP_PROP_N_THREADS, 1]
        self._capture = cv2.VideoCapture(str(file.resolve()), cv2.CAP_FFMPEG, one_thread)
        if not self._capture.isOpened() or not self._capture.grab():
            raise RefereeError(
                f"{file} is not a video that I can read, or is cut short. Save it again as MP4."
            )
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        # The stored timestamp that OpenCV calls 0. The sound must be timed from there too.
        self._zero = _first_frame_timestamp(file) - self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        frame_count = self._capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self.seconds = max(0.0, frame_count / rate) if rate > 0 else 0.0

    @property
    def ended_early(self) -> bool:
        # The stated length may include sound from before the picture, or after it.
        return self._zero + max(self.reached, self._sound_reached) < 0.9 * self.seconds - 1

    def captures(self) -> Iterator[Capture]:
        """Frames and sound in time order, with an outage where one goes on without the other."""
        endings: list[Outage] = []  # held back, since most videos end both at about one time
        sight, hearing = self._sight(endings), self._hearing(endings)
        for capture in heapq.merge(sight, hearing, key=lambda capture: capture.at):
            if endings and capture.at > endings[0].at + SLACK:
                yield endings.pop(0)
            yield capture

    def frames(self) -> Iterator[Frame]:
        """Yields each frame with its own timestamp, since phones vary their frame rate."""
        try:
            while True:
                self.reached = max(self.reached, self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000)
                if self._wants(self.reached):
                    worked, picture = self._capture.retrieve()
                    if worked:
                        yield Frame(self.reached, picture)
                if not self._capture.grab():
                    return
        finally:
            self._capture.release()

    def _sight(self, endings: list[Outage]) -> Iterator[Capture]:
        yield from self.frames()
        why = f"the video's picture ends after {self.reached:.1f} seconds"
        endings.append(Outage(self.reached, "sight", why))

    def _hearing(self, endings: list[Outage]) -> Iterator[Capture]:
        blocks = _sound_blocks(self.file, self._zero)
        first = next((sound for sound in blocks if sound.samples.any()), None)
        if first is None:
            yield Outage(0.0, "hearing", "the video has no sound")
            return
        if first.at > SLACK:
            yield Outage(0.0, "hearing", f"the video's sound starts after {first.at:.1f} seconds")
        for sound in itertools.chain([first], blocks):
            self._sound_reached = sound.at + len(sound.samples) / RATE
            yield sound
        why = f"the video's sound ends after {self._sound_reached:.1f} seconds"
        endings.append(Outage(self._sound_reached, "hearing", why))
