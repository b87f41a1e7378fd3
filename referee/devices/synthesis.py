"""Text into sound: Piper if it is installed, else the system's own voice."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tempfile
import wave
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import soxr
from numpy.typing import NDArray

from referee.storage import downloads

VOICE_RATE = 22_050
TIMEOUT = 15
Speech = NDArray[np.float32]
Synthesiser = Callable[[str], Speech]
FAILURES = (OSError, ValueError, EOFError, wave.Error, subprocess.SubprocessError)

_PIPER_FOLDER = "https://huggingface.co/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium"
_PIPER_VOICE = "en_US-ljspeech-medium"
_PIPER_FILES = {
    ".onnx.json": "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
    ".onnx": "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
}
_WINDOWS_VOICE = (
    "Add-Type -AssemblyName System.Speech; [Console]::InputEncoding = [Text.Encoding]::UTF8; "
    "$voice = New-Object System.Speech.Synthesis.SpeechSynthesizer; "
    "$voice.SetOutputToWaveFile($env:REFEREE_WAV); $voice.Speak([Console]::In.ReadToEnd()); "
    "$voice.Dispose()"
)


def synthesisers() -> Iterator[tuple[str, Synthesiser]]:
    """Yields each available voice with its name, the best first. Any may still fail in use."""
    if importlib.util.find_spec("piper"):
        fetched = (
            downloads.fetch(_PIPER_VOICE + end, sha256, [f"{_PIPER_FOLDER}/{_PIPER_VOICE}{end}"])
            for end, sha256 in _PIPER_FILES.items()
        )
        if next(fetched) and (model := next(fetched)):
            yield "Piper", Piper(model)
    for program in ("say", "powershell", "espeak-ng", "espeak"):
        if shutil.which(program) and (program != "say" or sys.platform == "darwin"):
            yield program, SystemVoice(program)


def without_markup(text: str) -> str:
    """Strips markup, since some voices treat [[…]] and <…> as commands."""
    return " ".join(re.sub(r"[^\w\s.,:'’!?-]", " ", text).split())


class Piper:
    def __init__(self, model: Path) -> None:
        command = [sys.executable, "-m", "referee.devices.piper_worker", str(model)]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )

    def __call__(self, text: str) -> Speech:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(f"{without_markup(text)}\n".encode())
        self._process.stdin.flush()
        rate, length = map(int, self._process.stdout.readline().split())
        return _as_speech(self._process.stdout.read(length), rate)


class SystemVoice:
    def __init__(self, program: str) -> None:
        self._program = program

    def __call__(self, text: str) -> Speech:
        with tempfile.TemporaryDirectory() as scratch:
            file = str(Path(scratch) / "voice.wav")
            arguments = {
                "say": ["-o", file, f"--data-format=LEI16@{VOICE_RATE}", "-f", "-"],
                "powershell": ["-NoProfile", "-Command", _WINDOWS_VOICE],
            }.get(self._program, ["-v", "en-us", "-s", "165", "-w", file, "--stdin"])
            # The text goes on standard input, where no shell can take it for a command.
            subprocess.run(
                [self._program, *arguments],
                input=without_markup(text).encode(),
                env=os.environ | {"REFEREE_WAV": file},
                capture_output=True,
                timeout=TIMEOUT,
                check=True,
            )
            return read_wav(file)


def read_wav(file: str) -> Speech:
    with wave.open(file) as sound:
        return _as_speech(sound.readframes(sound.getnframes()), sound.getframerate())


def _as_speech(content: bytes, rate: int) -> Speech:
    """Normalises 16-bit sound to one rate and peak level, and trims silence from its ends."""
    samples = np.frombuffer(content, np.int16).astype(np.float32)
    peak = float(np.abs(samples).max(initial=0))
    if not peak:
        return np.zeros(0, np.float32)
    audible = np.flatnonzero(np.abs(samples) > peak / 100)
    trimmed = samples[max(0, audible[0] - rate // 50) : audible[-1] + rate // 50] * (0.8 / peak)
    return np.asarray(soxr.resample(trimmed, rate, VOICE_RATE), np.float32)
