"""The questions that code outside the engine may ask about a round. None of them changes it."""

from collections import Counter
from copy import copy

from referee.domain.cards import Card
from referee.domain.events import Verdict
from referee.domain.rulings import Penalty
from referee.engine import accusations, deadlines
from referee.engine.accusation import Accusation
from referee.engine.duties import Duty
from referee.engine.player_view import PlayerView
from referee.engine.state import Handover, Refusal, State
from referee.rules.ruleset import Ruleset


def is_notable(suspicion: Penalty) -> bool:
    """Format 1 journals hold every clock that ran out, however good the reason to wait."""
    return suspicion.offence != "too-slow" or bool(suspicion.rival)


class RoundView:
    def __init__(self, state: State) -> None:
        self._state = state

    # The table

    @property
    def started(self) -> bool:
        """The first card has been turned up."""
        return self._state.started

    @property
    def over(self) -> bool:
        return self._state.over

    @property
    def paused(self) -> bool:
        return self._state.time.paused

    @property
    def rules_in_force(self) -> Ruleset:
        """The ruleset, less the rules that the table has told the referee to stop calling."""
        return self._state.ruleset

    @property
    def top_card(self) -> Card | None:
        """The top card as printed, whatever it counts as."""
        return self._state.face_up

    @property
    def showing(self) -> Card | None:
        """Where the players call, a refused card stays in view. To hide it would be a call."""
        refused = self._state.refused
        return refused.printed if refused and self.players_call else self.top_card

    @property
    def refused(self) -> Refusal | None:
        """A play that lies on the pile and must be taken back."""
        return self._state.refused

    @property
    def plays(self) -> int:
        """The number of cards accepted so far."""
        return self._state.plays

    @property
    def handovers(self) -> tuple[Handover, ...]:
        """Every time that a rule has moved cards from hand to hand, the earliest first."""
        return self._state.handovers

    # The players

    @property
    def dealer(self) -> str:
        return self._state.dealer

    @property
    def turn(self) -> str:
        return self._state.turn

    @property
    def anyone_may_start(self) -> bool:
        """The first turn has been left to whoever moves, and nobody has yet."""
        return self._state.anyone_may_start

    @property
    def clockwise(self) -> bool:
        return self._state.clockwise

    @property
    def still_in(self) -> list[str]:
        return list(self._state.seats)

    @property
    def winners(self) -> list[str]:
        return list(self._state.winners)

    def player(self, name: str) -> PlayerView:
        return PlayerView(self._state, name)

    def open_duties(self) -> list[Duty]:
        return [copy(duty) for duty in self._state.open_duties()]

    # Time

    @property
    def now(self) -> float:
        return self._state.time.now

    @property
    def moved_at(self) -> float:
        return self._state.moved_at

    @property
    def next_deadline(self) -> float | None:
        return deadlines.next_deadline(self._state)

    @property
    def clock_runs_out(self) -> float | None:
        """When the player on turn becomes too slow."""
        return deadlines.clock_runs_out(self._state)

    @property
    def has_judged_all_speech(self) -> bool:
        return all(utterance.judged for utterance in self._state.heard)

    def closes_at(self, duty: Duty) -> float:
        return self._state.time.when(duty.closes)

    # Rulings

    @property
    def penalties(self) -> list[Penalty]:
        """The penalties that have not been withdrawn."""
        return list(self._state.ledger.standing.values())

    @property
    def suspicions(self) -> list[Penalty]:
        """Every suspicion, the oldest first, whether or not it was confirmed later."""
        return list(self._state.ledger.suspicions.values())

    @property
    def open_suspicions(self) -> list[Penalty]:
        """The unconfirmed suspicions that are worth showing to the table."""
        notable = filter(is_notable, self.suspicions)
        return [p for p in notable if p.id not in self._state.ledger.charged]

    @property
    def confirmable(self) -> list[Penalty]:
        """The open suspicions, less those of a foul for which a penalty already stands."""
        called = {penalty.foul_key for penalty in self.penalties}
        return [one for one in self.open_suspicions if one.foul_key not in called]

    @property
    def charged(self) -> frozenset[int]:
        """The ids of all penalties that were given, whether or not they still stand."""
        return frozenset(self._state.ledger.charged)

    @property
    def players_call(self) -> bool:
        return self._state.ledger.players_call

    @property
    def holds_fouls(self) -> bool:
        """The referee calls none: the players do, or it is unsure how the round stands."""
        return self.players_call or "all" in self._state.ledger.suspended

    @property
    def uncalled(self) -> list[Penalty]:
        """The sure fouls that no player has called, where it is for them to."""
        ledger = self._state.ledger
        fouls = (ledger.suspicions[n] for n in ledger.uncalled if n not in ledger.charged)
        return [foul for foul in fouls if not ledger.card_went_back(foul)]

    @property
    def accusations(self) -> tuple[Accusation, ...]:
        """The calls that players have made aloud."""
        return self._state.ledger.accusations

    def verdict_on(self, accusation: Accusation) -> Verdict:
        return accusations.verdict_on(self._state, accusation)

    @property
    def awaits_a_call(self) -> bool:
        """Somebody has gone out with a foul, and the players may yet call it."""
        return self._state.awaits_a_call_until is not None

    @property
    def suspended(self) -> frozenset[str]:
        """The kinds of ruling that `Suspend` events have switched off."""
        return frozenset(self._state.ledger.suspended)

    # What a learner's progress is measured by

    def recent_duties(self) -> list[Duty]:
        """Open or closed. A duty is forgotten some time after its window."""
        return [copy(duty) for duty in self._state.duties]

    @property
    def times_fired(self) -> Counter[str]:
        """For each rule, the plays on which it has applied."""
        return self._state.fired.copy()
