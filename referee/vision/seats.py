"""Whose move a bearing is, and learning the seats from play.

A card comes from its player's hand, which may be 25 degrees to one side of their seat, but from
much the same place each time. So each seat is a bearing with a variance that shrinks as its player
moves. Several seating plans are kept, each with a weight. Every move branches each plan over who
made it, weighted by whose turn it was, and a player with no seat yet must fit between their
neighbours in the clockwise order. Plans that have forgotten some or all of the seats are always
added with a small weight, so that people who have changed places, or a picture that has turned, are
learned again by the same means.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from referee.domain.observations import Seats
from referee.vision.geometry import apart, turn_between

# These three are standard deviations, in degrees.
HAND_OFFSET = 16.0  # of a hand from its player's seat
SCATTER = 7.0  # of one move from the next
DRIFT = 1.5  # of a player's position, each move
NO_SEAT = 0.02 / 360  # the density of bearings that were misjudged altogether
EVENNESS = 2  # how firmly unknown seats are expected to share out the gap between known ones
ON_TURN, FIRST_ON_TURN = 0.8, 0.97  # how often a move is made by a player who is due
# These three are chances that the known seats are wrong.
UNCONFIRMED = 0.15  # before their players' first moves of a round
CHANGED_PICTURE = 0.8  # in a picture that does not fit its profile
CHANGED_PLACES = 1e-6  # from one move to the next
MOST_PLANS, NEGLIGIBLE = 40, 1e-12
SAME_SEAT = 30  # degrees
AGREED = 0.9  # of the weight


@dataclass(frozen=True)
class Seat:
    bearing: float
    variance: float = HAND_OFFSET**2
    confirmed: bool = False  # by a move in this round

    def density(self, bearing: float) -> float:
        """Student's t with three degrees of freedom, since a player sometimes changes hands."""
        scale = math.sqrt(self.variance + SCATTER**2)
        return 0.3676 / scale / (1 + (apart(bearing, self.bearing) / scale) ** 2 / 3) ** 2

    def after(self, bearing: float) -> "Seat":
        """A Kalman update, in which a bearing that is far out counts for little."""
        error = turn_between(self.bearing, bearing)
        noise = SCATTER**2 * max(1, error**2 / (4 * (self.variance + SCATTER**2))) ** 2
        gain = self.variance / (self.variance + noise)
        variance = (1 - gain) * self.variance + DRIFT**2
        return Seat((self.bearing + gain * error) % 360, variance, confirmed=True)


Plan = Mapping[str, Seat]
Plans = list[tuple[float, Plan]]  # with their weights, the heaviest first


class Seating:
    def __init__(self, players: Sequence[str], bearings: Mapping[str, float]) -> None:
        """`players` are in clockwise order. `bearings` are those known, if any."""
        self._players = tuple(players)
        self._plans: Plans = [(1.0, {name: Seat(at % 360) for name, at in bearings.items()})]
        self._may_have_changed = CHANGED_PLACES
        self._latest: tuple[Plans, float] | None = None  # the plans before a move, and its bearing
        self._mover_was_seated = False

    @property
    def bearings(self) -> dict[str, float]:
        """The seats of the likeliest plan."""
        plan = self._plans[0][1]
        return {name: round(plan[name].bearing) for name in self._players if name in plan}

    @property
    def is_agreed(self) -> bool:
        """Whether nearly all the weight is on plans like the likeliest."""
        best = self._plans[0][1]
        alike = sum(weight for weight, plan in self._plans if not _conflict(plan, best))
        return bool(best) and alike >= AGREED

    @property
    def can_name_players(self) -> bool:
        """Whether moves can be attributed. One seat may be unknown: it follows from the rest.

        More may be unknown if the last move seated nobody new, as when newcomers have yet to move.
        """
        unseated = len(self._players) - len(self.bearings)
        return self.is_agreed and (unseated <= 1 or self._mover_was_seated)

    def set_players(self, players: Sequence[str]) -> None:
        """Sets the players for a new round. Whoever has left gives up their seat."""
        self._players, self._latest = tuple(players), None
        if not are_clockwise(list(self.bearings.values())):  # they have changed places
            self._plans = [(1.0, {})]
        self._plans = [
            (weight, {n: replace(s, confirmed=False) for n, s in plan.items() if n in players})
            for weight, plan in self._plans
        ]

    def weigh(self, bearing: float | None) -> Seats:
        """How likely each player is to have moved from this bearing, whoever's turn it is."""
        if bearing is None:
            return {}
        densities = {
            name: sum(weight * self._density(plan, name, bearing) for weight, plan in self._plans)
            for name in self._players
        }
        total = sum(densities.values()) + NO_SEAT
        return {name: round(density / total, 3) for name, density in densities.items()}

    def learn(self, bearing: float, due: Collection[str]) -> None:
        """Updates the seats from a move, given the players whose turn it might have been."""
        on_turn = ON_TURN if self.bearings else FIRST_ON_TURN
        plans = [(weight * (1 - self._may_have_changed), plan) for weight, plan in self._plans]
        self._latest = [*plans, (self._may_have_changed, {})], bearing
        self._may_have_changed = CHANGED_PLACES
        self._branch(due, on_turn)

    def skip_move(self) -> None:
        """Notes a move that was not learned from, so that correcting it changes no seat."""
        self._latest = None

    def correct(self, player: str) -> None:
        """Learns from the latest move again, now that the players have said whose it was."""
        self._branch([player], on_turn=1)

    def expect_new_seats(self) -> None:
        """Makes it likely, at the next move, that every seat has changed."""
        self._may_have_changed = CHANGED_PICTURE

    def rotate(self, degrees: float) -> None:
        """Turns every seat clockwise, as a camera shift has turned the picture."""
        self._latest = None
        self._plans = [
            (weight, {n: replace(s, bearing=(s.bearing + degrees) % 360) for n, s in plan.items()})
            for weight, plan in self._plans
        ]

    def _branch(self, due: Collection[str], on_turn: float) -> None:
        """Branches each plan over who made the latest move."""
        if not self._latest:
            return
        (plans, bearing), seated = self._latest, self.bearings
        others = len(self._players) - len(due)
        branches: Plans = []
        for weight, plan in plans:
            for name in self._players:
                prior = on_turn / len(due) if name in due else (1 - on_turn) / others
                for share, known in _with_and_without_old_seats(plan, name):
                    first = Seat(bearing, 2 * SCATTER**2, confirmed=True)
                    seat = known[name].after(bearing) if name in known else first
                    density = self._density(known, name, bearing)
                    branches.append((weight * share * prior * density, {**known, name: seat}))
            branches.append((weight * NO_SEAT / len(self._players), plan))
        self._plans = self._merged(branches)
        self._mover_was_seated = self.bearings.keys() == seated.keys()

    def _merged(self, branches: Plans) -> Plans:
        """Merges like plans, drops the lightest, and normalises the weights."""
        weights: dict[int, float] = {}
        branches = sorted(branches, key=lambda branch: -branch[0])
        for number, (weight, plan) in enumerate(branches):
            if weight < NEGLIGIBLE * branches[0][0]:
                break
            like = next((n for n in weights if _is_like(plan, branches[n][1])), number)
            if like in weights or len(weights) < MOST_PLANS:
                weights[like] = weights.get(like, 0) + weight
        total = sum(weights.values())
        kept = [(weight / total, branches[number][1]) for number, weight in weights.items()]
        return sorted(kept, key=lambda one: -one[0])

    def _density(self, plan: Plan, name: str, bearing: float) -> float:
        """The density of this player's moves at a bearing, whether or not they have a seat."""
        if name in plan:
            return plan[name].density(bearing)
        place = self._players.index(name)
        clockwise = [*self._players[place + 1 :], *self._players[:place]]
        seated = [steps for steps, other in enumerate(clockwise, 1) if other in plan]
        if not seated:
            return 1 / 360
        after, before = (plan[clockwise[steps - 1]].bearing for steps in (seated[0], seated[-1]))
        gap = (after - before) % 360 or 360
        share = (bearing - before) % 360 / gap
        return _beta(share, len(self._players) - seated[-1], seated[0]) / gap


def _beta(share: float, steps_before: int, steps_after: int) -> float:
    """The density of a seat that lies this share of the way between two known ones."""
    if not 0 < share < 1:
        return 0.0
    a, b = EVENNESS * steps_before, EVENNESS * steps_after
    scale = math.gamma(a + b) / (math.gamma(a) * math.gamma(b))
    return scale * share ** (a - 1) * (1 - share) ** (b - 1)


def _with_and_without_old_seats(plan: Plan, mover: str) -> Plans:
    """If the mover's seat is unconfirmed, adds a plan that has only the confirmed seats."""
    if mover not in plan or plan[mover].confirmed:
        return [(1.0, plan)]
    confirmed = {name: seat for name, seat in plan.items() if seat.confirmed}
    return [(1 - UNCONFIRMED, plan), (UNCONFIRMED, confirmed)]


def _conflict(first: Plan, second: Plan) -> bool:
    """Whether the plans put one player in two places, or two players in one."""

    def differs(name: str, seat: Seat, plan: Plan) -> bool:
        if name in plan:
            return apart(seat.bearing, plan[name].bearing) >= SAME_SEAT
        return any(apart(seat.bearing, other.bearing) < SAME_SEAT / 2 for other in plan.values())

    both_ways = ((first, second), (second, first))
    return any(differs(name, seat, other) for one, other in both_ways for name, seat in one.items())


def are_clockwise(bearings: Sequence[float]) -> bool:
    """Whether going from each to the next, clockwise, goes round just once."""
    steps = zip(bearings, [*bearings[1:], *bearings[:1]], strict=True)
    return sum((after - before) % 360 for before, after in steps) < 361


def _is_like(first: Plan, second: Plan) -> bool:
    return first.keys() == second.keys() and all(
        apart(seat.bearing, second[name].bearing) < SAME_SEAT / 2
        and seat.confirmed == second[name].confirmed
        for name, seat in first.items()
    )
