"""Text into sound: Piper if it is installed, else the system's own voice."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import wave
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

import numpy as np
import soxr
from numpy.typing import NDArray

from referee.devices import piper_worker
from referee.devices.processes import Worker, detached
from referee.errors import RefereeError
from referee.storage import downloads, files

VOICE_RATE = 22_050
TIMEOUT = 15  # seconds
QUIETEST = 30  # the least peak of 16-bit sound that is more than dither
Speech = NDArray[np.float32]
Synthesiser = Callable[[str], Speech]  # raises RefereeError when it fails

_PIPER_FOLDER = "https://huggingface.co/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium"
_PIPER_VOICE = "en_US-ljspeech-medium"
_PIPER_FILES = {
    ".onnx.json": "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
    ".onnx": "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
}
_SYSTEM_VOICES = {"darwin": ["say"], "win32": ["powershell"]}
# Several of a Mac's English voices are jokes, and the list begins with them.
_PLAIN_MAC_VOICES = ("Samantha", "Daniel", "Alex", "Karen", "Moira", "Tessa", "Rishi", "Fred")
_WINDOWS_VOICE = "; ".join(
    (
        "$ErrorActionPreference = 'Stop'",  # or it carries on after an error, and reports success
        "Add-Type -AssemblyName System.Speech",
        "$voice = New-Object System.Speech.Synthesis.SpeechSynthesizer",
        # The usual voice is in the system's language. If no English one can be had, it will do.
        "try { if ($voice.Voice.Culture -NotLike 'en*') { $voice.GetInstalledVoices() "
        "| Where-Object Enabled | ForEach-Object VoiceInfo | Where-Object Culture -Like 'en*' "
        "| Select-Object -First 1 | ForEach-Object { $voice.SelectVoice($_.Name) } } } catch {}",
        "$format = New-Object System.Speech.AudioFormat.SpeechAudioFormatInfo "
        f"-ArgumentList {VOICE_RATE}, ([System.Speech.AudioFormat.AudioBitsPerSample]::Sixteen), "
        "([System.Speech.AudioFormat.AudioChannel]::Mono)",
        "$voice.SetOutputToWaveFile($env:REFEREE_WAV, $format)",
        "$voice.Speak($env:REFEREE_TEXT)",
        "$voice.SetOutputToNull()",  # which closes the file
    )
)


def synthesisers(notify: Callable[[str], None]) -> Iterator[tuple[str, Synthesiser]]:
    """Yields each available voice with its name, the best first. Any may still fail in use."""
    if importlib.util.find_spec("piper"):
        try:
            _, model = (
                downloads.fetch(_PIPER_VOICE + end, sha, [f"{_PIPER_FOLDER}/{_PIPER_VOICE}{end}"])
                for end, sha in _PIPER_FILES.items()
            )
        except RefereeError as error:
            notify(f"{error} Piper cannot speak without it.")
        else:
            yield "Piper", Piper(model)
    for program in (*_SYSTEM_VOICES.get(sys.platform, ()), "espeak-ng", "espeak"):
        if shutil.which(program):
            yield program, SystemVoice(program)


def without_markup(text: str) -> str:
    """Strips markup, since some voices treat [[…]] and <…> as commands."""
    return " ".join(re.sub(r"[^\w\s.,:'’!?-]", " ", text).split())


class Piper:
    def __init__(self, model: Path) -> None:
        self._model, self._worker = model, Worker("its process")

    def __call__(self, text: str) -> Speech:
        request = self._model, without_markup(text)
        return _as_speech(*self._worker.call(piper_worker.synthesise, *request, timeout=TIMEOUT))

    def close(self) -> None:
        self._worker.close()


class SystemVoice:
    def __init__(self, program: str) -> None:
        self._program = program

    def __call__(self, text: str) -> Speech:
        try:
            with files.scratch_folder() as scratch:
                file = scratch / "voice.wav"
                self._write(without_markup(text), str(file))
                if file.exists():
                    return read_wav(str(file))
            cause = "it wrote no sound"
        except subprocess.CalledProcessError as error:
            complaint = error.stderr.decode(errors="replace").strip().partition("\n")[0]
            cause = complaint.strip() or f"it exited with status {error.returncode}"
        except subprocess.TimeoutExpired:
            cause = f"it gave no answer in {TIMEOUT} seconds"
        except (EOFError, ValueError, wave.Error):
            cause = "it wrote no sound"
        except OSError as error:
            cause = f"{error.strerror}. If the disk is full, free some space"
        raise RefereeError(cause)

    def _write(self, text: str, file: str) -> None:
        if self._program == "say":
            arguments = [
                *self._mac_voice,
                "-o",
                file,
                f"--data-format=LEI16@{VOICE_RATE}",
                "-f",
                "-",
            ]
        elif self._program == "powershell":
            arguments = ["-NoProfile", "-NonInteractive", "-Command", _WINDOWS_VOICE]
        else:
            arguments = ["-v", "en-us", "-s", "165", "-w", file, "--stdin"]
        # The text stays off the command line, where it could be taken for a command. PowerShell
        # reads it from a variable, since it would decode its input in the console's code page.
        self._run(arguments, text, REFEREE_WAV=file, REFEREE_TEXT=text)

    @cached_property
    def _mac_voice(self) -> list[str]:
        """Arguments that choose an English voice. The usual one is in the system's language."""
        english = re.findall(r"^(.+?) +en[_-]\w+ +#", self._run(["-v", "?"]), re.M)
        plain = [name for one in _PLAIN_MAC_VOICES for name in english if name.startswith(one)]
        return ["-v", (plain + english)[0]] if english else []

    def _run(self, arguments: list[str], text: str = "", **variables: str) -> str:
        output: bytes = subprocess.run(
            [self._program, *arguments],
            input=text.encode(),
            env=os.environ | variables,
            capture_output=True,
            timeout=TIMEOUT,
            check=True,
            **detached(),
        ).stdout
        return output.decode(errors="replace")


def read_wav(file: str) -> Speech:
    with wave.open(file) as sound:
        return _as_speech(sound.readframes(sound.getnframes()), sound.getframerate())


def _as_speech(content: bytes, rate: int) -> Speech:
    """Normalises 16-bit sound to one rate and peak level, and trims silence from its ends."""
    samples = np.frombuffer(content, np.int16).astype(np.float32)
    peak = float(np.abs(samples).max(initial=0))
    if peak < QUIETEST:
        return np.zeros(0, np.float32)
    audible = np.flatnonzero(np.abs(samples) > peak / 100)
    trimmed = samples[max(0, audible[0] - rate // 50) : audible[-1] + rate // 50] * (0.8 / peak)
    return np.asarray(soxr.resample(trimmed, rate, VOICE_RATE), np.float32)
