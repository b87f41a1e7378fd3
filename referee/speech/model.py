"""Finds the speech model, and loads the best recogniser that there is."""

import os
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import cv2

from referee.errors import RefereeError
from referee.libraries import LibraryError, loading
from referee.speech.detector import SpeechDetector
from referee.speech.recogniser import NoRecogniser, Recogniser
from referee.storage import downloads, files

NAME = "vosk-model-small-en-us-0.15"
SHA256 = "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498"
ADDRESSES = [
    f"https://alphacephei.com/vosk/models/{NAME}.zip",
    f"https://huggingface.co/rhasspy/vosk-models/resolve/main/en/{NAME}.zip",
]
_AVX2 = 11  # OpenCV's CV_CPU_AVX2, which Python has no name for


class NoModelError(RefereeError):
    """Through no mistake of the user's, so the game goes on without it."""


def find_model(named: Path | None = None) -> Path:
    """The folder that the user names, else the cache, else a download."""
    if folder := named or os.environ.get("REFEREE_SPEECH_MODEL"):
        return Path(folder)
    cached = files.cache() / NAME
    if not cached.is_dir():
        try:
            _unpack(downloads.fetch(f"{NAME}.zip", SHA256, ADDRESSES), cached)
        except RefereeError as error:
            raise NoModelError(
                f"{error} Mend that and start again, or unzip {ADDRESSES[0]} in {files.cache()}."
            ) from None
    return cached


def _unpack(archive: Path, folder: Path) -> None:
    """Unzips to a temporary folder first, so that a failure leaves no partial model."""
    try:
        with (
            files.scratch_folder(folder.parent) as unpacked,
            zipfile.ZipFile(archive) as zipped,
        ):
            zipped.extractall(unpacked)
            files.when_released((unpacked / NAME).rename, folder)
    except OSError as error:
        raise RefereeError(f"Cannot unpack {archive}: {error.strerror}.") from None
    except zipfile.BadZipFile:
        raise RefereeError(f"{archive} is damaged, and must be deleted.") from None
    with suppress(OSError):  # it only takes room
        files.when_released(archive.unlink)


def load_vosk(folder: Path) -> Recogniser:
    # Vosk's OpenBLAS takes a processor that is newer than itself for a very old one.
    if cv2.checkHardwareSupport(_AVX2):
        os.environ.setdefault("OPENBLAS_CORETYPE", "Haswell")
    # Each recogniser is imported late: it loads a native library that the other does not need.
    with loading("Vosk"):
        from referee.speech.vosk_recogniser import VoskRecogniser
    with _needing_scratch_space():
        return VoskRecogniser(folder)


def load_recogniser(named: Path | None, notify: Callable[[str], None]) -> Recogniser:
    """Vosk, else pocketsphinx, else none. It notifies why it is not Vosk."""
    try:
        SpeechDetector()  # without which no recogniser is given anything to decode
    except LibraryError as error:
        return _no_recogniser(str(error), notify)
    try:
        return load_vosk(find_model(named))
    except (NoModelError, LibraryError) as error:
        why = str(error)
    try:
        from referee.speech.sphinx_recogniser import SphinxRecogniser
    except ImportError:
        return _no_recogniser(why, notify)
    notify(f"{why} Until then I listen with pocketsphinx, and let more phrases pass.")
    with _needing_scratch_space():
        return SphinxRecogniser()


def _no_recogniser(why: str, notify: Callable[[str], None]) -> Recogniser:
    notify(f"{why} Until then I understand no speech, not even commands.")
    return NoRecogniser()


@contextmanager
def _needing_scratch_space() -> Iterator[None]:
    """Both recognisers write temporary files as they load."""
    try:
        yield
    except OSError as error:
        raise RefereeError(
            f"Cannot load the speech model: {error.strerror}. If the disk is full, free some space."
        ) from None
