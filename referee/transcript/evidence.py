"""Keeps the picture and the sound behind each penalty and suspicion."""

import io
import wave
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from referee.domain.captures import RATE, Capture, Frame, Image, Sound
from referee.domain.observations import Heard, likeliest
from referee.domain.rulings import Penalty, Suspicion
from referee.errors import RefereeError
from referee.game.records import Entry, EvidenceKept, RoundCancelled
from referee.game.session import Session
from referee.game.wording import describe_doubt
from referee.storage import files
from referee.vision.overlay import as_jpeg
from referee.vision.watcher import Watcher

LONGEST_SOUND = 10.0  # seconds
PICTURE_EVERY = 0.5


class Evidence:
    def __init__(self, session: Session, folder: Path, watcher: Watcher) -> None:
        self._session, self._folder, self._watcher = session, folder, watcher
        self._frames: deque[Frame] = deque(maxlen=12)  # in YUV 4:2:0, at half the memory
        self._sounds: deque[Sound] = deque()
        self._heard: deque[Heard] = deque(maxlen=10)
        self._kept: dict[str, dict[str, Any]] = {}
        self._has_failed = False

    def capture(self, capture: Capture) -> None:
        if isinstance(capture, Frame):
            self._newest = capture
            if not self._frames or capture.at - self._frames[-1].at >= PICTURE_EVERY:
                height, width = (side // 2 * 2 for side in capture.picture.shape[:2])
                yuv = cv2.cvtColor(capture.picture[:height, :width], cv2.COLOR_BGR2YUV_I420)
                self._frames.append(Frame(capture.at, yuv))
        elif isinstance(capture, Sound):
            self._sounds.append(capture)
            while capture.at - self._sounds[0].at > 2 * LONGEST_SOUND:
                self._sounds.popleft()

    def __call__(self, entry: Entry) -> None:
        if isinstance(entry, Heard):
            self._heard.append(entry)
        elif isinstance(entry, RoundCancelled):
            self._discard(f"evidence/{self._session.evening.number + 1}-")
        elif isinstance(entry, Penalty | Suspicion):
            penalty = entry if isinstance(entry, Penalty) else entry.penalty
            try:
                self._keep(penalty)
            except RefereeError as error:
                if not self._has_failed:
                    self._has_failed = True
                    self._session.notify(f"{error} Until then, rulings have no picture or sound.")

    def _discard(self, prefix: str) -> None:
        """The next round will have the same number, and its rulings the same ids."""
        self._kept = {stem: one for stem, one in self._kept.items() if not stem.startswith(prefix)}
        with suppress(OSError):
            for file in self._folder.glob(f"{prefix}*"):
                files.when_released(file.unlink)

    def _keep(self, penalty: Penalty) -> None:
        """A penalty keeps the picture and sound of the suspicion that it follows."""
        stem = f"evidence/{self._session.evening.number}-{penalty.id}"
        if stem not in self._kept and (self._folder / f"{stem}.jpg").exists():
            return  # from before the session was resumed
        self._kept[stem] = self._kept.get(stem) or self._save(stem, penalty)
        doubt = describe_doubt(penalty)
        self._session.publish(EvidenceKept(penalty.at, penalty.id, doubt, **self._kept[stem]))

    def _save(self, stem: str, penalty: Penalty) -> dict[str, Any]:
        start = max(min(penalty.since, penalty.at - 2) - 0.5, penalty.at - LONGEST_SOUND)
        details: dict[str, Any] = {}
        details["heard"] = tuple(
            " ".join(likeliest(heard.open))
            for heard in self._heard
            if heard.until >= start and likeliest(heard.open)
        )
        if self._frames:
            # By now the hand has gone and the card shows; a few seconds on, it may be covered.
            later = [frame for frame in self._frames if frame.at >= penalty.at + 1]
            picture = self._newest.picture
            if later:
                picture = cv2.cvtColor(later[0].picture, cv2.COLOR_YUV2BGR_I420)
            details |= self._save_pictures(stem, picture)
        end = penalty.at + 0.5
        if sounds := [sound.samples for sound in self._sounds if start <= sound.at <= end]:
            wav = as_wav(np.concatenate(sounds).tobytes())
            files.write_atomically(self._folder / f"{stem}.wav", wav)
            details["sound"] = f"{stem}.wav"
        return details

    def _save_pictures(self, stem: str, picture: Image) -> dict[str, str]:
        """The whole picture may show the cards in a hand, so players get only the pile."""
        whole = cv2.flip(picture, 1) if self._watcher.mirrored else picture
        pictures = {"picture": (f"{stem}.jpg", whole)}
        if around := self._watcher.around_the_top_card(whole):
            pictures["pile"] = f"{stem}-pile.jpg", whole[around.slices(whole)]
        for name, part in pictures.values():
            files.write_atomically(self._folder / name, as_jpeg(part))
        return {kind: name for kind, (name, _) in pictures.items()}


def as_wav(samples: bytes) -> bytes:
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(samples)
    return content.getvalue()
