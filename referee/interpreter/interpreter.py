"""Feeds the beam in order of capture time, and passes what it concludes to the session.

The senses report late, and not equally so: an utterance is known only when it ends. So the beam is
settled only as far as both have reported. When one is ahead, a second beam runs on from there and
takes the other sense as lost for that time. Whatever is certain even so is announced at once.
"""

import math
from bisect import insort
from collections import deque
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from referee.domain import events
from referee.domain.events import RULINGS, Event
from referee.domain.observations import Landed, Observation, Reached, Sense, Sighting
from referee.domain.rulings import Assigned, Eliminated, Penalty, Ruling, Withdrawn, Won
from referee.engine.round import Round
from referee.interpreter import hearings, priors, updates
from referee.interpreter.beam import Beam
from referee.interpreter.hypothesis import Hypothesis
from referee.interpreter.reporter import Reporter
from referee.interpreter.sensor_history import SensorHistory
from referee.interpreter.updates import News

WORTH_RUNNING_AHEAD = 0.25  # seconds
LOST_MOVES, OF_THE_LAST = 4, 6
I_AM_LOST = (
    "I have lost track of the game.",
    "It would help to lay each card so that its corners show, and to draw face down.",
)
_CORRECTIONS = (
    events.CorrectCard | events.CorrectPlayer | events.PlayOn | events.Undo | events.Retract
)
_ON_A_RULING = events.Confirm | events.Assign | events.Withdraw | events.Overrule


class Game(Protocol):
    """Where events go. The session journals them and announces the rulings."""

    @property
    def round(self) -> Round: ...

    def apply(self, *together: Event) -> list[Ruling]: ...

    def advance(self, moment: float) -> list[Ruling]: ...

    def say(self, *parts: str) -> None: ...

    def next_round(self) -> None: ...


@dataclass
class Pending:
    """An observation, event or ruling that the settled beam has yet to weigh."""

    news: News
    is_recorded: bool = False  # it has been applied to the session's round


class Interpreter:
    def __init__(self, game: Game, quiet: bool = False) -> None:
        self.history, self.quiet = SensorHistory(), quiet
        self._game, self._draws = game, (0, 0)
        self._ahead: Beam | None = None
        self._pending: list[Pending] = []
        self.begin_round()

    @property
    def beam(self) -> Beam:
        """The beam that has run ahead, if there is one, or else the settled beam."""
        return self._ahead or self._settled

    @property
    def phrase_is_due(self) -> bool:
        """Whether the referee must stay quiet. Thanks do not count, since they follow its call."""
        best = self.beam.best.view
        owed = any(duty.spoken and duty.penalty is None for duty in best.open_duties())
        return owed and not best.paused

    def begin_round(self) -> None:
        """Starts a round, or resumes one after a gap in which anything may have happened."""
        game = self._game
        self._reporter = Reporter(lambda: game.round)
        self._lost_moves: deque[bool] | None = deque(maxlen=OF_THE_LAST)  # None once it is said
        for kind in sorted(game.round.suspended - {RULINGS}):
            game.apply(events.Restore(self._now, kind))
        if RULINGS not in game.round.suspended:
            game.apply(events.Suspend(self._now, RULINGS))
        self._start_from_the_record(priors.LOST_AFTER_A_GAP)
        self.set_quiet(self.quiet)
        for item in self._pending:
            self._record_sound(item)

    def set_quiet(self, quiet: bool) -> None:
        """In quiet mode players penalise each other, and every foul is only a suspicion."""
        self.quiet = quiet
        if quiet != ("all" in self._game.round.suspended):
            self._game.apply((events.Suspend if quiet else events.Restore)(self._now, "all"))

    def may_make(self, seen: Sighting) -> set[str]:
        """The players whose move this might rightly be."""
        players: set[str] = set()
        for one in self.beam.hypotheses:
            if one is self.beam.best or one.weight > priors.SUSPECTED:
                state = one.state
                has_drawn = state.pending_play or (state.forced and state.forced.paid)
                players |= {state.turn, state.following if has_drawn else state.turn}
                if not one.knows_turn and (state.moves or self.history.knows_seats):
                    players |= set(state.seats)
                if isinstance(seen, Reached):
                    players |= {name for name in state.seats if state.hands[name].owed}
                    players |= {foul.penalty.player for foul in one.fouls if not foul.is_charged}
        return players & set(self._game.round.setup.players)

    def observe(self, seen: Observation, is_command: bool = False) -> None:
        """Each sense's reports must come in order. `advance` and `run_ahead` then weigh them."""
        self.history.add(seen)
        if is_command:
            self._hold_the_clock(seen.at)
        else:
            self._record_sound(self._add(Pending(seen)))

    def instruct(self, event: Event) -> None:
        """Applies a command or a typed move. It overrides what the senses reported."""
        if isinstance(event, events.Play):  # it is judged on the game as the table is shown it
            self._start_from_the_record(priors.LOST_IF_TYPED_UNSURE * event.unsure)
        self._tell(event)
        if isinstance(event, events.Retract) and self._was_overtaken(event.decision):
            self._start_from_the_record(priors.LOST_AFTER_A_GAP)
        elif isinstance(event, _CORRECTIONS):
            self._start_from_the_record(priors.LOST_AFTER_A_SURPRISE)
        elif not isinstance(event, _ON_A_RULING | events.Suspend | events.Restore):
            self._add(Pending(replace(event, at=self._now), is_recorded=True))
        self._hold_the_clock(self._now)
        self._settle()
        self.run_ahead()

    def add_missed(self, move: Event) -> None:
        """Records a move that went unseen. Nobody knows when it was made, so it is not judged."""
        self._tell(move)
        for duty in self._game.round.open_duties():
            self._tell(events.Waive(self._now, duty.player, duty.clause.rule))
        self._start_from_the_record(priors.LOST_AFTER_A_GAP)
        self._hold_the_clock(self._now)

    def advance(self, moment: float, sense: Sense | None = None) -> None:
        """Notes that this sense, or both, has nothing more to report from before this moment."""
        for each, reported_to in self.history.reported_to.items():
            if sense in (each, None):
                self.history.reported_to[each] = max(reported_to, moment)
        self._settle()

    def run_ahead(self) -> None:
        """Runs a second beam past the slower sense, as far as the faster has reported."""
        slower, faster = sorted(self.history.reported_to.values())
        until = max(faster, self._now)
        has_news = self._pending and self._pending[0].news.at <= until
        is_due = faster - slower > WORTH_RUNNING_AHEAD and self._settled.deadline < faster
        is_up_to_date = self._ahead and self._ahead.deadline >= faster
        if (has_news or is_due) and not is_up_to_date:
            self._ahead, _ = self._run(self._settled, until)

    @property
    def _now(self) -> float:
        return self._game.round.now

    def _was_overtaken(self, decision: Event) -> bool:
        """Whether moves were seen since, and read in the light of a decision that was wrong."""
        moved_at, _ = self.history.pace(before=math.inf)
        return moved_at > decision.at and not isinstance(decision, _ON_A_RULING | events.Penalise)

    def _start_from_the_record(self, lost: float) -> None:
        state = self._game.round.copy_of_state()
        state.ledger.findings, state.ledger.suspended = [], {RULINGS}
        state.holds_choices = True
        hypothesis = Hypothesis(state, draws=self._draws, calls_weighed=state.plays)
        beam = Beam((hypothesis,), self._now)
        self._settled = beam.branched(self._now, [partial(updates.maybe_lost, lost)])
        self._ahead, self._pending = None, [item for item in self._pending if not item.is_recorded]
        self._reporter.forget_moves()

    def _add(self, item: Pending) -> Pending:
        insort(self._pending, item, key=lambda one: one.news.at)
        self._ahead = None
        return item

    def _hold_the_clock(self, at: float) -> None:
        """Nobody is slow while the table deals with the referee."""
        self._add(Pending(events.RefereeSpeaks(at, at + priors.BUSY_FOR), is_recorded=True))

    def _record_sound(self, item: Pending) -> None:
        event = isinstance(item.news, Observation) and hearings.event_for(item.news, self.history)
        if event and not self._game.round.over:
            # No later than the sightings, which the record would otherwise have to postdate.
            self._game.apply(replace(event, at=min(event.at, self.history.reported_to["sight"])))
            item.is_recorded = True

    def _settle(self) -> None:
        until = min(self.history.reported_to.values())
        beam, taken = self._run(self._settled, until)
        if beam is not self._settled or taken:
            self._settled, self._ahead, self._draws = beam, None, beam.best.draws
            del self._pending[:taken]
            self.history.note_who_was_heard(beam.best.state.duties)
        if self._pending and (news := self._pending[0].news).at <= until:
            assert self._starts_a_round(news), "nothing else is left waiting"
            self._game.next_round()
            self._settle()
        self._game.advance(max(until, self._now))

    def _starts_a_round(self, news: News) -> bool:
        if not (isinstance(news, Landed) and self._game.round.over):
            return False
        return self.history.was_cleared(news) or self.history.is_bare(news.at - updates.INSTANT)

    def _run(self, beam: Beam, until: float) -> tuple[Beam, int]:
        """Advances to that time or the next round's flip. Also counts the pending items used."""
        taken = 0
        while True:
            is_ready = taken < len(self._pending) and self._pending[taken].news.at <= until
            item = self._pending[taken] if is_ready else None
            due = updates.next_deadline(beam, self.history)
            if due < (item.news.at if item else until):
                beam = updates.after_deadline(beam, due, self.history)
            elif item and not self._starts_a_round(item.news):
                beam, taken = updates.after_news(beam, item.news, self.history), taken + 1
                self._record_move(beam, item)
            else:
                return beam, taken
            has_had_all = taken == len(self._pending) and beam.deadline >= self._now
            if beam.now >= self._now or has_had_all:
                self._report(replace(beam, now=max(beam.now, self._now)), has_had_all)

    def _record_move(self, beam: Beam, item: Pending) -> None:
        if isinstance(item.news, Sighting) and not item.is_recorded:
            item.is_recorded = True
            for move in self._reporter.move(beam, item.news):
                self._tell(move)
            self._say_if_lost(beam, item.news)

    def _report(self, beam: Beam, has_had_all_news: bool) -> None:
        reporter, waiting = self._reporter, len(self._pending)
        self._tell(*reporter.corrections(beam))
        self._tell(*reporter.penalties(beam))
        if self.quiet:
            self._tell(*reporter.players_penalties(beam))
        if len(self._pending) > waiting:
            return  # a penalty may take a win away, so the beam must hear of it first
        self._tell(*reporter.results(beam))
        if has_had_all_news and beam.now <= self.history.reported_to["sight"]:
            for event in reporter.state(beam):
                self._tell(event)

    def _tell(self, *together: Event) -> None:
        """Applies events to the session's round, and queues its rulings as facts for the beam."""
        for ruling in self._game.apply(*together) if together else ():
            # A call by the players goes to the beam as an event, and brings its own penalty.
            is_called = isinstance(together[0], events.Call | events.Penalise)
            is_a_penalty = isinstance(ruling, Penalty | Assigned | Withdrawn) and not is_called
            goes_on = not self._game.round.over  # the last win stays open to doubt
            if is_a_penalty or (isinstance(ruling, Won | Eliminated) and goes_on):
                self._add(Pending(ruling, is_recorded=True))

    def _say_if_lost(self, beam: Beam, seen: Sighting) -> None:
        is_a_move = isinstance(seen, Landed) and seen.no_move < priors.A_MOVE
        if self._lost_moves is None or not is_a_move or beam.best.is_won:
            return
        agreed = beam.likeliest(lambda one: (one.state.turn, one.state.face_up))[1]
        has_guessed = any(at >= seen.at for at, _ in beam.best.assumptions)
        is_lost = agreed < priors.LIKELY or has_guessed or not beam.best.knows_turn
        self._lost_moves.append(is_lost and self.history.knows_seats and self.history.knows_stock)
        if sum(self._lost_moves) >= LOST_MOVES:
            self._lost_moves = None
            self._game.say(*I_AM_LOST)
