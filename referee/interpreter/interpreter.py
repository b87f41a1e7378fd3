"""Feeds the beam in order of capture time, and passes what it concludes to the session.

The senses report late, and not equally so: an utterance is known only when it ends. So the beam is
settled only as far as both have reported. When one is ahead, a second beam runs on from there and
takes the other sense as lost for that time. Whatever is certain even so is announced at once.
"""

import math
from bisect import insort
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import filterfalse
from typing import Protocol

from referee.domain import events
from referee.domain.events import RULINGS, UNCALLED, Event
from referee.domain.observations import Heard, Landed, Observation, Sense, Sighting, ViewChanged
from referee.domain.rulings import Assigned, Eliminated, Penalty, Ruling, Withdrawn, Won
from referee.engine.round import Round
from referee.interpreter import answers, hearings, movers, outcomes, priors, starts, updates
from referee.interpreter.beam import Beam
from referee.interpreter.hypothesis import Hypothesis
from referee.interpreter.learning import Learning
from referee.interpreter.players_calls import PlayersCalls, awaited_phrases
from referee.interpreter.reporter import Reporter
from referee.interpreter.seating import Seating
from referee.interpreter.sensor_history import SensorHistory
from referee.interpreter.track_record import Outcome, Skill
from referee.interpreter.updates import News
from referee.rules.spoken_calls import call_finder
from referee.speech.heard_calls import with_any_call

WORTH_RUNNING_AHEAD = 0.25  # seconds
_CORRECTIONS = (
    events.CorrectCard
    | events.CorrectPlayer
    | events.CorrectSeats
    | events.PlayOn
    | events.Undo
    | events.Retract
)
_ON_A_RULING = events.Confirm | events.Assign | events.Withdraw | events.Overrule | events.Settle


class Game(Protocol):
    """Where events go. The session journals them and announces the rulings."""

    @property
    def round(self) -> Round: ...

    @property
    def quiet(self) -> bool: ...

    def apply(self, *together: Event) -> list[Ruling]: ...

    def advance(self, moment: float) -> list[Ruling]: ...

    def doubt_names(self, players: frozenset[str]) -> None: ...

    def next_round(self) -> None: ...


@dataclass
class Pending:
    """An observation, event or ruling that the settled beam has yet to weigh."""

    news: News
    is_recorded: bool = False  # it has been applied to the session's round
    is_scored: bool = False  # its outcome has gone to the track record


class Interpreter:
    def __init__(self, game: Game, saved_seats: Mapping[str, float] = {}) -> None:
        self.history = SensorHistory()
        self._game = game
        self._ahead: Beam | None = None
        self._pending: list[Pending] = []
        self.learning = Learning(self.history)
        self._learned_in: dict[Round, Learning] = {}  # the last two, as a round may be cancelled
        self._settled = starts.first_beam(game.round, saved_seats)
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
        self._reporter = Reporter(lambda: game.round, self.history)
        self.calls = PlayersCalls(self.history)
        self.learning.weigh()
        self.learning = self._learned_in.pop(game.round, Learning(self.history))
        self._learned_in = dict([*self._learned_in.items()][-1:]) | {game.round: self.learning}
        for kind in sorted(game.round.suspended - {RULINGS, UNCALLED, "all"}):
            game.apply(events.Restore(self._now, kind))
        if RULINGS not in game.round.suspended:
            game.apply(events.Suspend(self._now, RULINGS))
        self._start_from_the_record(priors.LOST_AFTER_A_GAP, is_a_new_round=True)
        for item in self._pending:
            self._record_sound(item)

    def with_seats(self, seen: Observation) -> Observation:
        """For the journal: how likely each player is to have made a move, by its bearing alone."""
        if not isinstance(seen, Sighting) or seen.seats or not seen.has_a_direction:
            return seen
        weights = movers.weights(self.history, seen, self.beam.best)
        return replace(seen, seats={name: round(weight, 3) for name, weight in weights.items()})

    def observe(self, seen: Observation, is_command: bool = False) -> Observation:
        """Each sense's reports must come in order. `advance` and `run_ahead` then weigh them.

        Returns it as it will be weighed: speech may turn out to be a player's call.
        """
        if isinstance(seen, Heard) and not is_command:
            record = self._game.round
            finder = call_finder(record.rules_in_force, record.setup.players)
            seen = with_any_call(seen, finder, awaited_phrases(self.beam, seen.at))
        self.history.add(seen)
        if is_command:
            self._hold_the_clock(seen.at)
        else:
            self._record_sound(self._add(Pending(seen)))
        return seen

    def instruct(self, *decided: Event) -> None:
        """Applies a command or a typed move, which overrides what the senses reported.

        Nothing is ruled between its events.
        """
        for event in decided:
            self._obey(event)
        self._hold_the_clock(self._now)
        self._settle()
        self.run_ahead()

    def _obey(self, event: Event) -> None:
        if isinstance(event, events.Play):  # it is judged on the game as the table is shown it
            self._start_from_the_record(priors.LOST_IF_TYPED_UNSURE * event.unsure)
        had_asked = self.beam.names_are_right < priors.CERTAIN or self.beam.best.seating.doubted()
        is_the_same_seats = isinstance(event, events.CorrectSeats) and not event.steps
        is_a_correction = isinstance(event, _CORRECTIONS) and not is_the_same_seats
        if is_a_correction:
            self._tell(*self._reporter.unproven_wins(self.beam))
        seating = self._learn_from(event)
        self._tell(event)
        if isinstance(event, events.Retract) and self._was_overtaken(event.decision):
            self._start_from_the_record(priors.LOST_AFTER_A_GAP, seating)
        elif is_a_correction:
            # To learn the names of the chairs is no surprise, so it casts no doubt on the game.
            is_an_answer = had_asked and seating and seating.names_are_right >= priors.CERTAIN
            lost = priors.LOST if is_an_answer else priors.LOST_AFTER_A_SURPRISE
            self._start_from_the_record(lost, seating)
        elif not isinstance(event, _ON_A_RULING | events.Suspend | events.Restore):
            self._add(Pending(replace(event, at=self._now), is_recorded=True))

    def add_missed(self, move: Event) -> None:
        """Records a move that went unseen. Nobody knows when it was made, so it is not judged."""
        skill = Skill.CARDS if isinstance(move, events.Play) else Skill.DRAWS
        self.learning.decide(move, [(skill, Outcome.WRONG)], self.beam.best.seating)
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

    def finish(self) -> None:
        """The recording has ended, so a win no longer waits for the table to card its player."""
        beam = replace(self._settled, now=self._now)
        self._tell(*self._reporter.results(beam, is_the_end=True))

    @property
    def _now(self) -> float:
        return self._game.round.now

    def _was_overtaken(self, decision: Event) -> bool:
        """Whether moves were seen since, and read in the light of a decision that was wrong."""
        moved_at, _ = self.history.pace(before=math.inf)
        return moved_at > decision.at and not isinstance(decision, _ON_A_RULING | events.Penalise)

    def _learn_from(self, decision: Event) -> Seating | None:
        """Returns the seats, if the table's decision changes or confirms them."""
        learning, record, before = self.learning, self._game.round, self.beam.best.seating
        if isinstance(decision, events.Retract):
            self._tell(*learning.unnaming(decision.decision, record))
            return learning.undo(decision.decision, before)
        shown = list(outcomes.of_decision(decision, record))
        steps, seating, renamed = 0, None, None
        if isinstance(decision, events.CorrectPlayer) and (
            move := learning.move_named_in(decision, record)
        ):
            steps, seating = answers.corrected(
                before, move.player, decision.player, learning.sightings.get(move.at)
            )
            if not steps and move.player != decision.player:
                renamed = replace(move, player=decision.player)
                shown.append((Skill.SEATS, Outcome.WRONG))
            for event in learning.reseating(steps, record) if steps else ():
                self._tell(event)
        # It is known by the time that the session will give it.
        as_recorded = replace(decision, at=round(max(decision.at, self._now), 6))
        learning.decide(as_recorded, shown, before, steps, renamed)
        return seating

    def _start_from_the_record(
        self, lost: float, seating: Seating | None = None, is_a_new_round: bool = False
    ) -> None:
        beam = starts.from_the_record(self._game.round, self.beam, seating, is_a_new_round)
        self._settled = beam.branched(self._now, [partial(updates.maybe_lost, lost)])
        self._ahead, self._pending = None, [item for item in self._pending if not item.is_recorded]
        self._reporter.forget_moves()
        self._game.doubt_names(self._reporter.doubted_names(self._settled))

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
            self._tell(replace(event, at=min(event.at, self.history.reported_to["sight"])))
            item.is_recorded = True

    def _settle(self) -> None:
        until = min(self.history.reported_to.values())
        beam, taken = self._run(self._settled, until)
        if beam is not self._settled or taken:
            self._settled, self._ahead = beam, None
            del self._pending[:taken]
            self.history.note_who_was_heard(beam.best.state.duties)
        if self._pending and (news := self._pending[0].news).at <= until:
            assert self._starts_a_round(news), "nothing else is left waiting"
            self._game.next_round()
            self._settle()
        self._game.advance(max(until, self._now))

    def _starts_a_round(self, news: News) -> bool:
        """A win that could not be put to a name ends its round as well."""
        if not isinstance(news, Landed):
            return False
        # To restock, players keep the top card, so another on a bare table is a sign in itself.
        is_another = bool(news.cards) and news.cards[-1] != self._settled.best.state.face_up
        least = priors.LIKELY if is_another else priors.CERTAIN
        if not self._game.round.over and self._settled.probability(_is_won) < least:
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
                if isinstance(item.news, Landed):  # what the last move showed counts for this one
                    self.learning.weigh()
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
            self._game.doubt_names(self._reporter.doubted_names(beam))
            self._tell(*self.calls.table_penalties(beam, self._game.round))
            for move in self._reporter.move(beam, item.news):
                self._tell(move)
                self.learning.sightings[self._now] = item.news
        if isinstance(item.news, Observation) and not item.is_scored:
            self.learning.weigh()
            self.learning.note(outcomes.of_observation(item.news, beam.best))
            if beam.best.is_in_play:
                self.history.following.note_sighting(item.news)
            if isinstance(item.news, ViewChanged):
                self.learning.sightings.clear()
            item.is_scored = True

    def _report(self, beam: Beam, has_had_all_news: bool) -> None:
        reporter, waiting = self._reporter, len(self._pending)
        self._correct(*reporter.corrections(beam))
        self._tell(*filterfalse(self.calls.is_paid_for, reporter.penalties(beam)))
        self._tell(*self.calls.table_penalties(beam, self._game.round))
        self.calls.check(beam)
        if self._game.quiet:
            self._tell(*reporter.players_penalties(beam))
        if len(self._pending) > waiting:
            return  # a penalty may take a win away, so the beam must hear of it first
        self._tell(*reporter.results(beam))
        if has_had_all_news and beam.now <= self.history.reported_to["sight"]:
            for event in reporter.state(beam):
                self._correct(event)

    def _tell(self, *together: Event) -> None:
        """Applies events to the session's round, and queues its rulings as facts for the beam."""
        for event in together:
            self.learning.note(outcomes.of_event(event, self._game.round))
        for ruling in self._game.apply(*together) if together else ():
            self.learning.note(outcomes.of_ruling(ruling))
            # A call by the players goes to the beam as an event, and brings its own penalty.
            is_called = isinstance(together[0], events.Call | events.Penalise)
            is_a_penalty = isinstance(ruling, Penalty | Assigned | Withdrawn) and not is_called
            goes_on = not self._game.round.over  # the last win stays open to doubt
            if is_a_penalty or (isinstance(ruling, Won | Eliminated) and goes_on):
                self._add(Pending(ruling, is_recorded=True))

    def _correct(self, *together: Event) -> None:
        self.history.following.note_corrections(together)
        self._tell(*together)


def _is_won(hypothesis: Hypothesis) -> bool:
    return hypothesis.is_won
