"""What a player's call shows: that its foul happened, and what the next card is for.

Each hypothesis hears the call through its own engine, which notes whom it may be about.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from referee.domain import events
from referee.domain.events import NOBODY, Event
from referee.domain.observations import Heard, HeardCall
from referee.domain.rulings import Penalty
from referee.domain.words import Words
from referee.engine import accusations, table_cards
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
)
from referee.interpreter.sensor_history import SensorHistory
from referee.interpreter.track_record import call_for
from referee.rules.call_wordings import UNSAID

_CAN_BE_RULED_OUT = frozenset({"wrong-card", "out-of-turn", UNSAID})


def awaited_phrases(beam: Beam, at: float) -> list[Words]:
    """Those that are owed, after the time in which they are usually said. Nobody calls sooner."""
    duties = (duty for one in beam.hypotheses for duty in one.state.open_duties())
    late = (duty for duty in duties if duty.spoken and at - duty.set_at > priors.CALLED_AFTER)
    return list(dict.fromkeys(form for duty in late for form in duty.forms))


def weigh(at: float, hypothesis: Hypothesis) -> Iterator[Explanation]:
    """For a foul that this hypothesis holds. One that it has yet to find gets `support_for`."""
    state = hypothesis.state
    call = next((one for one in state.ledger.accusations[-1:] if one.at >= at), None)
    uncalled = (foul for foul in hypothesis.fouls if not foul.is_known)
    if not call:
        yield AS_SEEN
    elif named := [foul for foul in uncalled if call.names(foul.penalty)][-call.spoken.fouls :]:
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
    calls = (table_cards.awaiting_a_card(state, player) for player in state.seats)
    latest = next(filter(None, calls), None) if state.ledger.accusations else None
    if not latest:
        return False
    return latest.moved_at == state.moved_at and latest.at in hypothesis.believed_calls


def card_for_a_call(hypothesis: Hypothesis, player: str) -> Explanation | None:
    """The table gives this player a card for its own reason, or a foul that was not found."""
    state = hypothesis.state
    call = table_cards.awaiting_a_card(state, player)
    found = (foul.penalty for foul in hypothesis.fouls if foul.penalty.offence != BY_THE_TABLE)
    if not call or any(map(call.names, found)):
        return None
    penalty = Penalty(
        hypothesis.now, 0, player, BY_THE_TABLE, 1, BY_THE_TABLE, call.in_quotes, call.at
    )
    is_sure = call.at in hypothesis.believed_calls
    probability = priors.CARD_FOLLOWS_A_CALL if is_sure else priors.STRAY_WITH_CAUSE
    return Explanation(probability / len(call.suspects), (partial(_give, call, penalty),))


def _odds(call: Accusation) -> float:
    """A call with no known opening may be the phrase itself, misheard."""
    spoken = call.spoken
    is_vague = spoken.is_guessed or not spoken.offences or BY_THE_TABLE in spoken.offences
    return priors.CALLED_VAGUELY if is_vague else priors.CALLED_RIGHTLY


def _note_as_called(named: list[Foul], hypothesis: Hypothesis) -> None:
    fouls = hypothesis.fouls
    hypothesis.fouls = tuple(replace(one, is_known=True) if one in named else one for one in fouls)


def _note_as_believed(call: Accusation, hypothesis: Hypothesis) -> None:
    hypothesis.believed_calls = (*hypothesis.believed_calls[-2:], call.at)


def _give(call: Accusation, penalty: Penalty, hypothesis: Hypothesis) -> None:
    """The table has not waited for a named phrase's time to run out, and one card pays for it."""
    for duty in accusations.duties_named(hypothesis.state, call):
        duty.forgiven |= duty.player == penalty.player
    hypothesis.fouls += (Foul(penalty),)
    hypothesis.learn_of(penalty)


def has_paid_for(penalty: Penalty, hypothesis: Hypothesis) -> bool:
    """Whether it is the table's penalty, for a call whose card this hypothesis has counted."""
    calls = hypothesis.state.ledger.accusations
    return any(
        one.in_quotes == penalty.reason and one.at == penalty.since and one.rulings for one in calls
    )


def _carded_for(call_at: float, hypothesis: Hypothesis) -> Penalty | None:
    ledger = hypothesis.state.ledger
    rulings = (n for call in ledger.accusations if call.at == call_at for n in call.rulings)
    return next((ledger.standing[n] for n in rulings if n in ledger.standing), None)


class PlayersCalls:
    """What the beam makes of one round's calls, for the record."""

    def __init__(self, history: SensorHistory) -> None:
        self._history = history
        self._booked: list[Accusation] = []  # the calls that are the table's own penalties
        self._groundless: dict[tuple[float, str], bool] = {}  # by time and words

    def table_penalties(self, beam: Beam, record: RoundView) -> Iterator[Event]:
        """For each call that has surely brought a card, and no penalty of the referee's."""
        if record.over:
            return
        for call in beam.best.state.ledger.accusations[-2:]:
            own = [one for one in record.accusations if one.text == call.text][-1:]
            is_unanswered = own and not (own[0].rulings or own[0].verdict)
            is_booked = any(one.at == call.at for one in self._booked)
            is_recent = beam.now - call.at < STAYS_OPEN + priors.CARD_SETTLES_IN
            if is_booked or not (is_unanswered and is_recent):
                continue
            if player := self._who_got_the_card(call, beam):
                self._booked.append(call)
                yield events.Charge(
                    beam.now, player, BY_THE_TABLE, 1, call.at, call.in_quotes, BY_THE_TABLE
                )

    def is_paid_for(self, charge: Event) -> bool:
        """A foul whose card the table has given is not penalised again, once it is proven."""
        if not isinstance(charge, events.Charge):
            return False
        foul = Penalty(
            charge.at, 0, charge.player, charge.offence, 1, charge.rule, "", charge.since
        )
        recent = (
            call
            for call in self._booked
            if call.moved_at - priors.PHRASE_FOLLOWS_A_CARD <= foul.since
        )
        return any(call.spoken.offences and call.names(foul) for call in recent)

    def _who_got_the_card(self, call: Accusation, beam: Beam) -> str | None:
        """NOBODY, if it is unclear or may have been a turn's draw. Play is left to show that."""
        if not (given := _carded_for(call.at, beam.best)):
            return None

        def is_given_to(player: str, one: Hypothesis) -> float:
            card = _carded_for(call.at, one)
            is_named = one.seating.sureness(player) if player != NOBODY else 1
            return is_named * bool(card and player in (card.player, NOBODY))

        on_them, on_anybody = (
            beam.probability(partial(is_given_to, player)) for player in (given.player, NOBODY)
        )
        state = beam.best.state
        has_waited = state.moved_at > given.at or beam.now - given.at > priors.CARD_SETTLES_IN
        if not has_waited:  # a hand that only passed the stock may come before the real card
            is_plain = given.offence == BY_THE_TABLE and given.player != state.next_to_move
            return given.player if is_plain and on_them >= priors.CERTAIN else None
        if on_them >= max(priors.LIKELY, priors.CERTAIN * on_anybody):
            return given.player
        return NOBODY if on_anybody >= priors.LIKELY else None

    def check(self, beam: Beam) -> None:
        """Weighs the latest call for as long as play has not moved on from it."""
        state = beam.best.state
        if not state.ledger.accusations:
            return
        call = state.ledger.accusations[-1]
        if call.moved_at == state.moved_at and beam.now - call.at < STAYS_OPEN / 2:
            weight = beam.probability(partial(self._rules_out, call.at))
            is_earned = all(map(self._is_earned, call.spoken.offences))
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
        if was_odd or any(
            accusations.may_be_meant(state, call, f.penalty) for f in hypothesis.fouls
        ):
            return 0
        if UNSAID in call.spoken.offences and not self._all_was_said(call, hypothesis):
            return 0
        return hypothesis.seating.sureness(call.play.player) if call.spoken.accused != NOBODY else 1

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
            if call.spoken.accused in (duty.player, NOBODY)
        )
