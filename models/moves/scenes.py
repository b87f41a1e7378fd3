"""Busy tables, with every fitted habit in a random order and no regard for the rules."""

import cmath
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from benchmarks.decks import GnomeDeck
from referee.domain.captures import Image
from referee.domain.cards import DECK, Card
from simulator.deck import HEIGHT, WIDTH, Deck
from simulator.habits import FITTED
from simulator.scene import Scene
from simulator.stage import Appearance, DeckArtwork, PlacedCard
from simulator.variety import any_scene

# The decks that the benchmarks measure on are left out.
DECKS: Sequence[DeckArtwork] = (
    Deck(four_corners=True),
    Deck(jumbo=True),
    *map(GnomeDeck, ("anglo", "anglo_modern", "gnomangelo", "plastic")),
)
ACTIONS = {
    "play": 36,
    "draw": 12,
    "gift": 12,
    "fidget": 28,
    "take back": 5,
    "twin": 5,
    "restock": 2,
}


def busy_scene(
    look: Appearance, seconds: float, gaps: tuple[float, float], crowding: float = 0
) -> Scene:
    """`gaps` are the least and most seconds from one action to the next.

    With `crowding`, up to 1, the players sit closer in and their hands are larger.
    """
    rng = np.random.default_rng([look.seed, 2])
    players = [f"p{seat}" for seat in range(rng.integers(2, 10))]
    scene, at = any_scene(players, look), 1.0
    for name, one in scene.people.items():
        nearer, larger = one.distance * (1 - 0.35 * crowding), one.size * (1 + 0.25 * crowding)
        scene.people[name] = replace(one, distance=nearer, size=larger)
    scene.clutter.set(-1, tuple(_oddment(scene) for _ in range(rng.choice([0, 0, 1, 3]))))
    pile: list[Card] = []
    player = players[0]
    while at < seconds - 1.5:
        action = rng.choice(list(ACTIONS), p=np.array([*ACTIONS.values()]) / 100)
        before, player = player, str(rng.choice([one for one in players if one != player]))
        if len(pile) < 2 or action in ("play", "twin"):
            pile.append(pile[-1] if pile and action == "twin" else DECK[rng.integers(len(DECK))])
            FITTED.play(scene, at, player, pile[-1:])
        elif action in ("draw", "gift"):
            FITTED.draw(scene, at, player, rng.choice([1, 1, 1, 1, 2, 4]), action == "gift")
            at += 0.4 * (action == "gift")
        elif action == "fidget":
            at += 0.3
            FITTED.fidget(scene, at)
            at += 0.7
        elif action == "take back":
            at += 0.7
            FITTED.take_back(scene, at, before)
            pile.pop()
        else:
            scene.clear(at := at + 0.5, player, keep_top=True)
            pile, at = pile[-1:], at + 1.2
        at += rng.uniform(*gaps)
    return scene


def _oddment(scene: Scene) -> PlacedCard:
    """A card that lies face up away from the pile, or a printed box or a phone."""
    rng = scene.rng
    place = cmath.rect(rng.uniform(3.4, 5), rng.uniform(0, 7))
    picture: Image = scene.appearance.deck.face(DECK[rng.integers(len(DECK))])
    if rng.random() < 0.5:
        picture = np.full((HEIGHT, WIDTH, 3), rng.integers(0, 255, 3), np.uint8)
        for row in rng.integers(40, HEIGHT, rng.integers(0, 5)).tolist():
            cv2.putText(picture, "MAO", (15, row), 0, 3, rng.integers(0, 255, 3).tolist(), 12)
    return PlacedCard(picture, place, rng.uniform(0, 7))
