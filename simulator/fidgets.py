"""What people do with their hands and heads that moves no card."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace

from referee.domain.cards import Card
from simulator.motion import Grip, LooseCard, Path, Pose
from simulator.stage import Stage


def touch(
    stage: Stage, at: float, player: str, seconds: float, place: complex, grip: Grip = Grip.FLAT
) -> None:
    stage.reach(player, Pose(at, place), Pose(at + seconds, place), grip=grip)


def wave(stage: Stage, at: float, player: str, seconds: float, place: complex) -> None:
    over = Pose(at, place, 1.2, tremor=0.6)
    stage.reach(player, over, replace(over, at=at + seconds))


def rest(
    stage: Stage, at: float, player: str, seconds: float, holding: Sequence[Card] = ()
) -> None:
    """A hand lies still beside the pile, perhaps with its cards showing."""
    direction, deck = stage.people[player].direction, stage.appearance.deck
    down = Pose(at, 2 * direction, turn=cmath.phase(direction) - math.pi / 2)
    hand = stage.reach(player, down, replace(down, at=at + seconds))
    for place, card in enumerate(holding):
        fanned = Path(tuple(replace(pose, turn=pose.turn + place / 5) for pose in hand.poses))
        path = fanned.shifted(cmath.rect(0.16 * place, down.turn))
        stage.loose.append(LooseCard(deck.face(card), deck.back(), path))


def lean(stage: Stage, at: float, player: str, seconds: float) -> None:
    """A head comes between the camera and the pile."""
    person = stage.people[player]
    upright = Pose(at - 0.6, person.distance * person.direction, 4.5)
    over = Pose(at, stage.rng.uniform(0, 1.2) * person.direction, 3.5, tremor=0.05)
    poses = upright, over, replace(over, at=at + seconds), replace(upright, at=at + seconds + 0.6)
    stage.leanings.append((player, Path(poses)))
