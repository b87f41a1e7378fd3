"""Where the project's own trained networks are: inside the wheel, or in a checkout's models/."""

from pathlib import Path

_IN_THE_WHEEL = Path(__file__).parents[1] / "weights"
FOLDER = _IN_THE_WHEEL if _IN_THE_WHEEL.is_dir() else Path(__file__).parents[2] / "models"
