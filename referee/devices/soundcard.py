"""PortAudio: loading it late, choosing a device by name, and looking again after a replug."""

import threading
from typing import Any, Literal

from referee.errors import RefereeError, did_you_mean

Direction = Literal["input", "output"]

# Held while playing, since looking for devices again closes every stream.
busy = threading.RLock()


def portaudio() -> Any:
    try:
        import sounddevice
    except OSError:
        raise RefereeError(
            "PortAudio is not installed. On Debian or Ubuntu: sudo apt install libportaudio2"
        ) from None
    return sounddevice


def device_names(direction: Direction) -> dict[int, str]:
    with busy:
        devices = portaudio().query_devices()
    return {
        number: device["name"]
        for number, device in enumerate(devices)
        if device[f"max_{direction}_channels"]
    }


def find_device(wanted: str, direction: Direction) -> dict[str, Any]:
    """By number, by any part of its name, or with nothing wanted the system's choice."""
    sounddevice, names = portaudio(), device_names(direction)
    thing = "microphone" if direction == "input" else "loudspeaker"
    if not names:
        raise RefereeError(f"No {thing} was found. Plug one in, or run referee doctor.")
    if not wanted:
        usual = sounddevice.default.device[direction]
        return dict(sounddevice.query_devices(usual if usual in names else min(names)))
    exact = [n for n, name in names.items() if wanted.casefold() in (name.casefold(), str(n))]
    matches = exact or [n for n, name in names.items() if wanted.casefold() in name.casefold()]
    if not matches:
        raise RefereeError(
            f"There is no {thing} called '{wanted}'. {did_you_mean(wanted, names.values())}"
        )
    return dict(sounddevice.query_devices(matches[0]))


def look_again() -> None:
    """PortAudio lists devices only when it starts."""
    with busy:
        portaudio()._terminate()  # noqa: SLF001
        portaudio()._initialize()  # noqa: SLF001
