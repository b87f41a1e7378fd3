"""Feeds the beam in order of capture time, and passes what it concludes to the session.

The senses report late, and not equally so: an utterance is known only when it ends. So the beam is
settled only as far as both have reported. When one is ahead, a second beam runs on from there and
takes the other sense as lost for that time. Whatever is certain even so is announced at once.
"""

import math
from bisect import insort
from collections import deque
from dataclasses import replace
from functools import partial
from typing import Protocol

from referee import events
from referee.engine.round import Round
from referee.events import RULINGS, Event
from referee.interpreter import hearings, priors, updates
from referee.interpreter.beam import Beam
from referee.interpreter.hypothesis import Hypothesis
from referee.interpreter.reporter import Reporter
from referee.interpreter.senses import Senses
from referee.interpreter.updates import News
from referee.observations import Landed, Observation, Reached, Sense, Sighting
from referee.rulings import Assigned, Eliminated, Penalty, Ruling, Withdrawn, Won

WORTH_RUNNING_AHEAD = 0.25  # seconds
LOST_MOVES, OF_THE_LAST = 4, 6
I_AM_LOST = (
    "I have lost track of the game.",
    "It would help to lay each card so that its corners show, and to draw face down.",
)
_CORRECTIONS = events.CorrectCard | events.CorrectPlayer | events.PlayOn
_ON_A_RULING = events.Confirm | events.Assign | events.Withdraw | events.Overrule


class Game(Protocol):
    """Where events go. The session journals them and announces the rulings."""

    @property
    def round(self) -> Round: ...

    def apply(self, *together: Event) -> list[Ruling]: ...

    def advance(self, moment: float) -> list[Ruling]: ...

    def say(self, *parts: str) -> None: ...

    def next_round(self) -> None: ...


class Interpreter:
    def __init__(self, game: Game, quiet: bool = False) -> None:
        self.senses, self.quiet = Senses(), quiet
        self._game, self._draws = game, (0, 0)
        self._ahead: Beam | None = None
        self._due = math.inf  # the settled beam's next deadline
        self.begin_round()

    @property
    def beam(self) -> Beam:
        """As far ahead as it has run."""
        return self._ahead or self._settled

    def begin_round(self) -> None:
        """Or carries one on, after a time in which anything may have happened."""
        game = self._game
        self._reporter = Reporter(lambda: game.round.state)
        self._pending: list[News] = []
        self._reported: list[Observation] = []  # the pending sightings that the record has had
        self._lost_moves: deque[bool] | None = deque(maxlen=OF_THE_LAST)  # None once it is said
        for kind in sorted(game.round.state.ledger.suspended - {RULINGS}):
            game.apply(events.Restore(self._now, kind))
        if not game.round.state.ledger.defers:
            game.apply(events.Suspend(self._now, RULINGS))
        self._start_from_the_record(priors.LOST_AFTER_A_GAP)
        self.set_quiet(self.quiet)

    def set_quiet(self, quiet: bool) -> None:
        """Players card each other, and every foul is only a suspicion."""
        self.quiet = quiet
        if quiet != ("all" in self._game.round.state.ledger.suspended):
            self._game.apply((events.Suspend if quiet else events.Restore)(self._now, "all"))

    def may_make(self, seen: Sighting) -> set[str]:
        """The players whose move this might rightly be."""
        players: set[str] = set()
        for one in self.beam.hypotheses:
            if one is self.beam.best or one.weight > priors.SUSPECTED:
                state = one.state
                has_drawn = state.drawer or (state.forced and state.forced.paid)
                players |= {state.turn, state.after(state.turn) if has_drawn else state.turn}
                if not one.knows_turn and (state.moves or self.senses.knows_seats):
                    players |= set(state.seats)
                if isinstance(seen, Reached):
                    players |= {name for name in state.seats if state.hands[name].owed}
                    players |= {foul.penalty.player for foul in one.fouls if not foul.is_charged}
        return players & set(self._game.round.setup.players)

    def observe(self, seen: Observation, is_command: bool = False) -> None:
        """Each sense's reports must come in order. `advance` and `run_ahead` then weigh them."""
        self.senses.add(seen)
        if is_command:
            return
        if (event := hearings.event_for(seen, self.senses)) and not self._game.round.state.over:
            # No later than the sightings, which the record would otherwise have to postdate.
            self._game.apply(replace(event, at=min(event.at, self.senses.reported_to["sight"])))
        self._add(seen)

    def instruct(self, event: Event) -> None:
        """The table's own word, which outranks every sense."""
        self._tell(event)
        if isinstance(event, _CORRECTIONS):
            self._start_from_the_record(priors.LOST_AFTER_A_SURPRISE)
        elif not isinstance(event, _ON_A_RULING | events.Suspend | events.Restore):
            self._add(replace(event, at=self._now))
        self._settle()
        self.run_ahead()

    def advance(self, moment: float, sense: Sense | None = None) -> None:
        """This sense, or both, has nothing more to report from before this moment."""
        for each, reported_to in self.senses.reported_to.items():
            if sense in (each, None):
                self.senses.reported_to[each] = max(reported_to, moment)
        self._settle()

    def run_ahead(self) -> None:
        """Beyond the slower sense, as far as the faster has reported."""
        slower, faster = sorted(self.senses.reported_to.values())
        waiting = self._pending and self._pending[0].at <= max(faster, self._now)
        is_due = faster - slower > WORTH_RUNNING_AHEAD and self._due < faster
        is_current = self._ahead and self._ahead.deadline >= faster
        if (waiting or is_due) and not is_current:
            beam, done = self._settled, 0
            while step := self._step(beam, self._pending[done:], max(faster, self._now)):
                beam, done = step[0], done + step[1]
            self._ahead = beam

    @property
    def _now(self) -> float:
        return self._game.round.state.time.now

    def _start_from_the_record(self, lost: float) -> None:
        state = self._game.round.state.fork()
        state.ledger.findings, state.ledger.suspended = [], {RULINGS}
        hypothesis = Hypothesis(state, draws=self._draws, calls_weighed=state.plays)
        beam = Beam((hypothesis,), self._now)
        self._settle_on(beam.branched(self._now, [partial(updates.maybe_lost, lost)]))
        self._reporter.forget_moves()
        self._pending = [
            news
            for news in self._pending
            if isinstance(news, Sighting) and not any(news is one for one in self._reported)
        ]

    def _add(self, news: News) -> None:
        insort(self._pending, news, key=lambda one: one.at)
        self._ahead = None

    def _settle_on(self, beam: Beam) -> None:
        self._settled, self._ahead, self._draws = beam, None, beam.best.draws
        self._due = updates.next_deadline(beam, self.senses)

    def _settle(self) -> None:
        until = min(self.senses.reported_to.values())
        while self._due < until or (self._pending and self._pending[0].at <= until):
            news = self._pending[0] if self._pending else None
            if news and news.at <= until and self._starts_a_round(news):
                self._game.next_round()
                self._add(news)
            elif step := self._step(self._settled, self._pending, until):
                self._settle_on(step[0])
                del self._pending[: step[1]]
                self._reported = [one for one in self._reported if one is not news or not step[1]]
        self._game.advance(max(until, self._now))

    def _starts_a_round(self, news: News) -> bool:
        is_a_flip = isinstance(news, Landed) and self.senses.was_cleared(news)
        return is_a_flip and self._game.round.state.over

    def _step(self, beam: Beam, pending: list[News], until: float) -> tuple[Beam, int] | None:
        """The beam after the next news or deadline, and how much news it took."""
        news = pending[0] if pending and pending[0].at <= until else None
        due = updates.next_deadline(beam, self.senses)
        if due < (news.at if news else until):
            beam, news = updates.after_deadline(beam, due, self.senses), None
        elif news is None or self._starts_a_round(news):
            return None
        else:
            beam = updates.after_news(beam, news, self.senses)
        if isinstance(news, Sighting) and not any(news is one for one in self._reported):
            self._reported.append(news)
            for move in self._reporter.move(beam, news):
                self._tell(move)
            self._say_if_lost(beam, news)
        is_last = len(pending) == (news is not None)
        if beam.now >= self._now or is_last:
            self._report(replace(beam, now=max(beam.now, self._now)), is_last)
        return beam, news is not None

    def _report(self, beam: Beam, has_had_all_news: bool) -> None:
        reporter, waiting = self._reporter, len(self._pending)
        self._tell(*reporter.corrections(beam))
        self._tell(*reporter.penalties(beam))
        if len(self._pending) > waiting:
            return  # a penalty may take a win away, so the beam must hear of it first
        self._tell(*reporter.results(beam))
        if has_had_all_news and beam.now <= self.senses.reported_to["sight"]:
            for event in reporter.state(beam):
                self._tell(event)

    def _tell(self, *together: Event) -> None:
        """What the record then rules goes back to the beam, as a fact."""
        for ruling in self._game.apply(*together) if together else ():
            is_the_tables = isinstance(together[0], events.Call | events.Penalise)  # it has those
            is_a_penalty = isinstance(ruling, Penalty | Assigned | Withdrawn) and not is_the_tables
            goes_on = not self._game.round.state.over  # the last win stays open to doubt
            if is_a_penalty or (isinstance(ruling, Won | Eliminated) and goes_on):
                self._add(ruling)

    def _say_if_lost(self, beam: Beam, seen: Sighting) -> None:
        is_a_move = isinstance(seen, Landed) and seen.no_move < 0.5
        if self._lost_moves is None or not is_a_move or beam.best.is_won:
            return
        agreed = beam.likeliest(lambda one: (one.state.turn, one.state.face_up))[1]
        has_guessed = any(at >= seen.at for at, _ in beam.best.assumptions)
        is_lost = agreed < priors.SETTLED or has_guessed or not beam.best.knows_turn
        self._lost_moves.append(is_lost and self.senses.knows_seats and self.senses.knows_stock)
        if sum(self._lost_moves) >= LOST_MOVES:
            self._lost_moves = None
            self._game.say(*I_AM_LOST)
