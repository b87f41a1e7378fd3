"""One round of Mao: events in, rulings out. `RoundView` has the questions that it answers.

Each event is a step, and the state is what the steps add up to. An event that changes the past
edits earlier steps, which are then played again from the nearest snapshot before them:

- After "Ann plays 9C", the step "correct card 9H" edits her card, and her penalty is withdrawn.
- Retracting that step drops its edit. The 9C and its penalty are back, under the same id.

No replay adds a penalty that the table has not had.
"""

from collections.abc import Sequence, Set
from copy import copy
from dataclasses import replace

from referee.domain import events
from referee.domain.events import NOBODY, Event
from referee.domain.rulings import Paused, Resumed, Ruling, Withdrawn, Won
from referee.engine import corrections, deadlines, dispatch, turns
from referee.engine.corrections import TURNS, Edits, Step
from referee.engine.ledger import Given, Ledger
from referee.engine.setup import Setup, player_named
from referee.engine.state import State
from referee.engine.view import RoundView
from referee.rules.ruleset import Ruleset

SNAPSHOT_EVERY = 16  # steps


class Round(RoundView):
    """Give it events in time order, and it answers each with the rulings that follow."""

    def __init__(self, ruleset: Ruleset, setup: Setup) -> None:
        super().__init__(State(ruleset, setup, Ledger()))
        self.ruleset, self.setup = ruleset, setup
        self._steps: list[Step] = []

    @property
    def steps(self) -> Sequence[Step]:
        return self._steps

    @property
    def history(self) -> list[Event]:
        """The round's events, with every correction made."""
        return [past for step in self._steps for past in step.applied]

    @property
    def start_is_decided(self) -> bool:
        """Somebody has been named to start, or has moved, or anyone may start."""
        deciding = events.AnyoneStarts | events.SetTurn | TURNS
        history = (past for step in self._steps for past in step.applied)
        return bool(self.setup.first) or any(isinstance(past, deciding) for past in history)

    @property
    def latest_move(self) -> Event | None:
        """What an `Undo` would take back."""
        return found[1] if (found := corrections.latest_move(self._steps)) else None

    def advance(self, moment: float) -> list[Ruling]:
        """Moves time on, and rules on every deadline before this moment."""
        deadlines.advance(self._state, moment)
        return self._take_new_rulings()

    def apply(self, event: Event) -> list[Ruling]:
        player = getattr(event, "player", NOBODY)
        if player != NOBODY and player not in self.setup.players:
            event = replace(event, **{"player": player_named(player, self.setup.players)})  # type: ignore[arg-type]
        rulings, steps = self.advance(event.at), self._steps
        steps.append(Step(event, before=self._snapshot_for(len(steps))))
        match event:
            case events.Retract(_, decision):
                return rulings + self._retract(decision)
            case events.Undo():
                return rulings + self._undo(event)
            case events.CorrectSeats():
                edits = corrections.of_the_seats(steps, self.setup.players, event)
                return rulings + self._replay(edits)
        if edits := corrections.of_a_move(steps, event):
            return rulings + self._replay(edits)
        settled = self._play(event)
        steps[-1] = Step(event, settled, applied=settled, before=steps[-1].before)
        return rulings + self._take_new_rulings()

    def fork(self, ruleset: Ruleset | None = None) -> "Round":
        """A copy on which to try a move out, under other rules if they are given."""
        twin, state = copy(self), self.copy_of_state()
        state.ruleset = ruleset or state.ruleset
        vars(twin).update(_state=state, _steps=list(self._steps))
        return twin

    def copy_of_state(self) -> State:
        """For the interpreter, whose hypotheses each play on with a state of their own."""
        return self._state.fork()

    def _snapshot_for(self, place: int) -> State | None:
        return None if place % SNAPSHOT_EVERY else self._state.fork()

    def _take_new_rulings(self) -> list[Ruling]:
        ledger = self._state.ledger
        new_rulings, ledger.new_rulings = ledger.new_rulings, []
        return new_rulings

    def _play(self, event: Event) -> list[Event]:
        state = self._state
        if isinstance(event, events.AnyoneStarts):
            state.anyone_may_start = not state.moves
        elif state.anyone_may_start and (starter := _starter(state, event)):
            state.anyone_may_start = False
            deadlines.advance(state, event.at)
            turns.give_turn(state, starter)
        settled = dispatch.apply(state, event)
        if state.anyone_may_start:
            state.clock = None
        return settled

    def _undo(self, undo: events.Undo) -> list[Ruling]:
        steps = self._steps
        if not (found := corrections.latest_move(steps, undo.move_at)):
            return []
        if found == corrections.latest_move(steps):
            steps[-1] = replace(steps[-1], settled=[undo])  # the table starts afresh from here
        allowed = self._state.ledger.given - corrections.pardoned(steps, *found, self._state)
        return self._replay(corrections.of_an_undo(steps, *found, undo), allowed)

    def _retract(self, decision: Event) -> list[Ruling]:
        steps = self._steps
        live = (n for n in reversed(range(len(steps))) if not steps[n].is_retracted)
        if (place := next((n for n in live if steps[n].event == decision), None)) is None:
            return []
        steps[place] = replace(steps[place], is_retracted=True)
        edited = [n for n, step in enumerate(steps) if step.edits and place in dict(step.edits)]
        for n in edited:
            others = tuple(edit for edit in steps[n].edits if edit[0] != place)
            steps[n] = replace(steps[n], edits=others)
        allowed = self._state.ledger.given | steps[place].removed
        return self._replay({}, allowed, since=min([place, *edited]))

    def _replay(
        self, edits: Edits, allowed: Set[Given] | None = None, since: int | None = None
    ) -> list[Ruling]:
        """Makes the latest step's edits, and returns the rulings that tell what they changed."""
        before, steps = self._state, self._steps
        allowed = before.ledger.given if allowed is None else allowed
        start = min([*edits, len(steps) - 1] if since is None else [since])
        self._edit(edits)
        self._play_from(start, before, allowed)
        if invalid := corrections.of_invalid_rulings(steps, start, before, self._state):
            self._edit(invalid)
            self._play_from(start, before, allowed)
        if edits and (accepted := corrections.of_accepted_cards(steps, start)):
            self._edit(accepted)
            self._play_from(start, before, allowed)
        steps[-1] = replace(steps[-1], removed=before.ledger.given - self._state.ledger.given)
        return self._changes_since(before)

    def _edit(self, edits: Edits) -> None:
        steps = self._steps
        for place, edit in edits.items():
            made = (*steps[place].edits, (len(steps) - 1, edit))
            steps[place] = replace(steps[place], edits=made)

    def _play_from(self, start: int, before: State, allowed: Set[Given]) -> None:
        steps, start = self._steps, start - start % SNAPSHOT_EVERY
        snapshot = steps[start].before
        assert snapshot
        self._state = snapshot.fork()
        self._state.ledger.begin_a_replay(before.ledger, allowed)
        for place in range(start, len(steps)):
            snapshot = self._snapshot_for(place)
            applied = [past for event in steps[place].corrected for past in self._play(event)]
            steps[place] = replace(steps[place], applied=applied, before=snapshot)
        self.advance(before.time.now)
        self._state.ledger.allowed = None

    def _changes_since(self, before: State) -> list[Ruling]:
        """A penalty whose player or cost has changed is withdrawn, and given afresh."""
        was = {penalty.terms: penalty for penalty in before.ledger.standing.values()}
        standing, now = {penalty.terms: penalty for penalty in self.penalties}, self.now
        changes: list[Ruling] = [Withdrawn(now, was[n]) for n in was if n not in standing]
        changes += [Won(now, player) for player in self.winners if player not in before.winners]
        changes += [replace(p, at=now, refused=False) for n, p in standing.items() if n not in was]
        if self.paused != before.time.paused:
            changes.append(Paused(now) if self.paused else Resumed(now))
        return changes


def _starter(state: State, event: Event) -> str | None:
    """The player to whom this event gives the first turn. Taking a penalty card does not."""
    if not isinstance(event, events.SetTurn | TURNS) or event.player not in state.seats:
        return None
    if isinstance(event, events.SetTurn):
        return event.player
    collects = isinstance(event, events.Draw) and event.count <= state.hands[event.player].owed
    return event.player if state.started and not (state.time.paused or collects) else None
