"""Fetches a model once, checks its hash, and keeps it in the user's cache."""

import os
from pathlib import Path

from referee.storage import files

TIMEOUT = 4  # seconds: with no network, the game starts without the model instead of waiting


def fetch(name: str, sha256: str, addresses: list[str]) -> Path | None:
    """The cached file, downloaded first if need be. None if no address serves it."""
    file = files.cache() / name
    if file.is_file():
        return file
    if os.environ.get("REFEREE_OFFLINE"):
        return None
    import pooch  # slow to import, and needed only once

    pooch.get_logger().setLevel("ERROR")
    downloader = pooch.HTTPDownloader(progressbar=True, timeout=TIMEOUT, chunk_size=1 << 16)
    checksum = f"sha256:{sha256}"
    for address in addresses:
        try:
            saved = pooch.retrieve(address, checksum, name, file.parent, downloader=downloader)
            return Path(saved)
        except (OSError, ValueError):  # unreachable, refused, or not the file that we asked for
            continue
    return None
