"""Where one player sits and how their arm looks, learned from the moves that they make."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import fmean

from referee.domain.observations import Sighting
from referee.interpreter import priors
from referee.vision.geometry import apart, turn_between
from referee.vision.paths import SAME_ARM


@dataclass(frozen=True)
class Direction:
    """A bearing that is known roughly, and better with each move."""

    degrees: float
    variance: float

    def density(self, seen: float, scatter: float) -> float:
        return _density(apart(seen, self.degrees), math.sqrt(self.variance + scatter**2))

    def after(self, seen: float | None, scatter: float) -> "Direction":
        """A Kalman update, in which a bearing that is far out counts for little."""
        if seen is None:
            return self
        error = turn_between(self.degrees, seen)
        noise = (
            scatter**2 * max(1, error**2 / (priors.OUTLIER**2 * (self.variance + scatter**2))) ** 2
        )
        gain = self.variance / (self.variance + noise)
        variance = (1 - gain) * self.variance + priors.SEAT_DRIFT**2
        return Direction((self.degrees + gain * error) % 360, variance)

    def turned(self, degrees: float) -> "Direction":
        return Direction((self.degrees + degrees) % 360, self.variance)


@dataclass(frozen=True)
class Seat:
    """An arm reaches from the shoulder, and a card comes from the fan in the other hand. Each is
    to one side of the chair, but in much the same place each time."""

    shoulder: Direction
    fan: Direction
    arms: tuple[tuple[float, ...], ...] = ()  # the colours of its arm in the latest few moves

    @classmethod
    def at(cls, bearing: float) -> "Seat":
        fan = Direction(bearing, priors.FAN_OFFSET[1] ** 2).turned(priors.FAN_OFFSET[0])
        return cls(Direction(bearing % 360, priors.HAND_OFFSET**2), fan)

    @classmethod
    def first_seen(cls, seen: Sighting) -> "Seat":
        """One sighting says little, since an arm's bearing varies with how far it reaches."""
        seat = cls.at(arm_bearing(seen)).after(seen)
        variance = max(seat.shoulder.variance, priors.FIRST_SCATTER**2)
        return replace(seat, shoulder=Direction(seat.bearing, variance))

    @property
    def bearing(self) -> float:
        return self.shoulder.degrees

    def place_fit(self, seen: Sighting) -> float:
        """How much likelier the arm's bearing is from this seat than from anywhere at all."""
        if seen.bearing is None:
            return 1.0
        return 360 * self.shoulder.density(seen.bearing, priors.ARM_SCATTER)

    def path_fit(self, seen: Sighting) -> float:
        """The same, for the card's heading."""
        if seen.heading is None:
            return 1.0
        return 360 * self.fan.density(seen.heading, priors.PATH_SCATTER)

    def likeness(self, arm: tuple[float, ...]) -> float:
        """How much likelier these colours are from this player than from anybody."""
        return _likeness(arm, self.arms) if arm and self.arms else 1.0

    def shows_its_arm(self, seen: Sighting) -> bool:
        return bool(seen.arm) and seen.bearing is not None and self.place_fit(seen) >= 1

    def after(self, seen: Sighting, is_its_player: bool = True) -> "Seat":
        """The colours are learned only from an arm that is taken to be this player's."""
        is_learned = is_its_player and self.shows_its_arm(seen)
        return Seat(
            self.shoulder.after(seen.bearing, priors.ARM_SCATTER),
            self.fan.after(seen.heading, priors.PATH_SCATTER),
            (*self.arms, seen.arm)[-priors.ARMS_KEPT :] if is_learned else self.arms,
        )

    def turned(self, degrees: float) -> "Seat":
        return replace(self, shoulder=self.shoulder.turned(degrees), fan=self.fan.turned(degrees))


@lru_cache(maxsize=256)  # every hypothesis asks the same of each sighting
def _likeness(arm: tuple[float, ...], known: tuple[tuple[float, ...], ...]) -> float:
    odds = fmean(min(priors.MOST_ARM_ODDS, _colour_odds(arm, own)) for own in known)
    return priors.ARM_MISLEADS + (1 - priors.ARM_MISLEADS) * odds


def _colour_odds(seen: tuple[float, ...], known: tuple[float, ...]) -> float:
    """Compares the hand, and the sleeve if both show it, in brightness, redness and blueness."""
    odds, change = 1.0, [new - old for old, new in zip(known, seen, strict=False)]
    for start in range(0, len(change), 3):
        blue, green, red = change[start : start + 3]
        shades = zip((green, red - green, blue - green), priors.ARM_SHADES, strict=True)
        odds *= math.prod(
            _density(by, own) / _density(by, anybody) for by, (own, anybody) in shades
        )
    return odds


def is_the_same_arm(before: Sighting, seen: Sighting) -> bool:
    """Whether an arm has come again at once, from the same place and looking the same."""
    if before.bearing is None or seen.bearing is None:
        return False
    is_alike = not (before.arm and seen.arm) or _likeness(seen.arm, (before.arm,)) > 1
    is_soon = 0 < seen.at - before.at < priors.SAME_GESTURE
    return is_soon and is_alike and apart(before.bearing, seen.bearing) < SAME_ARM


def arm_bearing(seen: Sighting) -> float:
    """Where the arm was, or would usually be for a card with that heading."""
    return (
        ((seen.heading or 0) - priors.FAN_OFFSET[0]) % 360 if seen.bearing is None else seen.bearing
    )


def _density(error: float, scale: float) -> float:
    """Student's t with three degrees of freedom, since a player sometimes changes hands."""
    return 0.3676 / scale / (1 + (error / scale) ** 2 / 3) ** 2
