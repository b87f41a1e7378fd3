"""Why a library cannot load, and what mends that on this system."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from referee.errors import RefereeError

# What the wheels need of Linux beyond its C and C++ runtime, with Debian's name for each.
LINUX_PACKAGES = {
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libxcb.so.1": "libxcb1",
    "libatomic.so.1": "libatomic1",
    "PortAudio library not found": "libportaudio2",
}
_REINSTALL = "Install referee again."
_VISUAL_CPP = "Install Microsoft's Visual C++ runtime: winget install Microsoft.VCRedist.2015+.x64"
_MEDIA_FEATURES = (
    "Windows N lacks the Media Feature Pack: add it under Settings > Optional features."
)


class LibraryError(RefereeError):
    """A library is missing, or the system lacks something that it needs."""


@contextmanager
def loading(library: str) -> Iterator[None]:
    """For a block that imports a library. Its native code may fail with other errors."""
    try:
        yield
    except (ImportError, OSError, RuntimeError) as error:
        raise cannot_load(library, error) from None


def cannot_load(library: str, error: Exception) -> LibraryError:
    # NumPy and others put a page of advice in front of the cause.
    cause = (str(error).strip().splitlines() or [type(error).__name__])[-1].rstrip(".")
    remedy = _REINSTALL if isinstance(error, ModuleNotFoundError) else _remedy(cause)
    return LibraryError(f"{library} cannot load ({cause}). {remedy}")


def _remedy(cause: str) -> str:
    if sys.platform == "win32":
        # Windows never says which DLL is missing. OpenCV's is Media Foundation.
        is_opencv = "cv2" in cause or "_windows_backend" in cause
        return f"{_MEDIA_FEATURES if is_opencv else _VISUAL_CPP + '.'} Or else: {_REINSTALL}"
    if sys.platform == "darwin":
        return f"It needs macOS 13 or later, and a Python made for this Mac's chip. {_REINSTALL}"
    if package := next((name for sign, name in LINUX_PACKAGES.items() if sign in cause), None):
        return f"Install that library (on Debian or Ubuntu: sudo apt install {package})."
    return _REINSTALL
