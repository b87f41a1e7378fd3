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
from statistics import fmean

from referee.domain.observations import Sighting
from referee.interpreter import priors
from referee.interpreter.seats import Seat, arm_bearing
from referee.vision.geometry import apart


@dataclass(frozen=True)
class Seating:
    players: tuple[str, ...]  # clockwise
    # For each number of steps, the probability that a chair's true name is so far down the list.
    offsets: tuple[float, ...]
    seats: Mapping[str, Seat] = field(default_factory=dict)
    knows_dealer: bool = False  # the flip has been weighed, and a later round's would add nothing
    is_in_use: bool = False  # a move has been named by its bearing, so the start has been weighed
    missed_the_start: bool = False
    contradicted_at: str = ""  # the chair of which the table's latest answer was not as believed

    @classmethod
    def unknown(cls, players: tuple[str, ...]) -> "Seating":
        return cls(players, tuple(1 / len(players) for _ in players))

    @classmethod
    def saved(cls, players: tuple[str, ...], bearings: Mapping[str, float]) -> "Seating":
        seats = {name: Seat.at(bearing) for name, bearing in bearings.items()}
        return cls(players, _favouring(players, priors.SAME_CHAIRS), seats)

    @property
    def bearings(self) -> dict[str, float]:
        return {n: round(self.seats[n].bearing) for n in self.players if n in self.seats}

    @property
    def strangers(self) -> list[str]:
        """The chairs that somebody else may well have taken."""
        return [name for name, seat in self.seats.items() if seat.stranger > priors.SUSPECTED]

    @property
    def key(self) -> object:
        return frozenset(self.seats), self.offsets[0] > priors.LIKELY

    def sureness(self, player: str) -> float:
        """The probability that the moves which go by this name are that player's."""
        stranger = self.seats[player].stranger if player in self.seats else 0
        return self.offsets[0] * (1 - stranger) if self.is_in_use else 1.0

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
        known = self.seats.get(player)
        seat = (
            known.after(seen, self._like_another(player, seen)) if known else Seat.first_seen(seen)
        )
        seats = {**self.seats, player: seat}
        if known and known.place_fit(seen) > 1 and known.likeness(seen.arm) > 1:
            # This player is still in their chair, so an arm like theirs elsewhere was not.
            alike = {n: one for n, one in seats.items() if known.likeness(one.odd_arm) > 1}
            seats |= {name: one.with_its_own_arm() for name, one in alike.items()}
        return replace(self, seats=seats)

    def after_flip(self, dealer: str, seen: Sighting) -> "Seating":
        if self.is_in_use or self.knows_dealer or not seen.has_a_direction:
            return self
        flippers = self.fits(seen) if self.seats else {dealer: 1.0}
        named = _favouring(self.players, priors.DEALER_FLIPS, dealer)
        chair = max(flippers, key=lambda name: flippers[name])
        return replace(self._weighed(flippers, named)[1].after_move(chair, seen), knows_dealer=True)

    def joined_late(self) -> "Seating":
        """The round's start went unseen, so whoever is seen first need not have dealt or begun."""
        return replace(self, missed_the_start=True)

    def after_start(self, player: str, due: str, is_told: bool) -> tuple[float, str, "Seating"]:
        """If the first move came from this chair: its weight, its likeliest name, and the seats.

        `due` is whoever was to begin, and `is_told` whether the table said so.
        """
        # Whoever deals, the next player usually begins, so after the flip that shows nothing.
        usual = 1 / len(self.players) if self.knows_dealer else priors.NEXT_SEAT
        usual = priors.FIRST_BEGINS if is_told else usual
        named = _favouring(self.players, priors.EVEN if self.missed_the_start else usual, due)
        weight, weighed = self._weighed({player: 1.0}, named)
        steps = weighed.offsets.index(max(weighed.offsets))
        return weight, self.along(player, steps), replace(weighed.renamed(steps), is_in_use=True)

    def corrected(self, player: str, truly: str, seen: Sighting | None) -> tuple[int, "Seating"]:
        """The table says whose move that was. Returns the steps by which every name moves on."""
        if not seen or seen.bearing is None:
            return 0, self  # it says nothing of any chair
        fits, steps = (
            self.fits(seen),
            (self.players.index(truly) - self.players.index(player)) % len(self.players),
        )
        is_a_neighbour = (
            truly in self.seats and fits[truly] > priors.NEARLY_AS_LIKELY * fits[player]
        )
        if steps and is_a_neighbour and self.offsets[0] >= priors.LIKELY:
            return 0, self.after_move(truly, seen)
        strangers = self.strangers
        if steps and player in strangers and len(strangers) <= 2 < len(self.players):
            return 0, replace(self, contradicted_at=player)  # two have changed places
        is_settled = self.offsets[0] >= priors.CERTAIN and not strangers
        if steps and (is_settled or player == self.contradicted_at):
            # Only this move may have been wrong, so it takes an answer about another chair too.
            return 0, replace(
                self, offsets=_favouring(self.players, priors.EVEN), contradicted_at=player
            )
        seats = self.seats
        if steps or player in strangers:
            seats = {n: replace(one, arms=(), stranger=0, odd_arm=()) for n, one in seats.items()}
        told = _favouring(self.players, priors.TOLD_RIGHTLY)
        return steps, Seating(
            self.players, told, replace(self, seats=seats).renamed(steps).seats, is_in_use=True
        )

    def for_round(self, players: tuple[str, ...]) -> "Seating":
        """Whoever has left gives up their seat. People change places most between rounds."""
        seats = {
            name: replace(seat, stranger=max(seat.stranger, priors.CHANGES_CHAIRS_BETWEEN_ROUNDS))
            if seat.arms
            else seat
            for name in players
            if (seat := self.seats.get(name))
        }
        # Only the look of their arms can show that nobody has moved.
        is_checked = not self.is_in_use or all(seat.arms for seat in seats.values())
        right = self.offsets[0] * (1 if is_checked else 1 - priors.CHANGES_CHAIRS_BETWEEN_ROUNDS)
        if players == self.players:
            return replace(self, seats=seats, offsets=_favouring(players, right))
        is_kept = right > priors.LIKELY or not self.is_in_use
        if not (is_kept and seats and are_clockwise([seat.bearing for seat in seats.values()])):
            return Seating.unknown(players)
        return replace(self, players=players, offsets=_favouring(players, right), seats=seats)

    def turned(self, degrees: float) -> "Seating":
        """After a bump has turned the picture clockwise."""
        seats = {n: s.turned(degrees) for n, s in self.seats.items()}
        return replace(self, seats=seats)

    def forgotten(self) -> "Seating":
        """In a picture of which nothing is known. Only the turn then suggests who is who."""
        if not self.is_in_use:
            return Seating.unknown(self.players)
        return Seating(self.players, _favouring(self.players, priors.EVEN), is_in_use=True)

    def along(self, player: str, steps: int) -> str:
        return self.players[(self.players.index(player) + steps) % len(self.players)]

    def renamed(self, steps: int) -> "Seating":
        seats = {self.along(name, steps): seat for name, seat in self.seats.items()}
        return replace(self, seats=seats, offsets=self.offsets[steps:] + self.offsets[:steps])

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
            likeness = seat.likeness(seen.arm) * (1 - seat.stranger)
            likeness += self._like_another(name, seen) * seat.stranger
            return seat.place_fit(seen) * likeness, seat.path_fit(seen)
        if not seen.has_a_direction:
            return 1, 1
        gap = self._gap(name, arm_bearing(seen))
        return (1, gap) if seen.bearing is None else (gap, Seat.at(seen.bearing).path_fit(seen))

    def _like_another(self, player: str, seen: Sighting) -> float:
        others = [seat.likeness(seen.arm) for name, seat in self.seats.items() if name != player]
        return fmean(others or [1])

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


def _favouring(players: Sequence[str], probability: float, name: str = "") -> tuple[float, ...]:
    """One probability for each place in the list: so much for this name, or else the first."""
    rest = (1 - probability) / max(1, len(players) - 1)
    return tuple(probability if one == (name or players[0]) else rest for one in players)


def are_clockwise(bearings: Sequence[float]) -> bool:
    """Whether going from each to the next, clockwise, goes round just once."""
    steps = zip(bearings, [*bearings[1:], *bearings[:1]], strict=True)
    return sum((after - before) % 360 for before, after in steps) < 361
