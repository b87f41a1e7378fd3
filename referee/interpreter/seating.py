"""Who sits where, as one hypothesis has it.

Seats have an order and an offset. The order is the list of names, and play soon shows where each
chair in that order is. But the game would look just the same if every name were one chair further
round, so the offset needs other evidence: who turned up the first card, who began, the seats that
were saved, and what the table says. Each chair goes by its likeliest name, and `offsets` says how
likely that name is. A penalty names a player only when foul and name together are certain.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from statistics import fmean

from referee.domain.observations import Sighting
from referee.interpreter import priors
from referee.interpreter.seats import Seat, arm_bearing
from referee.interpreter.swaps import Swaps
from referee.vision.geometry import apart


@dataclass(frozen=True)
class Seating:
    players: tuple[str, ...]  # clockwise
    # For each number of steps, the probability that a chair's true name is so far down the list.
    offsets: tuple[float, ...]
    seats: Mapping[str, Seat] = field(default_factory=dict)
    swaps: Swaps = field(default_factory=Swaps)
    swapped: frozenset[str] = frozenset()  # by the table's own word, in this round
    witnesses: tuple[tuple[str, Sighting], ...] = ()  # the moves on which the offset rests
    knows_dealer: bool = False  # the flip has been weighed, and a later round's would add nothing
    is_in_use: bool = False  # a move has been named by its bearing, so the start has been weighed
    missed_the_start: bool = False
    stays_for_a_round: bool = False  # the table has said so, in the break before it
    # A chair, and whose the table says it is, until an answer about another shows who has moved.
    contradiction: tuple[str, str] | None = None

    @classmethod
    def unknown(cls, players: tuple[str, ...]) -> "Seating":
        return cls(players, tuple(1 / len(players) for _ in players))

    @classmethod
    def saved(cls, players: tuple[str, ...], bearings: Mapping[str, float]) -> "Seating":
        seats = {name: Seat.at(bearing) for name, bearing in bearings.items()}
        return cls(players, favouring(players, priors.SAME_CHAIRS), seats)

    @property
    def bearings(self) -> dict[str, float]:
        return {n: round(self.seats[n].bearing) for n in self.players if n in self.seats}

    def doubted(self, least: float = 1 - priors.CERTAIN) -> list[str]:
        """The chairs that somebody else has taken, with at least this probability."""
        return [name for name in self.seats if self.swaps.probability(name) > least]

    @cached_property
    def is_crowded(self) -> bool:
        """Whether three of the seats are closer together than three people can sit."""
        places = sorted(seat.bearing for seat in self.seats.values())
        round_again = [*places, *(place + 360 for place in places)]
        spans = (third - first for first, third in zip(places, round_again[2:], strict=False))
        return min(spans, default=360) < priors.THREE_SEATS_SPAN

    @property
    def disputed_chairs(self) -> set[str]:
        """Those at which another answer could not tell a swap from everybody having moved."""
        return set((self.contradiction or ())[: len(self.players) - 1])

    @property
    def key(self) -> object:
        return frozenset(self.seats), self.offsets[0] > priors.LIKELY

    @cached_property
    def names_are_right(self) -> float:
        """The probability of no offset. Seats shift as they are learned, and may slip a chair."""
        for chair, seen in self.witnesses:
            fits = self.fits(seen)
            if priors.PLAINLY_UNLIKE * fits[chair] < max(fits.values()):
                return min(priors.EVEN, self.offsets[0])
        return self.offsets[0]

    @property
    def names_given_are_right(self) -> float:
        """As `names_are_right`, but none can be wrong before a move has been named."""
        return self.names_are_right if self.is_in_use else 1.0

    def sureness(self, player: str) -> float:
        """The probability that the moves which go by this name are that player's."""
        is_in_place = 1 - self.swaps.probability(player)
        return self.names_are_right * is_in_place if self.is_in_use else 1.0

    def fits(self, seen: Sighting) -> dict[str, float]:
        """For each player, how much likelier the sighting is from them than from anywhere."""
        arms, paths = {}, {}
        for name in self.players:
            arms[name], paths[name] = self._arm_and_path_fits(name, seen)
        # Two arms are often near the pile at once, and the one that was seen may be the other.
        another = (priors.ANOTHER_ARM + seen.another_arm) * fmean(arms.values()) if arms else 0
        misleads = priors.PATH_MISLEADS
        return {n: (arms[n] + another) * (misleads + (1 - misleads) * paths[n]) for n in arms}

    def shares(self, seen: Sighting) -> dict[str, float]:
        """How likely each player is to have made a move, with no game to go by."""
        fits = self.fits(seen) if seen.has_a_direction else {}
        return {
            name: round(fit / (sum(fits.values()) + priors.NO_SEAT), 3)
            for name, fit in fits.items()
        }

    def after_move(self, player: str, seen: Sighting) -> "Seating":
        if not seen.has_a_direction or seen.seats:
            return self
        if not (seat := self.seats.get(player)):
            return replace(self, seats={**self.seats, player: Seat.first_seen(seen)})
        swaps, is_its_player = self.swaps, True
        if seat.shows_its_arm(seen) and len(seat.arms) >= priors.ARM_IS_KNOWN:
            likeness = {name: self._likeness(name, seen) for name in self.players}
            swaps = swaps.after_an_arm(player, likeness)
            own = max(1, likeness[player])
            is_its_player = max(likeness.values()) < priors.PLAINLY_UNLIKE * own
        is_its_player &= swaps.probability(player) < priors.OWN_ARM
        seats = {**self.seats, player: seat.after(seen, is_its_player)}
        return replace(self, seats=seats, swaps=swaps)

    def after_flip(self, dealer: str, seen: Sighting) -> "Seating":
        if self.is_in_use or self.knows_dealer or not seen.has_a_direction:
            return self
        flippers = self.fits(seen) if self.seats else {dealer: 1.0}
        named = favouring(self.players, priors.DEALER_FLIPS, dealer)
        # By its bearing alone, the flip would teach a saved seat the dealer's place next to it.
        chair = max(flippers, key=lambda name: self._weighed({name: flippers[name]}, named)[0])
        seating = self._weighed(flippers, named)[1].after_move(chair, seen)
        return replace(seating, knows_dealer=True, witnesses=((chair, seen),))

    def joined_late(self) -> "Seating":
        """The round's start went unseen, so whoever is seen first need not have dealt or begun."""
        return replace(self, missed_the_start=True)

    def after_start(
        self, player: str, seen: Sighting, due: str, is_told: bool
    ) -> tuple[float, str, "Seating"]:
        """If the first move came from this chair: its weight, its likeliest name, and the seats.

        `due` is whoever was to begin, and `is_told` whether the table said so.
        """
        # Whoever deals, the next player usually begins, so after the flip that shows nothing.
        usual = 1 / len(self.players) if self.knows_dealer else priors.NEXT_SEAT
        usual = priors.FIRST_BEGINS if is_told else usual
        named = favouring(self.players, priors.EVEN if self.missed_the_start else usual, due)
        weight, weighed = self._weighed({player: 1.0}, named)
        steps = weighed.offsets.index(max(weighed.offsets))
        started = replace(weighed, is_in_use=True, witnesses=(*self.witnesses, (player, seen)))
        return weight, self.along(player, steps), started.renamed(steps)

    def for_round(self, players: tuple[str, ...]) -> "Seating":
        """Whoever has left gives up their seat. People change places most between rounds."""
        seats = {name: self.seats[name] for name in players if name in self.seats}
        is_kept = self.names_given_are_right > priors.LIKELY
        is_in_order = bool(seats) and are_clockwise([seat.bearing for seat in seats.values()])
        if players != self.players and not (is_kept and is_in_order):
            return Seating.unknown(players)
        swaps = self.swaps.after_a_break(list(seats), self.stays_for_a_round)
        offsets = favouring(players, self.names_are_right)
        return replace(
            self,
            players=players,
            offsets=offsets,
            seats=seats,
            swaps=swaps if self.is_in_use else Swaps(),
            swapped=frozenset(),
            stays_for_a_round=False,
            witnesses=(),
        )

    def turned(self, degrees: float) -> "Seating":
        """After a bump has turned the picture clockwise."""
        seats = {name: seat.turned(degrees) for name, seat in self.seats.items()}
        offsets = favouring(self.players, self.names_are_right)
        return replace(self, seats=seats, offsets=offsets, witnesses=())

    def forgotten(self) -> "Seating":
        """In a picture of which nothing is known. Only the turn then suggests who is who."""
        if not self.is_in_use:
            return Seating.unknown(self.players)
        return Seating(self.players, favouring(self.players, priors.EVEN), is_in_use=True)

    def along(self, player: str, steps: int) -> str:
        return self.players[(self.players.index(player) + steps) % len(self.players)]

    def renamed(self, steps: int) -> "Seating":
        seats = {self.along(name, steps): seat for name, seat in self.seats.items()}
        swaps = self.swaps.renamed(partial(self.along, steps=steps))
        offsets = self.offsets[steps:] + self.offsets[:steps]
        witnesses = tuple((self.along(chair, steps), seen) for chair, seen in self.witnesses)
        return replace(self, seats=seats, swaps=swaps, offsets=offsets, witnesses=witnesses)

    def _weighed(
        self, chairs: Mapping[str, float], named: Sequence[float]
    ) -> tuple[float, "Seating"]:
        """Weighs a deed that came from these chairs, and that each player is so likely to do."""
        count, place = len(self.players), self.players.index
        offsets = [
            prior
            * sum(fit * named[(place(chair) + steps) % count] for chair, fit in chairs.items())
            for steps, prior in enumerate(self.offsets)
        ]
        return sum(offsets), replace(self, offsets=tuple(one / sum(offsets) for one in offsets))

    def _arm_and_path_fits(self, name: str, seen: Sighting) -> tuple[float, float]:
        if seat := self.seats.get(name):
            sitters = {name: 1.0} | self.swaps.of(name)
            likeness = fmean([self._likeness(one, seen) for one in sitters], [*sitters.values()])
            return seat.place_fit(seen) * likeness, seat.path_fit(seen)
        if not seen.has_a_direction:
            return 1, 1
        gap = self._gap(name, arm_bearing(seen))
        return (1, gap) if seen.bearing is None else (gap, Seat.at(seen.bearing).path_fit(seen))

    def _likeness(self, player: str, seen: Sighting) -> float:
        return self.seats[player].likeness(seen.arm) if player in self.seats else 1.0

    def _gap(self, name: str, bearing: float) -> float:
        """The fit of a player with no seat yet, who must sit between their nearest neighbours."""
        others = [
            steps for steps in range(1, len(self.players)) if self.along(name, steps) in self.seats
        ]
        if not others:
            return 1.0
        after, before = (self.seats[self.along(name, n)].bearing for n in (others[0], others[-1]))
        gap = (after - before) % 360 or 360
        share = (bearing - before) % 360 / gap
        a, b = priors.EVENNESS * (len(self.players) - others[-1]), priors.EVENNESS * others[0]
        scale = math.gamma(a + b) / (math.gamma(a) * math.gamma(b))
        evenly = scale * share ** (a - 1) * (1 - share) ** (b - 1) if share < 1 else 0
        is_near = (
            share < 1 or min(apart(bearing, after), apart(bearing, before)) < priors.HAND_OFFSET
        )
        return float(360 / gap * evenly + priors.UNEVEN * is_near)


def favouring(players: Sequence[str], probability: float, name: str = "") -> tuple[float, ...]:
    """One probability for each place in the list: so much for this name, or else the first."""
    rest = (1 - probability) / max(1, len(players) - 1)
    return tuple(probability if one == (name or players[0]) else rest for one in players)


def are_clockwise(bearings: Sequence[float]) -> bool:
    """Whether going from each to the next, clockwise, goes round just once."""
    steps = zip(bearings, [*bearings[1:], *bearings[:1]], strict=True)
    return sum((after - before) % 360 for before, after in steps) < 361
