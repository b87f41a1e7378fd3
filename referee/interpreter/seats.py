"""Where one player sits and how their arm looks, learned from the moves that they make."""

import math
from dataclasses import dataclass, replace
from statistics import fmean

from referee.domain.observations import Sighting
from referee.interpreter import priors
from referee.vision.geometry import apart, turn_between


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
    stranger: float = 0.0  # the probability that somebody else has taken the chair
    odd_arm: tuple[float, ...] = ()  # the colours that suggest so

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
        if not (arm and self.arms):
            return 1.0
        odds = fmean(min(priors.MOST_ARM_ODDS, _colour_odds(arm, own)) for own in self.arms)
        return priors.ARM_MISLEADS + (1 - priors.ARM_MISLEADS) * odds

    def after(self, seen: Sighting, like_another: float = 1.0) -> "Seat":
        """`like_another` is the likeness of the arm to those of the other seats."""
        shoulder = self.shoulder.after(seen.bearing, priors.ARM_SCATTER)
        fan = self.fan.after(seen.heading, priors.PATH_SCATTER)
        if not seen.arm or seen.bearing is None or self.place_fit(seen) < 1:
            return replace(self, shoulder=shoulder, fan=fan)
        is_known = len(self.arms) >= priors.ARM_IS_KNOWN
        odds = max(priors.CHANGES_CHAIRS, self.stranger) * like_another * is_known
        stranger = odds / (odds + (1 - self.stranger) * self.likeness(seen.arm))
        seat = Seat(shoulder, fan, self.arms, stranger, seen.arm)
        return seat if stranger > priors.CHANGES_CHAIRS_BETWEEN_ROUNDS else seat.with_its_own_arm()

    def with_its_own_arm(self) -> "Seat":
        """Takes the odd colours to be this player's after all."""
        arms = (*self.arms, self.odd_arm)[-priors.ARMS_KEPT :]
        stranger = self.stranger * (self.stranger <= priors.CHANGES_CHAIRS_BETWEEN_ROUNDS)
        return replace(self, arms=arms, stranger=stranger, odd_arm=())

    def turned(self, degrees: float) -> "Seat":
        return replace(self, shoulder=self.shoulder.turned(degrees), fan=self.fan.turned(degrees))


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


def arm_bearing(seen: Sighting) -> float:
    """Where the arm was, or would usually be for a card with that heading."""
    return (
        ((seen.heading or 0) - priors.FAN_OFFSET[0]) % 360 if seen.bearing is None else seen.bearing
    )


def _density(error: float, scale: float) -> float:
    """Student's t with three degrees of freedom, since a player sometimes changes hands."""
    return 0.3676 / scale / (1 + (error / scale) ** 2 / 3) ** 2
