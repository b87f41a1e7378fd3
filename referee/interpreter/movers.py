"""Who made a move, by each hypothesis's own seats."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import fmean

from referee.domain import events
from referee.domain.events import Event
from referee.domain.observations import Reached, Seats, Sighting
from referee.interpreter import priors
from referee.interpreter.hypothesis import AS_SEEN, Explanation, Hypothesis
from referee.interpreter.seating import Seating
from referee.interpreter.seats import is_the_same_arm
from referee.interpreter.sensor_history import SensorHistory
from referee.interpreter.track_record import Skill


@dataclass(frozen=True)
class Mover:
    player: str
    weight: float  # from the sighting alone
    seating: Seating  # once it has learned from the move
    turns: list[tuple[float, tuple[Event, ...]]]  # how the turn may stand, if the move was a turn
    assumption: str


def seats_fit(
    history: SensorHistory, seen: Sighting, hypothesis: Hypothesis
) -> Iterator[Explanation]:
    """A sighting that comes from where nobody sits tells against those seats.

    An arm that is seen again just after a doubtful move says nothing new. It would only favour
    the hypotheses that took that for a move, and learned from it.
    """
    if hypothesis.seating.is_crowded:  # one arm has been taken for two players'
        yield Explanation(priors.CROWDED, seating=hypothesis.seating.forgotten())
    recent = history.between(Sighting, seen.at - priors.SAME_GESTURE, seen.at)
    if any(one.no_move > 1 - priors.LIKELY and is_the_same_arm(one, seen) for one in recent):
        yield AS_SEEN
    else:
        fit = fmean(_fits(history, seen, hypothesis).values())
        yield Explanation(fit * (priors.CROWDED if hypothesis.seating.is_crowded else 1))


def weights(history: SensorHistory, seen: Sighting, hypothesis: Hypothesis) -> Seats:
    """How likely each player is to have made the move, whoever's turn it is."""
    fits = _fits(history, seen, hypothesis)
    return {name: fit / sum(fits.values()) for name, fit in fits.items()}


def _fits(history: SensorHistory, seen: Sighting, hypothesis: Hypothesis) -> dict[str, float]:
    moved_at = history.pace(before=seen.at)[0]
    was_handed = any(one.is_handed_over for one in history.between(Reached, moved_at, moved_at))
    if seen.at - moved_at < priors.ARM_LINGERS + priors.PICKING_UP_TAKES * was_handed:
        seen = replace(seen, another_arm=seen.another_arm + priors.ANOTHER_ARM_IF_BRISK)
    fits = seen.seats or _fits_by_sight(seen, hypothesis)
    errors = priors.WRONG_SEAT + history.record.errors(Skill.SEATS)
    least = errors / len(hypothesis.state.seats) if seen.seats else errors
    return {name: fits.get(name, 0) + least for name in hypothesis.state.seats}


def _fits_by_sight(seen: Sighting, hypothesis: Hypothesis) -> dict[str, float]:
    """If an arm was taken for the wrong player's a moment ago, it would be again."""
    fits = hypothesis.seating.fits(seen)
    before, move = hypothesis.moves[-1] if hypothesis.moves else (None, None)
    if isinstance(before, Sighting) and isinstance(move, events.Play | events.Draw):
        fits |= {move.player: max(fits.values())} if is_the_same_arm(before, seen) else {}
    return fits


def has_no_names(seen: Sighting, hypothesis: Hypothesis) -> bool:
    """Whether the sighting comes before the first turn, which gives the chairs their names."""
    return not (seen.seats or hypothesis.seating.is_in_use)


def movers(history: SensorHistory, seen: Sighting, hypothesis: Hypothesis) -> Iterator[Mover]:
    state, seats = hypothesis.state, weights(history, seen, hypothesis)
    for chair, weight in seats.items():
        seating, player = hypothesis.seating.after_move(chair, seen), chair
        is_odd = weight < max(seats.values()) and (seen.seats or chair in hypothesis.seating.seats)
        words = f"that was {chair}" if is_odd else ""
        if has_no_names(seen, hypothesis):
            is_told = bool(state.setup.first) and not state.moves
            fit, player, seating = seating.after_start(chair, seen, state.next_to_move, is_told)
            # With the names in doubt, a first move from another chair is no foul.
            turns = [
                (fit * share, steps) for share, steps in _directions(hypothesis, player, seen.at)
            ]
        elif hypothesis.knows_turn or state.time.paused:
            turns = [(1, ())]
        else:
            usual = priors.NEXT_SEAT_AGAIN if hypothesis.follows_a_draw else priors.NEXT_SEAT
            is_due = player in (state.turn, state.next_to_move)
            fit = usual if is_due else (1 - usual) / (len(state.seats) - 1)
            turns = [
                (fit * share, steps) for share, steps in _directions(hypothesis, player, seen.at)
            ]
        if player in state.seats:
            yield Mover(player, weight, seating, turns, words)


def _directions(
    hypothesis: Hypothesis, player: str, at: float
) -> list[tuple[float, tuple[Event, ...]]]:
    """Gives the turn to this player, in each direction in which play may be going."""
    state = hypothesis.state
    is_told = not state.moves and state.setup.clockwise is not None
    is_seen = hypothesis.knows_turn or hypothesis.follows_a_draw
    is_known = is_seen or is_told or len(state.seats) == 2
    ways = [state.clockwise] if is_known else [state.clockwise, not state.clockwise]
    return [
        (1 / len(ways), (events.SetDirection(at, clockwise), events.SetTurn(at, player)))
        for clockwise in ways
    ]
