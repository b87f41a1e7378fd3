"""Fetches a model once, checks its hash, and keeps it in the user's cache."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from referee.errors import RefereeError
from referee.storage import files

TIMEOUT = 4  # seconds: with no network, the game starts without the model instead of waiting


def fetch(name: str, sha256: str, addresses: list[str]) -> Path:
    """The cached file, downloaded first if need be. The error says why each address failed."""
    file = files.cache() / name
    if file.is_file():
        return file
    if os.environ.get("REFEREE_OFFLINE"):
        raise RefereeError(f"{name} was not downloaded, because REFEREE_OFFLINE is set.")
    import pooch  # slow to import, and needed only once

    pooch.get_logger().setLevel("ERROR")
    downloader = pooch.HTTPDownloader(progressbar=True, timeout=TIMEOUT, chunk_size=1 << 16)
    checksum, failures = f"sha256:{sha256}", []
    for address in addresses:
        try:
            return Path(pooch.retrieve(address, checksum, name, file.parent, downloader=downloader))
        except OSError as error:
            cause = _first_cause(error)
        except ValueError:
            cause = "it sent another file, with the wrong hash"
        failures.append(f"from {urlsplit(address).hostname} ({cause})")
    raise RefereeError(f"Cannot download {name} {' or '.join(failures)}.")


def _first_cause(error: BaseException) -> str:
    """requests and urllib3 wrap a plain error, such as "Connection refused", in several more."""
    while earlier := error.__cause__ or error.__context__:
        error = earlier
    return str(error)
