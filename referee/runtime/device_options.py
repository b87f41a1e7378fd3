"""Which devices and files a live game uses."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class DeviceOptions:
    """Which devices and files to use. An empty name means the system's choice."""

    table: Path | None = None
    video: Path | None = None
    camera: str = ""
    microphone: str = ""
    speaker: str = ""
    speech_model: Path | None = None
    mute: bool = False
    quiet: bool = False
    record: bool = False
    evidence: bool = True
    real_time: bool | None = False  # for a video. None: only if there is a voice to keep pace with
