"""What happens on the simulated table: arms come and go, and move the cards."""

import cmath
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from referee.cards import Card
from referee.simulator.deck import Deck
from referee.simulator.painting import Laid
from referee.table import TableProfile, Zones
from referee.vision.geometry import Box
from referee.vision.patches import Image

COMING, GOING = 0.45, 0.4  # seconds that an arm takes
FLIGHT = 0.35  # seconds that a tossed card takes


class Printed(Protocol):
    def face(self, card: Card) -> Image: ...

    def back(self) -> Image: ...


@dataclass(frozen=True)
class Look:
    """How the table and the camera are."""

    table: str = "wood"
    deck: Printed = field(default_factory=Deck)
    size: tuple[int, int] = (1280, 720)
    card_width: float = 130
    light: float = 1.0
    blur: float = 0.0
    mirrored: bool = False
    first_skin: int = 0  # skins and sleeves are dealt round the table from here
    seed: int = 0


@dataclass(frozen=True)
class Gesture:
    """One arm. It arrives at `at`, stays, and goes."""

    player: str
    at: float
    stay: float
    target: complex
    shoulder: complex
    brings: tuple[Laid, ...] = ()
    takes: tuple[Laid, ...] = ()
    holds: tuple[Laid, ...] = ()  # all the while
    throws: tuple[Laid, ...] = ()
    tremor: float = 0.0


class Stage:
    """Describe what happens in time order, then film it."""

    def __init__(self, players: Sequence[str], look: Look | None = None) -> None:
        self.look = look = look or Look()
        self.chance = np.random.default_rng(look.seed)
        step = 360 / len(players)
        self.seats = {
            name: round(195 + step * (seat + self.chance.uniform(-0.08, 0.08))) % 360
            for seat, name in enumerate(players)
        }
        self.pile_centre = complex(0.57 * look.size[0], 0.5 * look.size[1])
        self.stock = Laid(look.deck.back(), self.pile_centre - 2.3 * look.card_width, 0.05)
        self.gestures: list[Gesture] = []
        self.piles: list[tuple[float, tuple[Laid, ...]]] = [(-math.inf, ())]
        self.lights: list[tuple[float, float]] = [(-math.inf, look.light)]
        self.shifts: list[tuple[float, complex]] = [(-math.inf, 0j)]
        self.shadows: list[tuple[float, float]] = []

    @property
    def profile(self) -> TableProfile:
        def zone(centre: complex, across: float, down: float) -> tuple[float, float, float, float]:
            (width, height), card = self.look.size, self.look.card_width
            down = min(down * card, height - 2)
            box = Box(
                (centre.real - across * card / 2) / width,
                (centre.imag - down / 2) / height,
                across * card / width,
                down / height,
            )
            return round(box.x, 3), round(box.y, 3), round(box.width, 3), round(box.height, 3)

        zones = Zones(
            pile=zone(self.pile_centre, 2.9, 2.9), stock=zone(self.stock.centre, 1.5, 1.9)
        )
        return TableProfile(zones=zones, seats=dict(self.seats), mirrored=self.look.mirrored)

    def play(self, at: float, player: str, *cards: Card, toss: bool = False) -> None:
        spot = (
            self.pile_centre
            + complex(*self.chance.normal(0, 0.17, 2).clip(-0.35, 0.35)) * self.look.card_width
        )
        turn = math.radians(self.seats[player]) + self.chance.normal(0, 0.45)
        fan = 0.3 * self.look.card_width * cmath.exp(1j * turn)
        laid = tuple(
            Laid(self.look.deck.face(card), spot + fan * (place - (len(cards) - 1) / 2), turn)
            for place, card in enumerate(cards)
        )
        if toss:
            toward = self._shoulder(player) - spot
            self._gesture(
                player,
                at - FLIGHT,
                0,
                spot + toward / abs(toward) * 2.1 * self.look.card_width,
                throws=laid,
            )
        else:
            self._gesture(player, at, self.chance.uniform(0.1, 0.45), spot, brings=laid)
        self._change_pile(at, lambda pile: pile + laid)

    def take_back(self, at: float, player: str) -> None:
        top = self.piles[-1][1][-1]
        self._gesture(player, at, 0.3, top.centre, takes=(top,))
        self._change_pile(at + 0.3, lambda pile: pile[:-1])

    def draw(self, at: float, player: str, cards: int = 1) -> None:
        taken = tuple(replace(self.stock, turn=0.05 + 0.15 * place) for place in range(cards))
        self._gesture(
            player, at, self.chance.uniform(0.15, 0.4) * cards, self.stock.centre, takes=taken
        )

    def hover(
        self,
        at: float,
        player: str,
        seconds: float,
        over_stock: bool = False,
        holding: Card | None = None,
    ) -> None:
        spot = self.stock.centre if over_stock else self.pile_centre
        held = (Laid(self.look.deck.face(holding), spot, 0.4),) if holding else ()
        self._gesture(player, at, seconds, spot, holds=held, tremor=0.04)

    def rest(self, at: float, player: str, seconds: float, holding: Sequence[Card] = ()) -> None:
        """A hand lies still inside the picture, perhaps with its cards showing."""
        toward = self._shoulder(player) - self.pile_centre
        spot = self.pile_centre + toward / abs(toward) * 1.9 * self.look.card_width
        turn = math.radians(self.seats[player])
        held = tuple(
            Laid(self.look.deck.face(card), spot, turn + 0.25 * place)
            for place, card in enumerate(holding)
        )
        self._gesture(player, at, seconds, spot, holds=held)

    def nudge(self, at: float, player: str, square_up: bool = False) -> None:
        shift = complex(*self.chance.normal(0, 0.1, 2)) * self.look.card_width

        def moved(laid: Laid) -> Laid:
            if square_up:
                return Laid(
                    laid.picture,
                    self.pile_centre + complex(*self.chance.normal(0, 2, 2)),
                    self.chance.normal(0, 0.03),
                )
            return Laid(laid.picture, laid.centre + shift, laid.turn + 0.06)

        self._gesture(player, at, 0.6, self.pile_centre)
        self._change_pile(at + 0.3, lambda pile: tuple(map(moved, pile)))

    def clear(self, at: float, player: str, keep_top: bool = False) -> None:
        """Gathers the pile up. For a reshuffle, the top card is left."""
        self._gesture(player, at, 0.6, self.pile_centre)
        self._change_pile(
            at + 0.3,
            lambda pile: (Laid(pile[-1].picture, self.pile_centre, 0.1),) if keep_top else (),
        )

    def change_light(self, at: float, factor: float) -> None:
        self.lights.append((at, self.look.light * factor))

    def bump_camera(self, at: float, shift: complex) -> None:
        self.shifts.append((at, shift))

    def pass_shadow(self, at: float, seconds: float) -> None:
        self.shadows.append((at, seconds))

    def _shoulder(self, player: str) -> complex:
        stray = self.chance.normal(0, 3)
        return self.pile_centre + cmath.rect(
            0.72 * self.look.size[0], math.radians(self.seats[player] + stray - 90)
        )

    def _gesture(
        self,
        player: str,
        at: float,
        stay: float,
        target: complex,
        tremor: float = 0.0,
        **cards: tuple[Laid, ...],
    ) -> None:
        self.gestures.append(
            Gesture(player, at, stay, target, self._shoulder(player), tremor=tremor, **cards)
        )

    def _change_pile(
        self, at: float, change: Callable[[tuple[Laid, ...]], tuple[Laid, ...]]
    ) -> None:
        self.piles.append((at, change(self.piles[-1][1])))
