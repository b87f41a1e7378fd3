"""Time in a round: the pause that freezes windows, and the turn clock."""

from dataclasses import dataclass

from referee.engine.copying import QuickCopy
from referee.rules.ruleset import ActiveClause

GRACE = 3.0  # seconds that the turn clock stands still after a penalty


def round_time(seconds: float) -> float:
    """Rounds to a microsecond, so that 0.1 + 0.2 is not later than 0.3."""
    return round(seconds, 6)


@dataclass
class Time(QuickCopy):
    now: float = 0.0
    frozen: float = 0.0  # seconds spent in pauses
    paused_by: str | None = None
    _last_sequence: int = 0

    @property
    def paused(self) -> bool:
        return self.paused_by is not None

    @property
    def playing(self) -> float:
        """The time with all pauses cut out. Duty windows close by this clock."""
        return round_time(self.now - self.frozen)

    def when(self, playing: float) -> float:
        """When that playing time will come, if there is no pause before it."""
        return max(self.now, round_time(playing + self.frozen))

    def move_to(self, moment: float) -> None:
        if self.paused:
            self.frozen += moment - self.now
        self.now = moment

    def sequence(self) -> int:
        """The next sequence number. Deadlines that coincide are ruled in this order."""
        self._last_sequence += 1
        return self._last_sequence


@dataclass
class TurnClock(QuickCopy):
    clause: ActiveClause
    limit: float
    left: float
    sequence: int
    started: float
