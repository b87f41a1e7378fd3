"""Finds the speech model, or falls back to the one that is always installed."""

import os
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from referee.errors import RefereeError
from referee.speech.recogniser import Recogniser
from referee.storage import downloads, files

NAME = "vosk-model-small-en-us-0.15"
SHA256 = "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498"
ADDRESSES = [
    f"https://alphacephei.com/vosk/models/{NAME}.zip",
    f"https://huggingface.co/rhasspy/vosk-models/resolve/main/en/{NAME}.zip",
]
NO_MODEL = (
    "No Vosk model could be downloaded, so I am listening with pocketsphinx and will let more "
    f"phrases pass. Start again with the internet on, or unzip {ADDRESSES[0]} in {files.cache()}."
)


def find_model(named: Path | None = None) -> Path | None:
    """The folder that the user names, else the cache, else a download."""
    if folder := named or os.environ.get("REFEREE_SPEECH_MODEL"):
        return Path(folder)
    cached = files.cache() / NAME
    if not cached.is_dir() and (archive := downloads.fetch(f"{NAME}.zip", SHA256, ADDRESSES)):
        _unpack(archive, cached)
        archive.unlink()
    return cached if cached.is_dir() else None


def _unpack(archive: Path, folder: Path) -> None:
    """Unzips to a temporary folder first, so that a failure leaves no partial model."""
    try:
        with (
            tempfile.TemporaryDirectory(dir=folder.parent) as unpacked,
            zipfile.ZipFile(archive) as zipped,
        ):
            zipped.extractall(unpacked)
            (Path(unpacked) / NAME).rename(folder)
    except (OSError, zipfile.BadZipFile) as error:
        raise RefereeError(f"Cannot unpack {archive}: {error}. Delete it and try again.") from None


def load_recogniser(named: Path | None, notify: Callable[[str], None]) -> Recogniser:
    # Imported late: each loads a native library that the other does not need.
    if folder := find_model(named):
        from referee.speech.vosk_recogniser import VoskRecogniser

        return VoskRecogniser(folder)
    from referee.speech.sphinx_recogniser import SphinxRecogniser

    notify(NO_MODEL)
    return SphinxRecogniser()
