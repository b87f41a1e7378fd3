"""Which devices and files a live game uses."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class DeviceOptions:
    """An empty device name means the system's default."""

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
    real_time: bool | None = False  # play a video at true speed. None: only if speaking aloud
