"""A simulated round in which the players know of no foul but those that the referee calls.

An illegal card that is not called stays on the pile, and nobody takes a penalty. A penalty that
was not deserved is overruled.
"""

import random
from collections.abc import Callable, Sequence

from referee.domain import events
from referee.domain.events import Event
from referee.domain.observations import Observation
from referee.domain.rulings import Penalty, Ruling
from referee.engine.setup import Setup
from referee.rules.ruleset import Ruleset
from referee.script import Script
from simulator.ideal_sensors import ScriptReferee
from simulator.scoring import score_penalties
from simulator.script_generator import ScriptGenerator

# Takes new events and a time, and returns the observations up to that time, in order.
Sensing = Callable[[Sequence[Event], float], list[Observation]]
CALL_WINDOW = 1.2  # seconds after a foul. A later call is a missed one


class ReactingTable(ScriptGenerator):
    def __init__(self, ruleset: Ruleset, setup: Setup, seed: int, sensing: Sensing) -> None:
        super().__init__(ruleset, setup, random.Random(seed))
        self.session, self._interpreter = ScriptReferee(Script(ruleset, setup, ())).begin()
        self.fouls: list[Penalty] = []
        self.missed: list[Penalty] = []
        self.wrongful: list[Penalty] = []
        self._sensing, self._events_sensed = sensing, 0
        self._answered: set[int] = set()

    def apply(self, event: Event) -> list[Ruling]:
        if isinstance(event, events.End):
            self._await_calls(event.at)
            self._interpreter.finish()
        return super().apply(event)

    def _take_back(self, at: float) -> None:
        game, missed = self.table.game, len(self.missed)
        foul_count = len(self._new_fouls())
        self._await_calls(self.after(CALL_WINDOW))
        all_were_missed = len(self.missed) - missed == foul_count
        if (refusal := game.refused) and refusal.printed and all_were_missed:
            self.table.hands[refusal.player].remove(refusal.printed)
            self.table.pile.append(refusal.printed)
            self.apply(events.Stands(game.now))
        else:
            super()._take_back(at)

    def _settle_penalties(self) -> None:
        if self._new_fouls():
            self._await_calls(self.after(CALL_WINDOW))
        super()._settle_penalties()

    def _new_fouls(self) -> list[Penalty]:
        known = {foul.id for foul in self.fouls}
        return [foul for foul in self.table.game.penalties if foul.id not in known]

    def _await_calls(self, until: float) -> None:
        """Runs the referee up to `until`, forgets the fouls it missed and overrules wrong calls."""
        game, fouls = self.table.game, self._new_fouls()
        for seen in self._sensing(self.events[self._events_sensed :], until):
            self._interpreter.advance(seen.at)
            self._interpreter.observe(seen)
        self._interpreter.advance(until)
        self._events_sensed = len(self.events)
        calls = [call for call in self.session.round.penalties if call.id not in self._answered]
        self._answered |= {call.id for call in calls}
        score = score_penalties(fouls, calls)
        # A late call of a real foul does not count as wrongful.
        wrongful = score_penalties(self.missed, score.wrongful).wrongful
        self.fouls += fouls
        self.missed += score.missed
        self.wrongful += wrongful
        for foul in score.missed:
            game._state.grace_until = 0  # noqa: SLF001  nobody waits for a foul that is not called
            game.apply(events.Withdraw(game.now, foul.id))
        for call in score.wrongful:
            self._interpreter.instruct(events.Withdraw(until, call.id))
        game.advance(until)
