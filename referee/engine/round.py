"""One round of Mao: events in, rulings out. `RoundView` has the questions that it answers.

The past is changed in two ways, and each plays the round again without adding a penalty.

- A correction edits the history. After "Ann plays 9C" and "correct card 9H", the history holds
  only "Ann plays 9H", and her penalty for a wrong card is withdrawn.
- A retraction drops one of the steps, which are the events as they came, corrections among them.
  Retracting "correct card 9H" brings back both the 9C and its penalty, under the same id.
"""

from copy import copy
from dataclasses import dataclass, replace

from referee.domain import events
from referee.domain.events import NOBODY, Event
from referee.domain.rulings import Paused, Penalty, Resumed, Ruling, Withdrawn, Won
from referee.engine import deadlines, dispatch, turns, undoing
from referee.engine.ledger import Ledger
from referee.engine.setup import Setup, player_named
from referee.engine.state import State
from referee.engine.view import RoundView
from referee.rules.ruleset import Ruleset

RULED_WITHIN = 12.0  # seconds by which the interpreter's ruling may follow the engine's finding
SAME_TIME = 1.0  # seconds by which the interpreter's clock may differ from the round's
_MOVES = events.Play | events.Draw | events.CannotDraw
_BY_SEAT = _MOVES | events.Collect | events.SetTurn | events.Charge


@dataclass
class Step:
    event: Event
    settled: list[Event]  # as it is to be applied again: see `dispatch.apply`


class Round(RoundView):
    """Give it events in time order, and it answers each with the rulings that follow."""

    def __init__(self, ruleset: Ruleset, setup: Setup) -> None:
        super().__init__(State(ruleset, setup, Ledger()))
        self.ruleset, self.setup = ruleset, setup
        self._history: list[Event] = []  # as corrected
        self._steps: list[Step] = []  # as they came, less those that were retracted
        self._ever_charged: set[int] = set()  # the ledger forgets those that a correction removes
        self._anyone_may_start = False

    @property
    def anyone_may_start(self) -> bool:
        """The first turn has been left to whoever moves, and nobody has yet."""
        return self._anyone_may_start

    @property
    def start_is_decided(self) -> bool:
        """Somebody has been named to start, or has moved, or anyone may start."""
        deciding = events.AnyoneStarts | events.SetTurn | _MOVES
        return bool(self.setup.first) or any(isinstance(past, deciding) for past in self._history)

    @property
    def latest_move(self) -> Event | None:
        """What an `Undo` would take back."""
        return undoing.latest_move(self._history)

    @property
    def history(self) -> list[Event]:
        """The round's events, with every correction made."""
        return list(self._history)

    def advance(self, moment: float) -> list[Ruling]:
        """Moves time on, and rules on every deadline before this moment."""
        deadlines.advance(self._state, moment)
        return self._take_new_rulings()

    def apply(self, event: Event) -> list[Ruling]:
        player = getattr(event, "player", NOBODY)
        if player != NOBODY and player not in self.setup.players:
            event = replace(event, **{"player": player_named(player, self.setup.players)})  # type: ignore[arg-type]
        rulings = self.advance(event.at)
        if isinstance(event, events.Retract):
            return rulings + self._retract(event.decision)
        self._steps.append(step := Step(event, [event]))
        if isinstance(event, events.Undo):
            return rulings + self._undo(event)
        if (amended := self._amended(event)) is not None:
            return rulings + self._replay(amended)
        step.settled = self._record(event)
        return rulings + self._take_new_rulings()

    def forget(self, penalty: Penalty) -> None:
        """Withdraws a penalty, and cancels the hold that it put on the turn clock."""
        self._state.grace_until = 0
        self.apply(events.Withdraw(self.now, penalty.id))

    def fork(self, ruleset: Ruleset | None = None) -> "Round":
        """A copy on which to try a move out, under other rules if they are given."""
        twin, state = copy(self), self.copy_of_state()
        state.ruleset = ruleset or state.ruleset
        vars(twin).update(_state=state)
        for name in ("_history", "_steps", "_ever_charged"):
            setattr(twin, name, copy(getattr(self, name)))
        return twin

    def copy_of_state(self) -> State:
        """For the interpreter, whose hypotheses each play on with a state of their own."""
        return self._state.fork()

    def _record(self, event: Event) -> list[Event]:
        state = self._state
        if isinstance(event, events.AnyoneStarts):
            self._anyone_may_start = not state.moves
        elif self._anyone_may_start and (starter := _starter(state, event)):
            self._anyone_may_start = False
            deadlines.advance(state, event.at)
            turns.give_turn(state, starter)
        self._history += (settled := dispatch.apply(state, event))
        if self._anyone_may_start:
            state.clock = None
        return settled

    def _undo(self, undo: events.Undo) -> list[Ruling]:
        if not (move := undoing.latest_move(self._history, undo.move_at)):
            return []
        self._ever_charged |= self.charged
        undoing.pardon(self._state.ledger, self._history, move)
        return self._replay(undoing.without(self._history, move, undo))

    def _retract(self, decision: Event) -> list[Ruling]:
        """Applies every other event again. A penalty may return, but none is new."""
        if not (places := [n for n, step in enumerate(self._steps) if step.event == decision]):
            return []
        earlier, later = self._steps[: places[-1]], self._steps[places[-1] + 1 :]
        before = self._state
        self._ever_charged |= self.charged
        self._start_over([*earlier, *later], before)
        valid = [step for step in later if not _is_invalidated(step.event, before, self._state)]
        if len(valid) < len(later):
            self._start_over([*earlier, *valid], before)
        back = (p for p in self.penalties if p.id not in before.ledger.standing)
        again = [replace(penalty, at=self.now, refused=False) for penalty in back]
        rulings = [*self._changes_since(before), *again]
        if self.paused != before.time.paused:
            rulings.append(Paused(self.now) if self.paused else Resumed(self.now))
        return rulings

    def _start_over(self, steps: list[Step], before: State) -> None:
        self._state = State(self.ruleset, self.setup, before.ledger.blank(self._ever_charged))
        self._history, self._anyone_may_start = [], False
        for step in steps:
            for event in step.settled:
                self.apply(event)
        self.advance(before.time.now)
        self._steps, self._state.ledger.allowed = steps, None

    def _take_new_rulings(self) -> list[Ruling]:
        ledger = self._state.ledger
        new_rulings, ledger.new_rulings = ledger.new_rulings, []
        return new_rulings

    def _amended(self, event: Event) -> list[Event] | None:
        """The history with this correction applied, or None if the event corrects nothing."""
        if isinstance(event, events.CorrectSeats):
            return _reseated(self._history, self.setup.players, event)
        if not isinstance(event, events.CorrectCard | events.CorrectPlayer | events.TakeBack):
            return None
        history, moment = list(self._history), getattr(event, "move_at", None)
        for index, past in reversed(list(enumerate(history))):
            if moment is not None and past.at != moment:
                continue
            match event, past:
                case events.CorrectCard(_, card), events.Play(_, _, cards):
                    history[index] = replace(past, cards=(*cards[:-1], card))
                case events.CorrectCard(_, card), events.Flip() | events.SetTop():
                    history[index] = replace(past, card=card)
                case events.CorrectPlayer(), events.Play() | events.Draw() | events.Collect():
                    history[index] = replace(past, player=event.player)
                case events.TakeBack(), events.Play(unsure=True):
                    del history[index]
                case events.TakeBack(), events.Play() | events.TakeBack() | events.Stands():
                    return None
                case _:
                    continue
            return history
        return None

    def _replay(self, history: list[Event]) -> list[Ruling]:
        """Plays the round again. That may withdraw penalties, and never adds one in the past."""
        before = self._state
        self._ever_charged |= self.charged
        self._play_through(history, before)
        valid = [past for past in history if not _is_invalidated(past, before, self._state)]
        if len(valid) < len(history):
            self._play_through(valid, before)
        return self._changes_since(before)

    def _changes_since(self, before: State) -> list[Ruling]:
        ledger, now = self._state.ledger, before.time.now
        gone = [p for p in before.ledger.standing.values() if p.id not in ledger.standing]
        won = [Won(now, player) for player in self._state.winners if player not in before.winners]
        return [*(Withdrawn(now, penalty) for penalty in gone), *won]

    def _play_through(self, history: list[Event], before: State) -> None:
        self._state = State(self.ruleset, self.setup, before.ledger.for_replay())
        self._history, self._anyone_may_start = [], False
        for past in history:
            self._record(past)
        self.advance(before.time.now)
        self._state.ledger.repeatable = None


def _reseated(
    history: list[Event], players: tuple[str, ...], by: events.CorrectSeats
) -> list[Event]:
    """The history with the names moved along in its moves. Counts and wins stay as they were."""
    names = {name: players[(seat + by.steps) % len(players)] for seat, name in enumerate(players)}
    moved, has_begun = list[Event](), False
    for past in history:
        if isinstance(past, _BY_SEAT) and past.at >= by.since:
            past = replace(past, player=names.get(past.player, NOBODY))
            if isinstance(past, _MOVES) and not has_begun:
                moved, has_begun = [*moved, events.SetTurn(past.at, past.player)], True
        moved.append(past)
    return moved


def _starter(state: State, event: Event) -> str | None:
    """The player to whom this event gives the first turn. Taking a penalty card does not."""
    if not isinstance(event, events.SetTurn | _MOVES) or event.player not in state.seats:
        return None
    if isinstance(event, events.SetTurn):
        return event.player
    collects = isinstance(event, events.Draw) and event.count <= state.hands[event.player].owed
    return event.player if state.started and not (state.time.paused or collects) else None


def _is_invalidated(past: Event, before: State, after: State) -> bool:
    """Whether the event is a ruling that the engine found before a correction, but not after."""
    if isinstance(past, events.Wins):
        return past.player in before.winners and after.hands[past.player].count > 0
    if not isinstance(past, events.Charge | events.IsOut):
        return False
    was, is_now = _finding_times(past, before), _finding_times(past, after)
    latest = max((at for at in was if -RULED_WITHIN < at - past.at < SAME_TIME), default=None)
    return latest is not None and not any(abs(at - latest) < SAME_TIME for at in is_now)


def _finding_times(ruling: events.Charge | events.IsOut, state: State) -> list[float]:
    """When the engine found a foul or an elimination with this ruling's player and rule."""
    rule = getattr(ruling, "rule", None)
    return [
        found.at
        for found in state.ledger.findings
        if ruling.player in (found.player, NOBODY) and getattr(found, "rule", None) == rule
    ]
