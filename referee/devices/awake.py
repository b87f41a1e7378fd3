"""Keeps the laptop from sleeping while nobody touches it."""

import logging
from contextlib import AbstractContextManager

from wakepy import keep


def staying_awake() -> AbstractContextManager[object]:
    """Where the system offers no way, the game goes on without."""
    logging.getLogger("wakepy").setLevel(logging.CRITICAL)
    return keep.presenting(on_fail="pass")
