"""Writes frames and sound to one video file."""

import errno
import os
import subprocess
from contextlib import suppress
from pathlib import Path

import numpy as np

from referee.devices.processes import detached
from referee.devices.recordings import as_argument, ffmpeg
from referee.domain.captures import RATE, Capture, Frame, Image, Sound
from referee.errors import RefereeError
from referee.storage import files

FPS = 15
OUTAGE_AFTER = 1.0  # seconds without a frame
_NO_SPACE = os.strerror(errno.ENOSPC)  # FFmpeg uses the same words


class Recorder:
    """Picture and sound go to two files that survive a crash, and are joined on closing."""

    def __init__(
        self,
        file: Path,
        start: float = 0.0,
        quality: tuple[str, ...] = ("-preset", "ultrafast", "-crf", "26"),
    ) -> None:
        self.file, self._start, self._quality = file, start, quality
        self._picture_file, self._sound_file = _parts_of(file)
        try:
            self._sound = self._sound_file.open("wb")
        except OSError as error:
            raise RefereeError(f"Cannot record {file}: {_explain(str(error.strerror))}") from None
        self._encoder: subprocess.Popen[bytes] | None = None
        self._frames = self._samples = 0
        self._last: Frame | None = None
        self._failure = ""

    def capture(self, capture: Capture) -> None:
        if self._failure or capture.at < self._start:
            return
        try:
            if self._last and capture.at - self._last.at > OUTAGE_AFTER:
                # An outage is black, so that a replay sees nothing too. It is written as it goes
                # on, since all at once it would stall the game.
                self._show_until(capture.at, np.zeros(self._last.picture.shape, np.uint8))
            if isinstance(capture, Frame):
                self._add_frame(capture)
            elif isinstance(capture, Sound):
                gap = round((capture.at - self._start) * RATE) - self._samples
                content = bytes(2 * gap if gap > RATE // 50 else 0) + capture.samples.tobytes()
                self._sound.write(content)
                self._samples += len(content) // 2
        except OSError as error:
            self._failure = str(error.strerror)  # a full disk must not stop the game

    def close(self) -> None:
        """Keeps what it can, and raises if that is not the whole recording."""
        try:
            self._sound.close()
        except OSError as error:
            self._failure = str(error.strerror)
        if self._encoder:
            _, complaints = self._encoder.communicate()
            self._failure = _failure_of(self._encoder.returncode, complaints) or self._failure
            try:
                join_parts(self.file)
            except RefereeError:
                if not self._failure:  # which came first, and is the cause of this too
                    raise
        if self._failure:
            raise RefereeError(
                f"The recording {self.file} stopped early: {_explain(self._failure)}",
                "Play it with --video to see what there is.",
            )

    def _add_frame(self, frame: Frame) -> None:
        if self._last and self._last.picture.shape != frame.picture.shape:
            return
        self._encoder = self._encoder or self._start_encoder(frame)
        self._show_until(frame.at, (self._last or frame).picture)  # over a short gap
        self._show_until(frame.at + 1 / FPS, frame.picture)
        self._last = frame

    def _show_until(self, at: float, picture: Image) -> None:
        assert self._encoder and self._encoder.stdin
        while self._frames < int((at - self._start) * FPS + 0.5):
            self._encoder.stdin.write(picture.tobytes())
            self._frames += 1

    def _start_encoder(self, frame: Frame) -> subprocess.Popen[bytes]:
        height, width = frame.picture.shape[:2]
        raw = f"-f rawvideo -pix_fmt bgr24 -s {width}x{height} -r {FPS} -i -".split()
        even_size = ["-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2"]
        codec = ["-c:v", "libx264", *self._quality, "-pix_fmt", "yuv420p"]
        return subprocess.Popen(
            ffmpeg(*raw, *even_size, *codec, as_argument(self._picture_file)),
            stdin=subprocess.PIPE,
            stderr=subprocess.PIPE,
            **detached(),
        )


def _failure_of(status: int, complaints: bytes) -> str:
    """Why FFmpeg failed, if it did. It may exit 0 when only the end of a file finds no room."""
    text = complaints.decode(errors="replace").strip()
    if _NO_SPACE in text:
        return _NO_SPACE
    return (text.splitlines() or ["FFmpeg was stopped"])[-1].rstrip(".") if status else ""


def _explain(failure: str) -> str:
    if failure == _NO_SPACE:
        return "there is no space left on the disk. Free some space."
    return f"{failure}. Check the disk and the folder."


def _parts_of(file: Path) -> tuple[Path, Path]:
    return file.with_suffix(".picture.mkv"), file.with_suffix(".sound.pcm")


def join_parts(file: Path) -> None:
    """Joins the picture and sound files into the video, if they exist, as after a crash."""
    picture, sound = _parts_of(file)
    if not (picture.exists() and sound.exists()):
        return
    raw_sound = f"-f s16le -ar {RATE} -ac 1".split()
    sources = ["-i", as_argument(picture), *raw_sound, "-i", as_argument(sound)]
    codecs = "-c:v copy -c:a aac -b:a 48k -movflags +faststart".split()
    command = ffmpeg(*sources, *codecs, as_argument(file))
    joining = subprocess.run(command, capture_output=True, check=False, **detached())
    if failure := _failure_of(joining.returncode, joining.stderr):
        files.when_released(file.unlink, missing_ok=True)
        raise RefereeError(
            f"Cannot make {file}: {_explain(failure)}", "Then play it with --video to try again."
        )
    for part in (picture, sound):
        with suppress(OSError):  # it only takes room
            files.when_released(part.unlink)
