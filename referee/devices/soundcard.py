"""PortAudio: loading it late, listing its devices afresh, and choosing one.

Only workers load it. When a device or the sound server dies, PortAudio may crash, deadlock
or spin for ever, and ending the process is the only way to stop it.
"""

import re
import sys
from collections.abc import Callable
from typing import Any, Literal, TypeVar

from referee.devices.processes import Worker
from referee.errors import RefereeError, did_you_mean
from referee.libraries import loading

Direction = Literal["input", "output"]
Device = dict[str, Any]
Result = TypeVar("Result")

ANSWERS_WITHIN = 15.0  # seconds, which allows for a new worker or a Bluetooth link
MOST_RESCANS = 100  # in one worker's life, since each leaks about 12 kB on Linux
_MME_NAME_LENGTH = 31  # at which Windows' oldest interface cuts a name
# What a name gains from its socket: "USB Audio (hw:1,0)" and "Microphone (2- USB Audio)".
_SOCKET_MARK = re.compile(r" \(hw:\d+,\d+\)|(?<=\()\d+- ")


class SoundWorker(Worker):
    def __init__(self, name: str = "The sound system") -> None:
        super().__init__(name, "Check the sound settings, or plug the device in again.")
        self._rescans = 0

    def rescan(self, function: Callable[..., Result], *arguments: object) -> Result:
        """Calls a function that lists the devices afresh."""
        self._rescans += 1
        if self._rescans % MOST_RESCANS == 0:
            self.restart()
        return self.call(function, *arguments, timeout=ANSWERS_WITHIN)


def portaudio() -> Any:
    with loading("PortAudio"):
        import sounddevice
    return sounddevice


def rescan_devices() -> None:
    """Restarts PortAudio, which lists devices only when it starts. It closes every stream."""
    if "sounddevice" in sys.modules:  # or loading it will list them
        portaudio()._terminate()  # noqa: SLF001
        portaudio()._initialize()  # noqa: SLF001


def device_names() -> dict[Direction, dict[int, str]]:
    rescan_devices()
    directions: tuple[Direction, ...] = ("input", "output")
    return {way: {one["index"]: one["name"] for one in _offered(way)} for way in directions}


def find_device(wanted: str, direction: Direction) -> Device:
    """Finds a device by number or part of its name. An empty name gives the system's default."""
    kind = "microphone" if direction == "input" else "loudspeaker"
    if not (offered := _offered(direction)):
        raise RefereeError(f"No {kind} was found. Plug one in.")
    devices = _devices(direction)
    if not wanted:
        default = portaudio().default.device[direction]
        return next((one for one in devices if one["index"] == default), offered[0])
    if wanted.isdecimal():
        matches = [one for one in devices if one["index"] == int(wanted)]
    else:
        exact = [one for one in devices if one["name"].casefold() == wanted.casefold()]
        matches = exact or [one for one in devices if _answers_to(wanted, one["name"])]
    if not matches:
        remedy = did_you_mean(wanted, (one["name"] for one in offered))
        raise RefereeError(f"There is no {kind} called '{wanted}'. {remedy}")
    return matches[0]


def _devices(direction: Direction) -> list[Device]:
    return [one for one in portaudio().query_devices() if one[f"max_{direction}_channels"]]


def _offered(direction: Direction) -> list[Device]:
    """Windows lists each device again under each of four interfaces. One is enough to offer."""
    devices = _devices(direction)
    if sys.platform == "win32":
        devices = [one for one in devices if one["hostapi"] == portaudio().default.hostapi]
    return devices


def _answers_to(wanted: str, name: str) -> bool:
    plain_wanted, plain = (_SOCKET_MARK.sub("", text).casefold() for text in (wanted, name))
    is_cut = len(name) == _MME_NAME_LENGTH
    in_another_socket = plain_wanted in plain or (is_cut and plain_wanted.startswith(plain))
    return wanted.casefold() in name.casefold() or in_another_socket
