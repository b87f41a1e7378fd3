"""Follows a card between a player and the middle of the table, and says whose it is.

A card belongs to the arm that laid it or took it home. One that is passed across the table belongs
to the arm that picks it up. Where no arm shows, the card's own heading has to do.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from statistics import median

from referee.vision.geometry import apart, bearing
from referee.vision.table_view import Arm, Peak, TableView

TRAVEL_TAKES = 0.7  # seconds between a player's place and the middle, for the slowest simulated arm
SPEED = 14.0  # card widths a second, at the fastest of a usual arm
LOST_AFTER = 0.3  # seconds in which a card that has set off does not show
# These are card widths, from the sizes of cards, hands and tables.
JITTER = 0.35  # the error in a peak's place
IN_THE_HAND = 1.0  # from a card's middle to the fingertips that hold it
SET_OFF, ARRIVED = 1.0, 4.5  # from where it lay: a card has left, and has shown its direction
NEAR = 2.5  # within which enough of an arm shows to say where it is from
HANDS_LIE = 5.0  # from the middle to where the players keep their hands
# What a step counts for, against a plain card's 1: near the start, and for each unit of strain.
NEAR_THE_START, STRAIN = 0.3, 0.1  # set on simulated tables
SPEED_LIMIT = 4  # the power by which a step is strained for its speed, so that slower ones are free
PLAIN = 0.25  # the strength of a card that lies alone on the table, at the least
UNCLAIMED = 0.5  # the chance that a card is for a neighbour, if it was left lying their way
# These are degrees, set on simulated tables.
SAME_ARM = 16.0  # between two sightings of one arm
ANOTHER_WAY = 60.0  # between an arm and a card that is not going to its player


@dataclass(frozen=True)
class Step:
    view: TableView
    card: Peak


@dataclass(frozen=True)
class Mover:
    """Whom a card came from or went to."""

    bearing: float | None = None  # of their arm
    arm: tuple[float, ...] = ()  # its colours
    heading: float | None = None  # of the card
    another_arm: float = 0.0  # the share of the views that showed another arm with the card
    is_handed_over: bool = False


@dataclass(frozen=True)
class CardPath:
    """The way from a place on the table. For a card that came there, it runs backward in time."""

    start: complex
    steps: tuple[Step, ...]

    @property
    def away(self) -> list[Step]:
        return [step for step in self.steps if self.distance(step) > SET_OFF]

    @property
    def strength(self) -> float:
        """How plainly a card showed on its way, in its two best frames."""
        return sum(sorted(step.card.strength for step in self.away)[-2:]) / 2

    @property
    def is_plain(self) -> bool:
        """Whether it surely follows one card, and is no chain of faint peaks."""
        return self.strength > 2 * PLAIN and self.reach > 2 * SET_OFF

    @property
    def reach(self) -> float:
        return min(ARRIVED, max(map(self.distance, self.steps), default=0))

    @property
    def from_its_rest(self) -> list[Step]:
        """The steps from where the card lay by itself on its way, if it did."""
        away = [step for step in self.away if step.card.strength > PLAIN]
        for place, (first, second, third) in enumerate(zip(away, away[1:], away[2:], strict=False)):
            moved = max(abs(one.card.place - first.card.place) for one in (second, third))
            is_alone = first.view.distance_to_a_hand(first.card.place) > IN_THE_HAND / 2
            if is_alone and moved < JITTER * first.view.card_width:
                return away[place:]
        return []

    @property
    def stands_still(self) -> bool:
        """Whether it leaps to something away from the start that is never seen to move."""
        away = self.away
        moves = (abs(step.card.place - away[0].card.place) for step in away)
        return len(away) > 1 and max(moves) < JITTER * away[0].view.card_width

    def distance(self, step: Step) -> float:
        return abs(step.card.place - self.start) / step.view.card_width

    def heading(self, pile: complex) -> float | None:
        """Where the path, carried on, meets the players' hands."""
        legs = [(step.card.place - self.start, step.card.strength) for step in self.away]
        if not (heading := sum((leg * abs(leg) ** 2 * strength for leg, strength in legs), 0j)):
            return None
        length = HANDS_LIE * self.steps[0].view.card_width
        return round(bearing(pile, self.start + heading / abs(heading) * length), 1)


def trace_back(views: Sequence[TableView], end: complex, since: float) -> CardPath:
    """The way by which a card came. A resting hand can pass for a card, but it never sets off."""
    resting: list[complex] = []
    while (path := follow(views[::-1], end, since, ignored=resting)).stands_still:
        places = [step.card.place for step in path.away]
        if any(view.distance_to_a_hand(places[0]) > IN_THE_HAND for view in (views[0], views[-1])):
            break  # a card may be held still, and then tossed too fast to show
        resting += places
    return path


def follow(
    views: Sequence[TableView],
    start: complex,
    until: float,
    before: Sequence[TableView] = (),
    ignored: Sequence[complex] = (),
) -> CardPath:
    """The best chain of loose cards that leaves `start` by the time `until`, and keeps going.

    Given the table as it was `before`, a card back that was not there then will do as well.
    """
    if not views:
        return CardPath(start, ())
    width, forward = views[0].card_width, 1 if views[-1].at >= views[0].at else -1
    # A card that lay apart all along, as one does that waits to be picked up, is another card.
    lying = [one.place for view in (views[0], *before) for one in view.loose_cards]
    others = [place for place in lying if abs(place - start) > 2 * SET_OFF * width]
    others += [*ignored, *(one.place for view in before for one in view.stocks)]
    chains: list[_Chain] = []
    for view in views:
        origin = _Chain(0, start, view.at if (until - view.at) * forward > 0 else until, ())
        live = [one for one in chains if abs(view.at - one.at) < LOST_AFTER and not one.has_arrived]
        backs = [one for one in view.stocks if before and abs(one.place - start) > SET_OFF * width]
        for card in (*view.loose_cards, *backs):
            is_far = abs(card.place - start) > SET_OFF * width
            if not (is_far and any(abs(card.place - other) < JITTER * width for other in others)):
                longer = (one.with_step(Step(view, card), start) for one in (origin, *live))
                chains += (
                    [best] if (best := max(longer, key=lambda one: one.score)).score > 0 else []
                )
    return CardPath(start, max(chains, key=lambda one: one.score).steps if chains else ())


@dataclass(frozen=True)
class _Chain:
    score: float
    place: complex
    at: float
    steps: tuple[Step, ...]
    has_arrived: bool = False

    def with_step(self, step: Step, start: complex) -> "_Chain":
        """A step gains its peak's strength, and loses for being fast, sideways or backward."""
        width, elapsed = step.view.card_width, abs(step.view.at - self.at)
        was, now = (self.place - start) / width, (step.card.place - start) / width
        outward = abs(now) - abs(was)
        sideways = abs(cmath.phase(now / was) * abs(was)) if abs(was) > SET_OFF else 0
        strain = (abs(now - was) / (2 * JITTER + SPEED * elapsed)) ** SPEED_LIMIT
        strain += (sideways / (JITTER + max(0, outward) / 2)) ** 2 + (min(0, outward) / JITTER) ** 2
        gain = step.card.strength * (1 if abs(now) > SET_OFF else NEAR_THE_START) - STRAIN * strain
        is_possible = elapsed < LOST_AFTER and (elapsed > 0 or not self.steps)
        score = self.score + gain if is_possible else -math.inf
        return _Chain(score, step.card.place, step.view.at, (*self.steps, step), abs(now) > ARRIVED)


def carrier(
    path: CardPath, touching: Sequence[TableView], pile: complex, before: Sequence[TableView] = ()
) -> Mover:
    """Whose arm moved a card. `touching` are the views in which it may be at the path's start.

    An arm that was there already, in the views `before`, is the last player's if there is another.
    """
    heading, on_the_way = path.heading(pile), [(step.view, step.card.place) for step in path.away]
    near = [(view, at) for view, at in on_the_way if abs(at - path.start) < NEAR * view.card_width]
    arms = _arms([(view, path.start) for view in touching])
    if len(arms) < 2:  # it was tossed
        return _of_arms([*arms, *_arms(near)] or _arms(on_the_way), pile, heading)
    old = [bearing(pile, arm.seat) for arm in _arms([(view, path.start) for view in before])]
    new = [
        arm
        for arm in ([*arms, *_arms(near)] if old and path.is_plain else arms)
        if all(apart(bearing(pile, arm.seat), one) > 2 * SAME_ARM for one in old)
    ]
    return _of_arms(new if len(new) > 1 else arms, pile, heading)


def receiver(path: CardPath, touching: Sequence[TableView], pile: complex) -> Mover:
    """Who got a card that left the stock, whoever's arm took it from there."""
    heading, waited = path.heading(pile), path.from_its_rest
    taker = _of_arms(_arms([(view, path.start) for view in touching]), pile, heading)
    if taker.bearing is None:
        return carrier(path, touching, pile)
    last = _of_arms(_arms([(step.view, step.card.place) for step in waited[-3:]]), pile, heading)
    if last.bearing is not None:
        # An arm that reaches only so far points as a card's path does, and not as it usually would.
        handed = Mover(arm=last.arm, heading=last.bearing, is_handed_over=True)
        return taker if apart(last.bearing, taker.bearing) < SAME_ARM else handed
    is_another_way = heading is not None and apart(heading, taker.bearing) > ANOTHER_WAY
    if is_another_way and (waited or path.is_plain):
        return Mover(heading=heading, is_handed_over=True)
    return replace(taker, another_arm=max(taker.another_arm, UNCLAIMED)) if waited else taker


def _of_arms(arms: Sequence[Arm], pile: complex, heading: float | None) -> Mover:
    """Goes by the views that agree, since another arm may cross in some."""
    if not arms:
        return Mover(heading=heading)
    bearings = [bearing(pile, arm.seat) for arm in arms]
    usual = min(bearings, key=lambda one: sum(apart(one, other) for other in bearings))
    agreeing = [arm for arm in arms if apart(bearing(pile, arm.seat), usual) < SAME_ARM]
    own = bearing(pile, sum(arm.seat for arm in agreeing) / len(agreeing))
    channels = zip_longest(*(arm.colours for arm in agreeing))
    colours = [median(level for level in levels if level is not None) for levels in channels]
    others = sum(apart(one, usual) > 2 * SAME_ARM for one in bearings) / len(arms)
    return Mover(
        round(own, 1), tuple(round(level, 2) for level in colours), heading, round(others, 2)
    )


def _arms(cards: Sequence[tuple[TableView, complex]]) -> list[Arm]:
    """The arm that holds the card, in each view in which one does."""
    return [
        view.arm_of(min(view.hands, key=lambda hand: abs(hand.place - card)))
        for view, card in cards
        if view.distance_to_a_hand(card) < IN_THE_HAND
    ]
