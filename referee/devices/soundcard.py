"""PortAudio: loading it late, choosing a device by name, and rescanning after a replug."""

import threading
from typing import Any, Literal

from referee.errors import RefereeError, did_you_mean

Direction = Literal["input", "output"]

# Held while playing, since rescanning the devices closes every stream.
lock = threading.RLock()


def portaudio() -> Any:
    try:
        import sounddevice
    except OSError:
        raise RefereeError(
            "PortAudio is not installed. On Debian or Ubuntu: sudo apt install libportaudio2"
        ) from None
    return sounddevice


def device_names(direction: Direction) -> dict[int, str]:
    with lock:
        devices = portaudio().query_devices()
    return {
        number: device["name"]
        for number, device in enumerate(devices)
        if device[f"max_{direction}_channels"]
    }


def find_device(wanted: str, direction: Direction) -> dict[str, Any]:
    """Finds a device by number or part of its name. An empty name gives the system's default."""
    sounddevice, names = portaudio(), device_names(direction)
    kind = "microphone" if direction == "input" else "loudspeaker"
    if not names:
        raise RefereeError(f"No {kind} was found. Plug one in.", "Or run referee doctor.")
    if not wanted:
        default_device = sounddevice.default.device[direction]
        number = default_device if default_device in names else min(names)
        return dict(sounddevice.query_devices(number))
    exact = [n for n, name in names.items() if wanted.casefold() in (name.casefold(), str(n))]
    matches = exact or [n for n, name in names.items() if wanted.casefold() in name.casefold()]
    if not matches:
        raise RefereeError(
            f"There is no {kind} called '{wanted}'. {did_you_mean(wanted, names.values())}"
        )
    return dict(sounddevice.query_devices(matches[0]))


def rescan_devices() -> None:
    """Restarts PortAudio, which lists devices only when it starts."""
    with lock:
        portaudio()._terminate()  # noqa: SLF001
        portaudio()._initialize()  # noqa: SLF001
