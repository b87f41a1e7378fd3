"""A simulated round in which the players know of no foul but those that the referee calls.

A card that it lets pass stays on the pile, and nobody gives thanks or takes a card. A penalty that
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
from referee.simulator.ideal_sensors import ScriptReferee
from referee.simulator.scoring import score_penalties
from referee.simulator.script_generator import ScriptGenerator

# What is reported, in order, of some events and of the time up to a moment.
Sensing = Callable[[Sequence[Event], float], list[Observation]]
LISTENS_FOR = 1.2  # seconds after a foul. A later call is a missed one


class ReactingTable(ScriptGenerator):
    def __init__(self, ruleset: Ruleset, setup: Setup, seed: int, sensing: Sensing) -> None:
        super().__init__(ruleset, setup, random.Random(seed))
        self.session, self._interpreter = ScriptReferee(Script(ruleset, setup, ())).begin()
        self.fouls: list[Penalty] = []
        self.missed: list[Penalty] = []
        self.wrongful: list[Penalty] = []
        self._sensing, self._sensed = sensing, 0
        self._answered: set[int] = set()

    def apply(self, event: Event) -> list[Ruling]:
        if isinstance(event, events.End):
            self._listen(event.at)
        return super().apply(event)

    def _take_back(self, at: float) -> None:
        game, missed = self.table.game, len(self.missed)
        faults = len(self._new_fouls())
        self._listen(self.after(LISTENS_FOR))
        if (refusal := game.refused) and refusal.printed and len(self.missed) - missed == faults:
            self.table.hands[refusal.player].remove(refusal.printed)
            self.table.pile.append(refusal.printed)
            self.apply(events.Stands(game.now))
        else:
            super()._take_back(at)

    def _pay_up(self) -> None:
        if self._new_fouls():
            self._listen(self.after(LISTENS_FOR))
        super()._pay_up()

    def _new_fouls(self) -> list[Penalty]:
        known = {foul.id for foul in self.fouls}
        return [foul for foul in self.table.game.penalties if foul.id not in known]

    def _listen(self, until: float) -> None:
        game, fouls = self.table.game, self._new_fouls()
        for seen in self._sensing(self.events[self._sensed :], until):
            self._interpreter.advance(seen.at)
            self._interpreter.observe(seen)
        self._interpreter.advance(until)
        self._sensed = len(self.events)
        calls = [call for call in self.session.round.penalties if call.id not in self._answered]
        self._answered |= {call.id for call in calls}
        score = score_penalties(fouls, calls)
        # A call that comes too late is no use, and no injustice either.
        wrongful = score_penalties(self.missed, score.wrongful).wrongful
        self.fouls += fouls
        self.missed += score.missed
        self.wrongful += wrongful
        for foul in score.missed:
            game.forget(foul)
        for call in score.wrongful:
            self._interpreter.instruct(events.Withdraw(until, call.id))
        game.advance(until)
