"""The beam with which an evening starts, and that which starts again from the record."""

from collections.abc import Mapping
from functools import partial

from referee.domain.events import RULINGS
from referee.engine.round import Round
from referee.interpreter import priors
from referee.interpreter.beam import Beam, merged
from referee.interpreter.hypothesis import Hypothesis
from referee.interpreter.seating import Seating


def first_beam(record: Round, saved_seats: Mapping[str, float]) -> Beam:
    """Saved seats are only likely: the picture may have turned, or the chairs moved."""
    setup = record.setup
    several = 1.0 if setup.decks(record.ruleset.customs) > 1 else priors.SEVERAL_DECKS
    several *= setup.stated_decks != 1
    seatings = [(1 - priors.PROFILE_FITS, Seating.unknown(setup.players))]
    if saved_seats:
        seatings.append((priors.PROFILE_FITS, Seating.saved(setup.players, saved_seats)))
    if record.started:  # it is carried on after a restart
        seatings = [(weight, seating.joined_late()) for weight, seating in seatings]
    state = record.copy_of_state()
    hypotheses = [Hypothesis(state, seating, several, weight) for weight, seating in seatings]
    return Beam(merged(hypotheses), record.now)


def from_the_record(
    record: Round, before: Beam, seating: Seating | None, is_a_new_round: bool
) -> Beam:
    """The game as the table is shown it, with what was learned of the seats and the decks.

    `seating` replaces every other, if the table has settled it.
    """
    state = record.copy_of_state()
    state.ledger.findings, state.ledger.suspended = [], {RULINGS}
    state.holds_choices = True
    drift = {} if is_a_new_round else _drift_in(before)
    if seating:  # the names may have moved, and any count may be the one that has drifted
        drift = dict.fromkeys(state.seats, max(drift.values(), default=0))
    hypotheses = []
    for one in before.hypotheses:
        seats = one.seating.for_round(record.setup.players) if is_a_new_round else one.seating
        hypotheses.append(
            Hypothesis(
                state,
                seating or seats,
                one.several_decks,
                one.weight,
                drift=drift,
                misses_draws=one.misses_draws,
                calls_weighed=state.plays,
            )
        )
    return Beam(merged(hypotheses), record.now)


def _drift_in(beam: Beam) -> dict[str, float]:
    """The odds that each count is out, with those of the rival counts that are to be forgotten."""

    def is_out(name: str, one: Hypothesis) -> float:
        is_a_rival = one.known_count(name) != beam.best.known_count(name)
        return 1 if is_a_rival or name in one.guessed else one.drift.get(name, 0)

    return {name: beam.probability(partial(is_out, name)) for name in beam.best.state.seats}
