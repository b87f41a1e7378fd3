"""Speaks with Piper. This runs in a worker, where a crash costs only the voice."""

from functools import cache
from pathlib import Path
from typing import Any

from referee.libraries import loading


def synthesise(model: Path, text: str) -> tuple[bytes, int]:
    """Returns 16-bit sound and its rate."""
    voice = _voice(model)
    sound = b"".join(chunk.audio_int16_bytes for chunk in voice.synthesize(text))
    return sound, voice.config.sample_rate


@cache
def _voice(model: Path) -> Any:
    with loading("Piper"):
        from piper import PiperVoice
    return PiperVoice.load(str(model))
