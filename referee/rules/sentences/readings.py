"""One way to read some words. A builder returns one where it has a cost or a doubt to add."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Reading:
    meaning: Any
    cost: int = 0  # the cheapest reading wins
    doubt: str = ""  # why its author must be asked, even if it wins
