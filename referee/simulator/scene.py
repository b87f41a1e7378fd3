"""What happens on the simulated table: hands come and go, and move the cards.

Places are in card widths from the pile, as `camera.py` has them.
"""

import cmath
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from referee.domain.captures import Image
from referee.domain.cards import DECK, Card
from referee.simulator.camera import Camera
from referee.simulator.deck import Deck
from referee.simulator.people import SEAT_DISTANCE, SHIRTS, SKINS, Person
from referee.storage.table_profile import TableProfile, Zones
from referee.vision.geometry import Box, bearing

REACH_IN, REACH_OUT = 0.42, 0.38  # seconds for an arm to reach its target, and to return
FLIGHT = 0.35  # seconds that a tossed card takes
STOCK = -2.1 + 0j


class DeckArtwork(Protocol):
    def face(self, card: Card) -> Image: ...

    def back(self) -> Image: ...


@dataclass(frozen=True)
class Appearance:
    """The look of the table and the deck, and the camera's settings."""

    table: str = "wood"
    deck: DeckArtwork = field(default_factory=Deck)
    size: tuple[int, int] = (1280, 720)
    card_width: float = 85  # pixels
    tilt: float = 0.0  # degrees off the vertical
    light: float = 1.0
    drift: float = 0.08  # the share by which exposure and white balance wander
    blur: float = 0.0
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
class Gesture:
    """One hand movement. It reaches `target` at `at`, stays for `stay` seconds, and returns."""

    player: str
    at: float
    stay: float
    target: complex
    height: float = 0.0
    tremor: float = 0.0
    brings: Cards = ()
    takes: Cards = ()
    holds: Cards = ()  # in the hand throughout
    throws: Cards = ()


class Scene:
    """A timeline of the table. Add actions in time order, then pass it to a `Renderer`."""

    def __init__(self, players: Sequence[str], appearance: Appearance | None = None) -> None:
        self.appearance = appearance = appearance or Appearance()
        self.rng = np.random.default_rng(appearance.seed)
        self.people = {name: self._person(seat, len(players)) for seat, name in enumerate(players)}
        self.gestures: list[Gesture] = []
        self.shadows: list[tuple[float, float]] = []
        # Each of these is a timeline: a list of (time, new value).
        self.piles: list[tuple[float, Cards]] = [(-math.inf, ())]
        self.stocks = [(-math.inf, PlacedCard(appearance.deck.back(), STOCK, 0.05))]  # its top card
        self.dealt: list[tuple[float, Cards]] = [(-math.inf, ())]
        self.lights = [(-math.inf, appearance.light)]
        camera = Camera(appearance.size, appearance.card_width, appearance.tilt)
        self.cameras = [(-math.inf, camera)]

    @property
    def seats(self) -> dict[str, float]:
        """Each player's bearing in the picture, before any knock to the camera."""
        camera = self.cameras[0][1]
        return {
            name: round(bearing(camera.pixel(0), camera.pixel(SEAT_DISTANCE * person.direction)))
            for name, person in self.people.items()
        }

    @property
    def profile(self) -> TableProfile:
        camera, (width, height) = self.cameras[0][1], self.appearance.size

        def zone(centre: complex, half: complex) -> tuple[float, float, float, float]:
            left, right = (camera.pixel(centre + side * half.real).real for side in (-1, 1))
            top, bottom = (camera.pixel(centre + side * 1j * half.imag).imag for side in (-1, 1))
            size = (right - left) / width, (bottom - top) / height
            return Box(left / width, top / height, *size).clipped()

        zones = Zones(pile=zone(0, 1.35 + 1.35j), stock=zone(STOCK, 0.7 + 0.9j))
        return TableProfile(zones=zones, seats=self.seats, mirrored=self.appearance.mirrored)

    def deal(self, at: float, dealer: str, seconds: float) -> None:
        """Backs are thrown across the table to each player, and then picked up."""
        people, start = list(self.people.values()), self.people[dealer].beside(5, 3)
        for number, time in enumerate(np.arange(at, at + seconds - 1, 0.45).tolist()):
            place = 3.6 * people[number % len(people)].direction + self._scatter(0.2)
            card = PlacedCard(self.appearance.deck.back(), place, self.rng.uniform(0, 3))
            self.gestures.append(Gesture(dealer, time, 0, start, 0.4, throws=(card,)))
            self.dealt.append((time + FLIGHT, (*self.dealt[-1][1], card)))
        self.dealt.append((at + seconds, ()))

    def play(
        self, at: float, player: str, *cards: Card, toss: bool = False, finger: float = 0.0
    ) -> None:
        """`finger` is how many seconds longer than usual the hand stays on the card."""
        spot, person = self._scatter(0.2), self.people[player]
        turn = cmath.phase(person.direction) - math.pi / 2 + self.rng.normal(0, 0.45)
        fan = cmath.rect(0.3, turn)
        deck, middle = self.appearance.deck, (len(cards) - 1) / 2
        laid = tuple(
            PlacedCard(deck.face(card), spot + fan * (place - middle), turn)
            for place, card in enumerate(cards)
        )
        if toss:
            gesture = Gesture(player, at - FLIGHT, 0, person.beside(12, 2.8), 0.7, throws=laid)
        else:
            gesture = Gesture(player, at, self.rng.uniform(0.1, 0.45) + finger, spot, brings=laid)
        self.gestures.append(gesture)
        self._change_pile(at, lambda pile: pile + laid)

    def take_back(self, at: float, player: str) -> None:
        top = self.piles[-1][1][-1]
        self.gestures.append(Gesture(player, at, 0.3, top.centre, takes=(top,)))
        self._change_pile(at + 0.3, lambda pile: pile[:-1])

    def draw(self, at: float, player: str, cards: int = 1) -> None:
        """Takes cards from the stock. The next card shows slightly out of place."""
        top, stay = self.stocks[-1][1], self.rng.uniform(0.15, 0.4) * cards
        taken = tuple(replace(top, turn=top.turn + 0.15 * place) for place in range(cards))
        self.gestures.append(Gesture(player, at, stay, top.centre, takes=taken))
        beneath = PlacedCard(top.picture, STOCK + self._scatter(0.03), self.rng.normal(0.05, 0.04))
        self.stocks.append((at + stay, beneath))

    def touch(self, at: float, player: str, seconds: float, stock: bool = False) -> None:
        self.gestures.append(Gesture(player, at, seconds, STOCK if stock else 0j))

    def hover(self, at: float, player: str, seconds: float, holding: Card | None = None) -> None:
        """A hand hesitates over the pile, perhaps with a card that it does not play."""
        held = (PlacedCard(self.appearance.deck.face(holding), 0j, 0.4),) if holding else ()
        self.gestures.append(Gesture(player, at, seconds, 0j, 0.4, tremor=0.04, holds=held))

    def wave(self, at: float, player: str, seconds: float, stock: bool = False) -> None:
        self.gestures.append(Gesture(player, at, seconds, STOCK if stock else 0j, 1.2, tremor=0.6))

    def rest(self, at: float, player: str, seconds: float, holding: Sequence[Card] = ()) -> None:
        """A hand lies still beside the pile, perhaps with its cards showing."""
        direction = self.people[player].direction
        spot, turn = 1.8 * direction, cmath.phase(direction) - math.pi / 2
        deck = self.appearance.deck
        held = tuple(
            PlacedCard(deck.face(card), spot + cmath.rect(0.16 * place, turn), turn + place / 5)
            for place, card in enumerate(holding)
        )
        self.gestures.append(Gesture(player, at, seconds, spot, holds=held))

    def nudge(self, at: float, player: str, square_up: bool = False) -> None:
        shift = self._scatter(0.1)

        def moved(laid: PlacedCard) -> PlacedCard:
            if square_up:
                return PlacedCard(laid.picture, self._scatter(0.02), self.rng.normal(0, 0.03))
            return PlacedCard(laid.picture, laid.centre + shift, laid.turn + 0.06)

        self.gestures.append(Gesture(player, at, 0.6, 0j, tremor=0.08))
        self._change_pile(at + 0.3, lambda pile: tuple(map(moved, pile)))

    def clear(self, at: float, player: str, keep_top: bool = False) -> None:
        """Gathers the pile up. For a reshuffle, the top card is left."""
        self.gestures.append(Gesture(player, at, 0.6, 0j, tremor=0.08))
        left = (PlacedCard(self.piles[-1][1][-1].picture, 0j, 0.1),) if keep_top else ()
        self._change_pile(at + 0.3, lambda _: left)

    def change_light(self, at: float, factor: float) -> None:
        self.lights.append((at, self.appearance.light * factor))

    def shift_camera(self, at: float, shift: complex, roll: float = 0.0) -> None:
        """Shifts the picture by `shift` pixels, and turns it by `roll` degrees."""
        self.cameras.append((at, replace(self.cameras[-1][1], shift=shift, roll=roll)))

    def pass_shadow(self, at: float, seconds: float) -> None:
        self.shadows.append((at, seconds))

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
            long_sleeves=number % 3 != 1,
            fan=tuple(self.appearance.deck.face(DECK[n]) for n in self.rng.integers(0, 52, 4)),
            phase=self.rng.uniform(0, 7),
        )

    def _scatter(self, spread: float) -> complex:
        return complex(*self.rng.normal(0, spread, 2).clip(-2 * spread, 2 * spread))

    def _change_pile(self, at: float, change: Callable[[Cards], Cards]) -> None:
        self.piles.append((at, change(self.piles[-1][1])))
