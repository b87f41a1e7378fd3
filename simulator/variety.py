"""Tables, people, decks and cameras drawn at random, for fitting and for measuring."""

import cmath
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from simulator.deck import Colour, Deck
from simulator.lens import Lens
from simulator.painting import ANY_TABLE
from simulator.people import SKINS, Person
from simulator.scene import Scene
from simulator.stage import Appearance, DeckArtwork

FITTED_LENSES = (
    *[Lens()] * 3,
    Lens(shutter=0.03),
    Lens(shutter=0.07),
    Lens(bands=0.18),
    Lens(hunting=2.2),
    Lens(rate=5, shutter=0.15),
    Lens(rate=8, shutter=0.06),
)
KEPT_OUT_LENSES = (Lens(barrel=0.25), Lens(glare=0.25), Lens(shake=1.2), Lens(rate=10, barrel=0.15))
# A card's width in pixels, and degrees off the vertical: close, a lamp arm, a tripod, a laptop.
CAMERAS = ((130, 0), (80, 0), (80, 15), (95, 45), (125, 54))
_BACK_COLOURS = ((150, 80, 50), (60, 50, 180), (100, 95, 190), (160, 110, 90), (30, 30, 30))


def any_appearance(
    seed: int, decks: Sequence[DeckArtwork], lenses: Sequence[Lens] = FITTED_LENSES
) -> Appearance:
    rng = np.random.default_rng([seed, 1])
    card_width, tilt = CAMERAS[rng.integers(len(CAMERAS))]
    backs = [_any_back(rng) for _ in range(rng.integers(1, 3))]
    side = rng.choice([0, np.pi]) + rng.normal(0, 0.2)
    return Appearance(
        table=ANY_TABLE,
        deck=decks[int(rng.integers(len(decks)))],
        backs=tuple(backs),
        stock=cmath.rect(rng.uniform(1.9, 2.7), side),
        untidiness=rng.uniform(0.1, 0.35),
        card_width=card_width * rng.uniform(0.95, 1.1),
        tilt=tilt,
        light=rng.choice([0.45, 0.7, 0.85, 1, 1]),
        warmth=rng.uniform(-0.08, 0.2),
        shadow=cmath.rect(rng.uniform(0.1, 0.9), rng.uniform(0, 7)),
        blur=rng.choice([0, 0.7]),
        lens=lenses[int(rng.integers(len(lenses)))],
        seed=seed,
    )


def any_scene(players: Sequence[str], appearance: Appearance) -> Scene:
    """A scene whose players differ in size, clothes, pace and posture."""
    scene = Scene(players, appearance)
    scene.people.update({name: _varied(one, scene.rng) for name, one in scene.people.items()})
    return scene


def _any_back(rng: np.random.Generator) -> Deck:
    colour = _BACK_COLOURS[rng.integers(5)] if rng.random() < 0.6 else _any_colour(rng)
    return Deck(back_colour=colour, back_pattern=int(rng.integers(1, 10**6)))


def _any_colour(rng: np.random.Generator) -> Colour:
    vivid, grey = rng.uniform(0, 240, 3), rng.uniform(15, 245)
    return _colour(grey + (vivid - grey) * rng.choice([0.1, 0.7, 1]))


def _colour(levels: np.ndarray) -> Colour:
    blue, green, red = np.clip(levels, 0, 255).astype(int).tolist()
    return blue, green, red


def _varied(person: Person, rng: np.random.Generator) -> Person:
    skin = np.array(SKINS[rng.integers(len(SKINS))]) * rng.uniform(0.85, 1.1)
    return replace(
        person,
        direction=person.direction * cmath.rect(1, rng.normal(0, 0.05)),
        skin=_colour(skin * rng.normal(1, 0.04, 3)),
        shirt=_any_colour(rng),
        distance=rng.uniform(7.5, 10.5),
        size=rng.uniform(0.8, 1.15),
        sleeve=rng.choice([0, 0, 0.5, 0.85, 1]),
        stripe=_any_colour(rng) if rng.random() < 0.2 else None,
        elbow=rng.choice([rng.uniform(-0.2, 0.5), rng.uniform(0, 1.8)]),
        splay=rng.uniform(0, 0.28),
        reach_takes=rng.uniform(0.28, 0.55),
    )
