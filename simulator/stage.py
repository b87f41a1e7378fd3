"""The simulated table through time: who sits where, what lies on it, and what is moving.

Places are in card widths from the pile, as `camera.py` has them.
"""

import cmath
import math
from bisect import bisect_right, insort
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, Literal, Protocol, TypeVar

import numpy as np

from referee.domain.captures import Image
from referee.domain.cards import DECK, Card
from referee.storage.table_profile import TableProfile, Zones
from referee.vision.geometry import Box, bearing
from simulator.camera import Camera
from simulator.deck import Deck
from simulator.lens import Lens
from simulator.motion import Grip, LooseCard, Path, Pose, Reach
from simulator.people import SHIRTS, SKINS, Person

STOCK = -2.1 + 0j
LIFT = 0.8  # card widths by which a hand rises on its way
Value = TypeVar("Value")


class DeckArtwork(Protocol):
    def face(self, card: Card) -> Image: ...

    def back(self) -> Image: ...


@dataclass(frozen=True)
class Appearance:
    """The look of the table and the deck, and the camera's settings."""

    table: str = "wood"
    deck: DeckArtwork = field(default_factory=Deck)
    backs: tuple[DeckArtwork, ...] = ()  # of other decks that are mixed in
    stock: complex = STOCK
    untidiness: float = 0.2  # card widths by which a card misses the middle of the pile
    is_squared: bool = False  # every card is laid the same way round, and not towards its player
    size: tuple[int, int] = (1280, 720)
    card_width: float = 85  # pixels
    tilt: float = 0.0  # degrees off the vertical
    roll: float = 0.0  # degrees by which the picture is turned clockwise
    light: float = 1.0
    warmth: float = 0.0  # the share by which the light is redder than white
    shadow: complex = 0.35 + 0.45j  # how far a shadow falls for each unit of height
    drift: float = 0.08  # the share by which exposure and white balance wander
    blur: float = 0.0
    lens: Lens = field(default_factory=Lens)
    mirrored: bool = False
    first_skin: int = 0  # the first seat's index into the skin and shirt colours
    seed: int = 0


@dataclass(frozen=True)
class PlacedCard:
    picture: Image
    centre: complex
    turn: float  # radians


Cards = tuple[PlacedCard, ...]


@dataclass(frozen=True)
class TrueMove:
    """A card that really changed hands, against which the referee's odds are fitted."""

    kind: Literal["laid", "lifted", "drawn"]
    at: float
    player: str
    cards: tuple[Card, ...] = ()


class Timeline(Generic[Value]):
    """A value that changes at certain times."""

    def __init__(self, first: Value) -> None:
        self._changes = [(-math.inf, first)]

    @property
    def latest(self) -> Value:
        return self._changes[-1][1]

    def set(self, at: float, value: Value) -> None:
        insort(self._changes, (at, value), key=lambda change: change[0])

    def at(self, moment: float) -> Value:
        place = bisect_right(self._changes, moment, key=lambda change: change[0])
        return self._changes[place - 1][1]


class Stage:
    def __init__(self, players: Sequence[str], appearance: Appearance | None = None) -> None:
        self.appearance = look = appearance or Appearance()
        self.rng = np.random.default_rng(look.seed)
        people = {name: self._person(seat, len(players)) for seat, name in enumerate(players)}
        self.seatings = Timeline(people)
        self.reaches: list[Reach] = []
        self.loose: list[LooseCard] = []
        self.leanings: list[tuple[str, Path]] = []  # of a player's head
        self.shadows: list[tuple[float, float]] = []  # when each begins, and how long it lasts
        self.moves: list[TrueMove] = []
        self.piles, self.clutter = Timeline[Cards](()), Timeline[Cards](())
        self.stocks = Timeline(tuple(self.stock_card() for _ in range(4)))  # the top few
        self.lights = Timeline(look.light)
        self.cameras = Timeline(Camera(look.size, look.card_width, look.tilt, look.roll))

    @property
    def people(self) -> dict[str, Person]:
        return self.seatings.latest

    @property
    def seats(self) -> dict[str, float]:
        """Each player's bearing in the picture at the start."""
        camera = self.cameras.at(0)
        return {
            name: round(bearing(camera.pixel(0), camera.pixel(person.distance * person.direction)))
            for name, person in self.seatings.at(0).items()
        }

    @property
    def profile(self) -> TableProfile:
        camera, (width, height) = self.cameras.at(0), self.appearance.size

        def zone(centre: complex, half: complex) -> tuple[float, float, float, float]:
            sides = np.array([half.real, -half.real, 1j * half.imag, -1j * half.imag])
            pixels = np.array([camera.pixel(centre + side) for side in sides])
            across, down = pixels.real / width, pixels.imag / height
            return Box(across.min(), down.min(), np.ptp(across), np.ptp(down)).clipped()

        zones = Zones(pile=zone(0, 1.35 + 1.35j), stock=zone(self.appearance.stock, 0.7 + 0.9j))
        return TableProfile(zones=zones, seats=self.seats, mirrored=self.appearance.mirrored)

    def reach(
        self,
        player: str,
        *poses: Pose,
        grip: Grip = Grip.FLAT,
        side: int = 1,
        with_a_card: bool = False,
    ) -> Path:
        """A hand goes through these poses and back: from its rest, or with a card from the fan."""
        person, first, last = self.people[player], poses[0], poses[-1]
        start, end = first.at - person.reach_takes, last.at + 0.9 * person.reach_takes
        home = person.resting_place(start, -side if with_a_card else side)
        from_rest = Pose(start, home, 0, first.turn, first.roll)
        to_rest = Pose(end, home, 0, last.turn, last.roll, LIFT)
        path = Path((from_rest, replace(first, arc=first.arc or LIFT), *poses[1:], to_rest))
        self.reaches.append(Reach(player, path, grip, side))
        return path

    def any_back(self) -> Image:
        decks = [self.appearance.deck, *self.appearance.backs]
        return decks[self.rng.integers(len(decks))].back()

    def stock_card(self) -> PlacedCard:
        look = self.appearance
        askew = look.untidiness**2
        turn = 0.05 + look.stock.imag + self.rng.normal(0, askew)
        return PlacedCard(self.any_back(), look.stock + self.scatter(0.7 * askew), turn)

    def scatter(self, spread: float) -> complex:
        return complex(*self.rng.normal(0, spread, 2).clip(-2 * spread, 2 * spread))

    def change_light(self, at: float, factor: float) -> None:
        self.lights.set(at, self.appearance.light * factor)

    def shift_camera(self, at: float, shift: complex, roll: float = 0.0) -> None:
        """Shifts the picture by `shift` pixels, and turns it by `roll` degrees."""
        self.cameras.set(at, replace(self.cameras.latest, shift=shift, roll=roll))

    def pass_shadow(self, at: float, seconds: float) -> None:
        self.shadows.append((at, seconds))

    def change_seats(self, at: float, players: Sequence[str]) -> None:
        """These players, in this order, take the chairs."""
        chairs = [person.direction for person in self.people.values()]
        moved = zip(players, chairs, strict=True)
        self.seatings.set(at, {n: replace(self.people[n], direction=to) for n, to in moved})

    def _person(self, seat: int, seats: int) -> Person:
        """Seats a player. A low camera stands at the table's edge, so its side is left empty."""
        place, number = seat + self.rng.uniform(-0.1, 0.1), seat + self.appearance.first_skin
        all_round = self.appearance.tilt < 30
        degrees = 195 + 360 * place / seats if all_round else 245 + 230 * place / max(1, seats - 1)
        return Person(
            direction=cmath.rect(1, math.radians(degrees - 90)),
            handed=-1 if self.rng.random() < 0.2 else 1,
            skin=SKINS[number % len(SKINS)],
            shirt=SHIRTS[number % len(SHIRTS)],
            fan=tuple(self.appearance.deck.face(DECK[n]) for n in self.rng.integers(0, 52, 4)),
            phase=self.rng.uniform(0, 7),
            sleeve=0.85 * (number % 3 != 1),
        )
