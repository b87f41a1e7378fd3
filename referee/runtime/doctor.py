"""Tries each device and model, and says how to mend what does not work."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from referee.devices.camera import STARTS_WITHIN, Camera
from referee.devices.clock import Clock
from referee.devices.microphone import Microphone
from referee.devices.phrasebook import Phrasebook
from referee.devices.voice import Voice
from referee.domain.captures import RATE, Capture, Frame, Outage, Sound
from referee.errors import RefereeError
from referee.runtime.live_game import card_reader
from referee.speech.audibility import FAINTEST_VOICE
from referee.speech.levels import frame_levels
from referee.speech.listener import Listener
from referee.speech.model import load_vosk
from referee.storage.table_profile import TableProfile, load_profile
from referee.vision import picture_check
from referee.vision.watcher import Watcher

LOWEST_FRAME_RATE = 6
LISTENS_FOR = 5.0  # seconds


def check_profile(file: Path | None) -> str:
    profile = load_profile(file)
    Watcher(profile, card_reader(profile))
    if not profile.seats:
        return "no seats yet. They are learned during the first lap"
    return f"seats for {', '.join(profile.seats)}"


def check_card_model() -> str:
    card_reader(TableProfile())
    return "loaded"


def check_speech_model(folder: Path) -> str:
    listener = Listener(load_vosk(folder))
    listener.hear_clip(np.zeros(RATE, np.int16))  # a model may load and then fail to run
    return f"Vosk, from {folder}"


def check_camera(name: str) -> str:
    camera = Camera(name, Clock())
    frames = [one for one in _sample(camera, 2.5) if isinstance(one, Frame)]
    if len(frames) < 2:
        raise RefereeError("It opens but gives no picture. Close other programs that use it.")
    picture, rate = frames[-1].picture, (len(frames) - 1) / max(0.1, frames[-1].at - frames[0].at)
    found = picture_check.find_card(card_reader(TableProfile()), picture)
    upright = picture[:, ::-1].copy() if found and found.mirrored else picture
    complaints = picture_check.complaints_about(upright, found)
    if rate < LOWEST_FRAME_RATE:
        remedy = "Add light, or try another port."
        complaints.append(f"It gives only {rate:.0f} frames a second. {remedy}")
    if complaints:
        raise RefereeError(" ".join(complaints))
    seen = f"the {found.face.card.spoken}" if found else "no card"
    size = f"{picture.shape[1]} by {picture.shape[0]}"
    return f"{camera.name}, {size}, {rate:.0f} frames a second, showing {seen}"


def check_microphone(name: str) -> str:
    microphone = Microphone(name, Clock())
    sounds = [one.samples for one in _sample(microphone, LISTENS_FOR) if isinstance(one, Sound)]
    if not sounds:
        raise RefereeError("It opens but gives no sound. Plug it in again, or choose another.")
    peak = frame_levels(np.concatenate(sounds)).max(initial=-100)
    level = f"{microphone.name} peaked at {peak:.0f} dB, and a voice needs {FAINTEST_VOICE:.0f}"
    if peak < FAINTEST_VOICE:
        raise RefereeError(
            f"{level}. If you spoke, unmute it, turn it up or choose another. "
            "On macOS, allow the terminal under Privacy & Security > Microphone.",
            "Choose with --microphone.",
        )
    return level


def check_voice(name: str) -> str:
    return f"spoke with {speak_a_test(name)}. If you heard nothing, turn it up or choose another"


def speak_a_test(loudspeaker: str) -> str:
    """Returns the name of the voice."""
    complaints: list[str] = []
    phrasebook = Phrasebook(complaints.append)
    voice = Voice(phrasebook, loudspeaker, Clock(), complaints.append)
    voice.say("If you can hear this, the loudspeaker works.")
    voice.close()
    if not voice.take_played():
        complaints.append("Nothing was played. Check the sound settings.")
    if complaints:
        raise RefereeError(complaints[0], "To choose a loudspeaker, use --speaker.")
    return phrasebook.voice_name


def _sample(device: Camera | Microphone, seconds: float) -> Iterator[Capture]:
    """The seconds count from its first capture."""
    with contextlib.closing(device):
        until, has_started = time.monotonic() + STARTS_WITHIN, False
        while time.monotonic() < until:
            time.sleep(0.05)
            for capture in device.read():
                if isinstance(capture, Outage):
                    raise RefereeError(f"{capture.why[0].upper()}{capture.why[1:]}.")
                if not has_started:
                    until, has_started = time.monotonic() + seconds, True
                yield capture
