"""Keeps the laptop from sleeping while nobody touches it."""

import logging
from contextlib import AbstractContextManager

from wakepy import keep


def staying_awake() -> AbstractContextManager[object]:
    """A context that prevents sleep. It does nothing where the system has no way to."""
    logging.getLogger("wakepy").setLevel(logging.CRITICAL)
    return keep.presenting(on_fail="pass")
