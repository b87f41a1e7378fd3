"""The ways in which people move cards. Add them in time order, then give it to a `Renderer`."""

import cmath
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from referee.domain.cards import Card
from simulator.motion import FACE_DOWN, FACE_UP, Grip, LooseCard, Path, Pose
from simulator.stage import Cards, PlacedCard, Stage, TrueMove

PlayStyle = Literal["lay", "toss", "adjust", "slide", "drop", "two hands", "turn over"]
DrawStyle = Literal["take", "peek", "drag", "slide over", "hand over", "throw over"]
FLIGHT, FALL = 0.35, 0.15  # seconds that a tossed card takes, and a dropped one
LOOK_TAKES = 0.8  # seconds for which a card is lifted, if it is to be put back
# For each grip, card widths from the middle of a card back to the fingertips that hold it.
_HELD_AT = {Grip.FLAT: 0.05, Grip.PINCH: 0.4, Grip.UNDER: 0.15, Grip.POINT: 0.2}
_CORNERS = [complex(across, along) for across in (-0.38, 0.38) for along in (-0.56, 0.56)]


class Scene(Stage):
    def deal(self, at: float, dealer: str, seconds: float) -> None:
        """Backs are thrown across the table to each player, and then picked up."""
        people, start = list(self.people.values()), self.people[dealer].beside(5, 3)
        for number, time in enumerate(np.arange(at, at + seconds - 1, 0.45).tolist()):
            place = 3.6 * people[number % len(people)].direction + self.scatter(0.2)
            card = PlacedCard(self.any_back(), place, self.rng.uniform(0, 3))
            self._throw(dealer, Pose(time, start, 0.4), card)
            self.clutter.set(time + FLIGHT, (*self.clutter.latest, card))
        self.clutter.set(at + seconds, ())

    def play(
        self,
        at: float,
        player: str,
        *cards: Card,
        style: PlayStyle = "lay",
        grip: Grip = Grip.FLAT,
        finger: float = 0.0,
    ) -> None:
        """`finger` is how many seconds longer than usual the hand stays on the card."""
        person, laid = self.people[player], self._aimed(player, cards)
        spot, let_go = laid[0].centre, at + self.rng.uniform(0.1, 0.45) + finger
        down = Pose(at, spot, turn=laid[0].turn)
        if style == "toss":
            for card in laid:
                self._throw(player, Pose(at - FLIGHT, person.beside(12, 2.8), 0.7), card)
        elif style == "drop":
            above = replace(down, at=at - FALL, place=spot + self.scatter(0.15), height=1.2)
            hand = self._hand_path(player, grip, replace(above, at=above.at - 0.2), above)
            self._carry(laid, Path((*hand.poses[:3], down)), grip)
        else:
            first = {
                "adjust": [Pose(at - 0.35, spot + self.scatter(0.25), turn=down.turn - 0.3)],
                "slide": [Pose(at - 0.5, spot + 2.2 * person.direction, turn=down.turn + 0.2)],
                "turn over": [replace(down, at=at - 0.4, height=0.6, roll=-FACE_DOWN)],
            }.get(style, [])
            hand = self._hand_path(player, grip, *first, down, replace(down, at=let_go))
            self._carry(laid, Path(hand.poses[:-2]), grip, let_go)
        if style == "two hands":
            steadying = Pose(at - 0.1, spot + person.beside(-50, 0.7))
            self.reach(player, steadying, replace(steadying, at=let_go + 0.2), side=-1)
        self._change_pile(at, lambda pile: pile + laid)
        self.moves.append(TrueMove("laid", at, player, cards))

    def hover(
        self,
        at: float,
        player: str,
        seconds: float,
        holding: Card,
        height: float = 0.6,
        tremor: float = 0.02,
        grip: Grip = Grip.FLAT,
    ) -> None:
        """A card is held over the pile, or at no height on it, and goes back with the hand."""
        held = self._aimed(player, [holding])
        over = Pose(at, held[0].centre, height, held[0].turn, tremor=tremor)
        hand = self._hand_path(player, grip, over, replace(over, at=at + seconds))
        self._carry(held, hand, grip)

    def take_back(self, at: float, player: str, grip: Grip = Grip.FLAT) -> None:
        top = self.piles.latest[-1]
        on_it = Pose(at, top.centre, turn=top.turn)
        hand = self._hand_path(player, grip, on_it, replace(on_it, at=at + 0.3))
        self._carry((top,), Path(hand.poses[2:]), grip)
        self._change_pile(at + 0.3, lambda pile: pile[:-1])
        self.moves.append(TrueMove("lifted", at, player))

    def look_under(self, at: float, player: str, grip: Grip) -> None:
        """The top card is lifted aside, to show the one beneath, and put back."""
        pile = self.piles.latest
        back = replace(pile[-1], centre=pile[-1].centre + self.scatter(0.1))
        self._lift_and_put_back(at, player, pile[-1], back, grip, FACE_UP)
        self.piles.set(at, pile[:-1])
        self.piles.set(at + LOOK_TAKES, (*pile[:-1], back))

    def peek_at_the_stock(self, at: float, player: str, grip: Grip) -> None:
        *rest, top = self.stocks.latest
        self._lift_and_put_back(at, player, top, top, grip, FACE_DOWN)
        self.stocks.set(at, tuple(rest))
        self.stocks.set(at + LOOK_TAKES, (*rest, top))

    def draw(
        self,
        at: float,
        player: str,
        cards: int = 1,
        style: DrawStyle = "take",
        giver: str | None = None,
        grip: Grip = Grip.FLAT,
    ) -> None:
        """Cards go from the stock to `player`. In the styles that end in "over", by `giver`."""
        *rest, top = self.stocks.latest
        taken = tuple(replace(top, turn=top.turn + 0.15 * place) for place in range(cards))
        leaves = at + self.rng.uniform(0.12, 0.35) * math.sqrt(cards)
        on_it = Pose(at, top.centre, turn=top.turn, roll=FACE_DOWN)
        lifted, person = replace(on_it, at=leaves), self.people[player]
        if giver:
            self._give(taken, on_it, lifted, giver, player, style)
        else:
            onward = replace(lifted, at=leaves + 0.2, place=top.centre + 0.8 * person.direction)
            extra = {
                "peek": [replace(onward, height=0.7, roll=FACE_UP)],
                "drag": [replace(onward, at=leaves + 0.5, place=person.beside(10, 3.8))],
            }.get(style, [])
            hand = self._hand_path(player, grip, on_it, lifted, *extra)
            self._carry(taken, Path(hand.poses[2:]), grip)
        self.stocks.set(leaves, (self.stock_card(), *rest))
        self.moves.append(TrueMove("drawn", at, player))

    def nudge(self, at: float, player: str, square_up: bool = False) -> None:
        shift = self.scatter(0.1)

        def moved(laid: PlacedCard) -> PlacedCard:
            if square_up:
                return PlacedCard(laid.picture, self.scatter(0.02), self.rng.normal(0, 0.03))
            return PlacedCard(laid.picture, laid.centre + shift, laid.turn + 0.06)

        self._handle(at, player, 0j)
        self._change_pile(at + 0.3, lambda pile: tuple(map(moved, pile)))

    def square_the_stock(self, at: float, player: str) -> None:
        self._handle(at, player, self.appearance.stock)
        shift = self.scatter(0.05)
        stock = [replace(one, centre=one.centre + shift) for one in self.stocks.latest]
        self.stocks.set(at + 0.3, tuple(replace(one, turn=stock[0].turn) for one in stock))

    def clear(self, at: float, player: str, keep_top: bool = False) -> None:
        """Gathers the pile up. For a restock the top card is left, and the rest go to the stock."""
        *under, top = self.piles.latest
        gathering = Pose(at, 0j, tremor=0.08)
        poses = [gathering, replace(gathering, at=at + 0.4)]
        if keep_top:
            restocked = Pose(at + 0.9, self.appearance.stock, roll=FACE_DOWN, arc=0.6)
            poses += [restocked, replace(restocked, at=at + 1.2)]
            self.stocks.set(at + 0.9, tuple(self.stock_card() for _ in range(4)))
        hand = self.reach(player, *poses)
        gathered = [replace(one, centre=self.scatter(0.05)) for one in (under or [top])[-3:]]
        self._carry(tuple(gathered), Path(hand.poses[2:4]), Grip.FLAT)
        self._change_pile(at + 0.4, lambda _: (PlacedCard(top.picture, 0j, 0.1),) * keep_top)

    def _give(
        self, cards: Cards, on_it: Pose, lifted: Pose, giver: str, player: str, style: DrawStyle
    ) -> None:
        """The cards go to the player's place, and they pick them up or take them from the hand."""
        place = self.people[player].beside(self.rng.normal(0, 7), self.rng.uniform(3, 4.4))
        height, takes = (0.8, 0.6) if style == "hand over" else (0, self.rng.uniform(0.35, 0.55))
        arrived = Pose(lifted.at + takes, place, height, lifted.turn + 0.5, FACE_DOWN)
        if style == "hand over":
            self.reach(giver, on_it, lifted, arrived, grip=Grip.PINCH)
            wait = 0.1
        else:
            push = lifted.place + (place - lifted.place) * 0.3
            self.reach(giver, on_it, lifted, Pose(lifted.at + takes * 0.4, push))
            arrived, wait = replace(arrived, arc=style == "throw over"), self.rng.uniform(0.3, 0.9)
        picked_up = replace(arrived, at=arrived.at + wait, arc=0)
        home = self.reach(player, picked_up).poses[-1]
        self._carry(cards, Path((lifted, arrived, picked_up, home)), Grip.FLAT)

    def _lift_and_put_back(
        self, at: float, player: str, card: PlacedCard, back: PlacedCard, grip: Grip, roll: float
    ) -> None:
        on_it = Pose(at, card.centre, turn=card.turn, roll=roll)
        aside = card.centre + self.rng.uniform(0.5, 1.3) * self.people[player].direction
        lifted = replace(on_it, at=at + 0.25, place=aside, height=0.5)
        down = replace(on_it, at=at + LOOK_TAKES, place=back.centre)
        hand = self._hand_path(player, grip, on_it, lifted, replace(lifted, at=at + 0.55), down)
        self._carry((card,), Path(hand.poses[1:-1]), grip)

    def _aimed(self, player: str, cards: Sequence[Card]) -> Cards:
        """Where this player's cards would lie on the pile."""
        spot = self.scatter(self.appearance.untidiness)
        turn = cmath.phase(self.people[player].direction) - math.pi / 2 + self.rng.normal(0, 0.45)
        if self.appearance.is_squared:
            turn = self.rng.normal(0, self.appearance.untidiness)
        fan, face = cmath.rect(0.3, turn), self.appearance.deck.face
        return tuple(PlacedCard(face(card), spot + fan * n, turn) for n, card in enumerate(cards))

    def _hand_path(self, player: str, grip: Grip, *poses: Pose) -> Path:
        """Moves a hand so that a card in this grip would go through the poses. Returns its path."""
        direction = self.people[player].direction
        if grip is Grip.CORNER:
            corners = (corner * cmath.rect(1, poses[-1].turn) for corner in _CORNERS)
            offset = min(corners, key=lambda corner: abs(corner - direction))
        else:
            offset = direction * _HELD_AT[grip] + self.scatter(0.08)
        fingertips = Path(poses).shifted(offset).poses
        return self.reach(player, *fingertips, grip=grip, with_a_card=True).shifted(-offset)

    def _carry(self, cards: Cards, path: Path, grip: Grip, held_until: float = 0.0) -> None:
        """Sends cards along a path, each keeping its place beside the first."""
        is_face_down = path.poses[0].roll == FACE_DOWN
        for card in cards:
            other_side = self.people[next(iter(self.people))].fan[0]
            sides = (other_side, card.picture) if is_face_down else (card.picture, self.any_back())
            turn = card.turn - cards[0].turn
            turned = Path(tuple(replace(pose, turn=pose.turn + turn) for pose in path.poses))
            own = turned.shifted(card.centre - cards[0].centre)
            self.loose.append(LooseCard(*sides, own, grip is Grip.UNDER, held_until))

    def _throw(self, player: str, start: Pose, card: PlacedCard) -> None:
        start = replace(start, turn=card.turn + 2)
        hand = self._hand_path(player, Grip.PINCH, start)
        lands = Pose(start.at + FLIGHT, card.centre, turn=card.turn)
        self._carry((card,), Path((*hand.poses[:2], lands)), Grip.PINCH)

    def _handle(self, at: float, player: str, place: complex) -> None:
        self.reach(player, Pose(at, place, tremor=0.08), Pose(at + 0.6, place, tremor=0.08))

    def _change_pile(self, at: float, change: Callable[[Cards], Cards]) -> None:
        self.piles.set(at, change(self.piles.latest))
