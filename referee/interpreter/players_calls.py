"""What a player's call shows: that its foul happened, and what the next card is for.

Each hypothesis hears the call through its own engine, which notes whom it may be about.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from referee.domain.events import NOBODY, Event
from referee.domain.observations import Heard, HeardCall
from referee.domain.rulings import Penalty
from referee.engine import accusations
from referee.engine.accusation import STAYS_OPEN, Accusation
from referee.engine.duties import Status
from referee.engine.view import RoundView
from referee.interpreter import priors
from referee.interpreter.beam import Beam
from referee.interpreter.hypothesis import (
    AS_SEEN,
    BY_THE_TABLE,
    Explanation,
    Foul,
    Hypothesis,
    charge_for,
)
from referee.interpreter.sensor_history import SensorHistory
from referee.interpreter.track_record import call_for
from referee.rules.call_wordings import UNSAID

_CAN_BE_RULED_OUT = frozenset({"wrong-card", "out-of-turn", UNSAID})


def weigh(at: float, hypothesis: Hypothesis) -> Iterator[Explanation]:
    """For a foul that this hypothesis holds. One that it has yet to find gets `support_for`."""
    state = hypothesis.state
    call = next((one for one in state.ledger.accusations[-1:] if one.at >= at), None)
    uncalled = (foul for foul in hypothesis.fouls if not foul.is_known)
    if not call:
        yield AS_SEEN
    elif named := [foul for foul in uncalled if call.names(foul.penalty)][-call.call.fouls :]:
        yield Explanation(_odds(call), (partial(_note_as_called, named),))
    else:
        yield Explanation(1, (partial(_note_as_believed, call),))


def support_for(foul: Penalty, hypothesis: Hypothesis) -> float:
    """The odds of a call that came before its foul was found, as one of a phrase often does."""
    calls = (one for one in hypothesis.state.ledger.calls_of(foul) if one.at < foul.at)
    return max((_odds(one) for one in calls if one.at in hypothesis.believed_calls), default=1)


def awaits_a_card(hypothesis: Hypothesis) -> bool:
    """A player has surely made a call, and nothing has come of it yet."""
    state = hypothesis.state
    calls = (accusations.awaiting_a_card(state, player) for player in state.seats)
    latest = next(filter(None, calls), None) if state.ledger.accusations else None
    is_fresh = latest is not None and latest.moved_at == state.moved_at
    return latest is not None and is_fresh and latest.at in hypothesis.believed_calls


def card_for_a_call(hypothesis: Hypothesis, player: str) -> Explanation | None:
    """The table gives this player a card for its own reason, or a foul that was not found."""
    state = hypothesis.state
    call = accusations.awaiting_a_card(state, player)
    if not call or accusations.duties_named(state, call):
        return None
    if any(
        call.names(foul.penalty) and foul.penalty.offence != BY_THE_TABLE
        for foul in hypothesis.fouls
    ):
        return None
    penalty = Penalty(
        hypothesis.now, 0, player, BY_THE_TABLE, 1, BY_THE_TABLE, call.in_quotes, call.at
    )
    is_sure = call.at in hypothesis.believed_calls
    probability = priors.CARD_FOLLOWS_A_CALL if is_sure else priors.STRAY_WITH_CAUSE
    return Explanation(probability / len(set(call.suspects)), (partial(_give, penalty),))


def _odds(call: Accusation) -> float:
    is_vague = not call.call.offences or BY_THE_TABLE in call.call.offences
    return priors.CALLED_VAGUELY if is_vague else priors.CALLED_RIGHTLY


def _note_as_called(named: list[Foul], hypothesis: Hypothesis) -> None:
    fouls = hypothesis.fouls
    hypothesis.fouls = tuple(replace(one, is_known=True) if one in named else one for one in fouls)


def _note_as_believed(call: Accusation, hypothesis: Hypothesis) -> None:
    hypothesis.believed_calls = (*hypothesis.believed_calls[-2:], call.at)


def _give(penalty: Penalty, hypothesis: Hypothesis) -> None:
    hypothesis.fouls += (Foul(penalty),)
    hypothesis.learn_of(penalty)


class PlayersCalls:
    """What the beam makes of one round's calls, for the record."""

    def __init__(self, history: SensorHistory) -> None:
        self._history = history
        self._reported: set[float] = set()  # the calls whose cards are in the record, by time
        self._groundless: dict[tuple[float, str], bool] = {}  # by time and words

    def table_penalties(self, beam: Beam, record: RoundView) -> Iterator[Event]:
        """Each is on whoever got the card. If that stays unclear, it is on nobody."""
        given = (foul.penalty for foul in beam.best.fouls if foul.is_charged)
        for penalty in (one for one in given if one.offence == BY_THE_TABLE and one.reason):
            is_the_last_chance = beam.now - penalty.at > STAYS_OPEN / 2
            for one in (penalty, *[replace(penalty, player=NOBODY)] * is_the_last_chance):
                weight = beam.probability(partial(Hypothesis.holds_by_name, penalty=one))
                if weight >= priors.LIKELY and not (record.over or one.since in self._reported):
                    self._reported.add(one.since)
                    yield charge_for(replace(one, at=beam.now))

    def check(self, beam: Beam) -> None:
        """Weighs the latest call for as long as play has not moved on from it."""
        state = beam.best.state
        for call in (
            one for one in state.ledger.accusations[-1:] if one.moved_at == state.moved_at
        ):
            if beam.now - call.at < STAYS_OPEN / 2:
                weight = beam.probability(partial(self._rules_out, call.at))
                is_earned = all(map(self._is_earned, call.call.offences))
                self._groundless[call.at, call.text] = is_earned and weight >= priors.CERTAIN

    def is_groundless(self, call: Accusation) -> bool:
        """The record may date a call later than the beam does, since it hears of it at its end."""
        same = [
            is_groundless
            for (at, text), is_groundless in self._groundless.items()
            if text == call.text and 0 <= call.at - at + 1 < STAYS_OPEN
        ]
        return bool(same) and same[-1] and call.can_be_checked

    def _is_earned(self, offence: str) -> bool:
        kind, history = call_for(offence), self._history
        is_followed = history.following.is_enough_for(kind) and not history.record.lacking(kind)
        return offence in _CAN_BE_RULED_OUT and is_followed

    def _rules_out(self, at: float, hypothesis: Hypothesis) -> float:
        """Whether the hypothesis has the play in full view, and no such foul in it."""
        state = hypothesis.state
        call = next((one for one in state.ledger.accusations if one.at == at), None)
        if not (call and call.can_be_checked and call.play and hypothesis.knows_turn):
            return 0
        was_odd = call.moved_at <= hypothesis.odd_move_at <= call.at
        if was_odd or any(call.names(foul.penalty) for foul in hypothesis.fouls):
            return 0
        if UNSAID in call.call.offences and not self._all_was_said(call, hypothesis):
            return 0
        return hypothesis.seating.sureness(call.play.player) if call.call.accused != NOBODY else 1

    def _all_was_said(self, call: Accusation, hypothesis: Hypothesis) -> bool:
        """Plainly, and before the call: a hurried phrase after it does not make it a bad one."""
        state = hypothesis.state
        heard = self._history.between(Heard, call.at - STAYS_OPEN, call.at)
        plain = {h.at for h in heard if self._history.is_plain(h) and not isinstance(h, HeardCall)}
        said = {one.sequence for one in state.heard if one.at in plain}
        recent = (duty for duty in state.duties if call.at - duty.set_at < STAYS_OPEN)
        return all(
            duty.status is Status.MET and duty.met_by[0] in said
            for duty in recent
            if call.call.accused in (duty.player, NOBODY)
        )
