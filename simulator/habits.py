"""How often the people at a table do each thing, and the choice among them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from referee.domain.cards import DECK, Card
from simulator import fidgets
from simulator.motion import Grip
from simulator.scene import DrawStyle, PlayStyle, Scene

Choice = TypeVar("Choice")
LINGERS = 0.12  # the share of plays on which a finger stays


@dataclass(frozen=True)
class Habits:
    """Each table gives a weight to each choice. By default, they are those of a tidy table."""

    plays: Mapping[PlayStyle, float] = field(default_factory=lambda: {"lay": 85, "toss": 15})
    draws: Mapping[DrawStyle, float] = field(default_factory=lambda: {"take": 1})
    gifts: Mapping[DrawStyle, float] = field(default_factory=lambda: {"take": 1})  # penalty cards
    grips: Mapping[Grip, float] = field(default_factory=lambda: {Grip.FLAT: 1})
    fidgets: Mapping[str, float] = field(default_factory=lambda: {"": 55, "wave": 30, "nudge": 15})
    lull: float = 3.4  # seconds between events, in which somebody may fidget

    def play(self, scene: Scene, at: float, player: str, cards: Sequence[Card]) -> None:
        finger = scene.rng.uniform(0.4, 1.0) * (scene.rng.random() < LINGERS)
        style, grip = _pick(scene, self.plays), _pick(scene, self.grips)
        scene.play(at, player, *cards, style=style, grip=grip, finger=finger)

    def draw(self, scene: Scene, at: float, player: str, cards: int, is_penalty: bool) -> None:
        style = _pick(scene, self.gifts if is_penalty else self.draws)
        others = {name: 1.0 for name in scene.people if name != player}
        giver = _pick(scene, others) if style.endswith("over") else None
        scene.draw(at, player, cards, style, giver, _pick(scene, self.grips))

    def take_back(self, scene: Scene, at: float, player: str) -> None:
        scene.take_back(at, player, _pick(scene, self.grips))

    def fidget(self, scene: Scene, at: float) -> None:
        """Something that is no move, and is over in about a second."""
        rng, player = scene.rng, _pick(scene, dict.fromkeys(scene.people, 1.0))
        seconds, grip = rng.uniform(0.2, 1.1), _pick(scene, self.grips)
        place = scene.appearance.stock if rng.random() < 0.6 else 0j
        card, tremor = DECK[rng.integers(len(DECK))], rng.choice([0, 0.005, 0.03])
        match _pick(scene, self.fidgets):
            case "wave":
                fidgets.wave(scene, at, player, seconds, place)
            case "touch":
                fidgets.touch(scene, at, player, seconds, place + scene.scatter(0.2), grip)
            case "point":
                fidgets.touch(scene, at, player, seconds, place + scene.scatter(0.5), Grip.POINT)
            case "rest":
                fidgets.rest(scene, at, player, seconds, [card, *DECK[:2]][: rng.integers(4)])
            case "lean":
                fidgets.lean(scene, at, player, seconds)
            case "look under":
                scene.look_under(at, player, grip)
            case "peek at the stock":
                scene.peek_at_the_stock(at, player, grip)
            case "nudge":
                scene.nudge(at, player)
            case "tidy":
                scene.nudge(at, player, square_up=True)
            case "square the stock":
                scene.square_the_stock(at, player)
            case "hover":
                scene.hover(at, player, seconds, card, rng.uniform(0.2, 1.2), tremor, grip)
            case "touch and go back":
                scene.hover(at, player, seconds, card, 0, 0, grip)


def _pick(scene: Scene, weights: Mapping[Choice, float]) -> Choice:
    shares = [weight / sum(weights.values()) for weight in weights.values()]
    return list(weights)[scene.rng.choice(len(shares), p=shares)]


TIDY = Habits()
_ANY_GRIP = {Grip.FLAT: 5.0, Grip.PINCH: 3.0, Grip.UNDER: 1.0}
_FIDGETS = {"hover": 25.0, "touch and go back": 8, "wave": 12, "touch": 12, "point": 5, "rest": 5}
_FIDGETS |= {"nudge": 10, "tidy": 5, "square the stock": 6}
# The habits on which the networks and the odds are fitted.
FITTED = Habits(
    plays={"lay": 70, "toss": 15, "adjust": 15},
    draws={"take": 60, "peek": 25, "drag": 15},
    gifts={"take": 40, "peek": 10, "slide over": 35, "hand over": 15},
    grips=_ANY_GRIP,
    fidgets=_FIDGETS,
    lull=2.6,
)
# The same, with kinds that are kept out of all fitting, on which calibration is measured.
KEPT_OUT = Habits(
    plays={"lay": 20, "toss": 5, "slide": 25, "drop": 25, "two hands": 25, "turn over": 20},
    draws=FITTED.draws,
    gifts={"take": 25, "slide over": 15, "throw over": 60},
    grips=_ANY_GRIP | {Grip.CORNER: 2},
    fidgets=_FIDGETS | {"lean": 50, "look under": 20, "peek at the stock": 20},
    lull=2.6,
)
